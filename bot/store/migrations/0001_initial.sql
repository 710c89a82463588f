-- Times are Unix seconds. Ids that buttons carry use AUTOINCREMENT, so none is ever reused.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE guild (
    id INTEGER PRIMARY KEY,
    application_id INTEGER,  -- The bot last seen here. Only that bot may conclude it was removed.
    last_number INTEGER NOT NULL DEFAULT 0,
    members_checked INTEGER NOT NULL DEFAULT 0,  -- The user id that the round has reached.
    salt BLOB NOT NULL DEFAULT (randomblob(16))
) STRICT;

CREATE TABLE ladder (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('staged', 'open', 'archived')),
    is_default INTEGER NOT NULL DEFAULT 0,
    channel_id INTEGER,
    settings TEXT NOT NULL,
    period INTEGER NOT NULL,  -- The open period, as the boards have it.
    last_channel_id INTEGER,  -- Where it was last played.
    UNIQUE (guild_id, name_key)
) STRICT;

CREATE TABLE season (
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    started_at INTEGER NOT NULL,
    fresh INTEGER NOT NULL,
    PRIMARY KEY (ladder_id, started_at)
) STRICT, WITHOUT ROWID;

CREATE TABLE import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    state TEXT NOT NULL CHECK (state IN ('staged', 'live', 'undone')),
    at INTEGER NOT NULL,
    size INTEGER NOT NULL,
    earliest INTEGER NOT NULL,
    first_number INTEGER NOT NULL
) STRICT;
CREATE INDEX import_by_guild ON import (guild_id);

CREATE TABLE player (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    user_id INTEGER,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    absent INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    erased INTEGER NOT NULL DEFAULT 0,
    staged INTEGER NOT NULL DEFAULT 0,  -- Made by an import that has not finished.
    listed INTEGER NOT NULL AS (NOT (absent OR banned OR erased)),
    UNIQUE (guild_id, user_id)
) STRICT;
CREATE INDEX player_by_name ON player (guild_id, name_key);

-- Other names and accounts by which files know a player.
CREATE TABLE alias (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (player_id, key)
) STRICT, WITHOUT ROWID;

-- Keyed by a salted hash of the account, so that a ban outlives erasure.
CREATE TABLE ban (
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    digest BLOB NOT NULL,
    PRIMARY KEY (guild_id, digest)
) STRICT, WITHOUT ROWID;

CREATE TABLE match (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    played_at INTEGER NOT NULL,
    sides TEXT NOT NULL,  -- Player ids: [[1,2],[3,4]].
    places TEXT NOT NULL,  -- One for each side: [1,2], or [1,1] for a draw.
    score TEXT,
    void INTEGER NOT NULL DEFAULT 0,  -- Matches voided together share a number here.
    import_id INTEGER,
    original TEXT,  -- [played_at, places] before any edit, so that an import still knows the match.
    UNIQUE (guild_id, number)
) STRICT;
CREATE INDEX match_by_time ON match (ladder_id, played_at);
CREATE INDEX match_by_void ON match (guild_id, void) WHERE void;

-- An import appears, and is undone, by changing one row.
CREATE VIEW visible_match AS SELECT * FROM match
WHERE import_id IS NULL OR (SELECT state FROM import WHERE id = import_id) = 'live';
CREATE VIEW counted_match AS SELECT * FROM visible_match WHERE NOT void;

-- The index of `match.sides`.
CREATE TABLE appearance (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    PRIMARY KEY (player_id, ladder_id, played_at, match_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE seed (
    import_id INTEGER NOT NULL REFERENCES import ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    rating REAL NOT NULL,
    PRIMARY KEY (player_id, import_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX seed_by_import ON seed (import_id);

-- A challenge, pairing or report on its way to becoming a match.
CREATE TABLE fixture (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    origin TEXT NOT NULL,
    state TEXT NOT NULL,
    deadline INTEGER NOT NULL,
    accepted INTEGER NOT NULL,
    reports INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    acted_by INTEGER,
    reporter_id INTEGER,
    result REAL,
    score TEXT,
    played_at INTEGER,
    number INTEGER,
    late INTEGER NOT NULL
) STRICT;
CREATE INDEX fixture_by_state ON fixture (ladder_id, state);
CREATE INDEX fixture_by_number ON fixture (guild_id, number) WHERE number IS NOT NULL;

CREATE TABLE seat (
    fixture_id INTEGER NOT NULL REFERENCES fixture ON DELETE CASCADE,
    position INTEGER NOT NULL,
    open INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    side INTEGER NOT NULL,
    agreed INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,
    rating_before REAL,
    rating REAL,
    rd REAL,
    rank INTEGER,
    PRIMARY KEY (fixture_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX seat_by_player ON seat (player_id, open);

-- The messages that show a fixture, and the revision that each shows.
CREATE TABLE card (
    fixture_id INTEGER NOT NULL REFERENCES fixture ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (fixture_id, message_id)
) STRICT, WITHOUT ROWID;

-- Every deadline and every piece of background work. A tick does those that are due.
CREATE TABLE chore (
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    due_at INTEGER NOT NULL,
    ticket INTEGER NOT NULL DEFAULT (random()),  -- Changes whenever the chore is asked for again.
    failures INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX chore_by_time ON chore (due_at);
CREATE INDEX chore_by_guild ON chore (guild_id, due_at);

CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    at INTEGER NOT NULL,
    actor_id INTEGER,
    what TEXT NOT NULL,  -- Players appear as {12}, never by name.
    reason TEXT
) STRICT;
CREATE INDEX log_by_guild ON log (guild_id);

-- A change that has been previewed, and waits for a yes.
CREATE TABLE draft (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    plan TEXT NOT NULL,
    file BLOB
) STRICT;

-- What the bot posts unasked. Posted rows stay, so that nothing is said twice.
CREATE TABLE notice (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    at INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'new' CHECK (state IN ('new', 'tried', 'done')),
    UNIQUE (ladder_id, kind, subject)
) STRICT;

-- Messages that the bot keeps current: a ladder's live board and its queue panel.
CREATE TABLE panel (
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    kind TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (ladder_id, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE tier (
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    role_id INTEGER PRIMARY KEY,
    by_rank INTEGER NOT NULL,
    threshold INTEGER NOT NULL
) STRICT;
CREATE INDEX tier_by_ladder ON tier (ladder_id);

CREATE TABLE granted_role (
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('granting', 'ours', 'theirs')),
    PRIMARY KEY (ladder_id, user_id, role_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE queue_entry (
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    joined_at INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    UNIQUE (player_id, ladder_id)
) STRICT;
CREATE INDEX queue_by_ladder ON queue_entry (ladder_id);

-- The rest is a cache, which a replay rebuilds.

-- Periods from which a ladder's cache waits to be rebuilt.
CREATE TABLE stale (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    period INTEGER NOT NULL,
    players TEXT  -- If only these players' live ratings are in question.
) STRICT;

CREATE TABLE history (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    entries BLOB NOT NULL,  -- An array of bot.rating.history.ENTRY.
    UNIQUE (player_id, ladder_id)
) STRICT;
CREATE INDEX history_by_ladder ON history (ladder_id, player_id);

-- Board 0 is live, -1 is the last close, and n > 0 is the end of season n.
CREATE TABLE standing (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL,
    board INTEGER NOT NULL,
    sort_key INTEGER NOT NULL,
    rating REAL NOT NULL,
    rd REAL NOT NULL,
    volatility REAL NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    active INTEGER NOT NULL,
    last_rank INTEGER NOT NULL,  -- At the close before; 0 for none.
    listed INTEGER NOT NULL,
    PRIMARY KEY (player_id, ladder_id, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX standing_in_order ON standing (ladder_id, board, sort_key DESC, player_id) WHERE listed;
CREATE INDEX standing_by_rating ON standing (ladder_id, rating) WHERE board = 0 AND active AND listed;

-- How many are listed in each 8-point band of a board, so that no rank or page needs a long count.
CREATE TABLE band (
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    board INTEGER NOT NULL,
    band INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (ladder_id, board, band)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER standing_added AFTER INSERT ON standing WHEN new.listed BEGIN
    INSERT INTO band VALUES (new.ladder_id, new.board, new.sort_key >> 23, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER standing_removed AFTER DELETE ON standing WHEN old.listed BEGIN
    UPDATE band SET players = players - 1
    WHERE ladder_id = old.ladder_id AND board = old.board AND band = old.sort_key >> 23;
END;

CREATE TRIGGER standing_relisted AFTER UPDATE OF listed ON standing BEGIN
    INSERT INTO band VALUES (new.ladder_id, new.board, new.sort_key >> 23, new.listed - old.listed)
    ON CONFLICT DO UPDATE SET players = players + excluded.players;
END;

CREATE TRIGGER player_relisted AFTER UPDATE OF absent, banned, erased ON player
WHEN new.listed != old.listed BEGIN
    UPDATE standing SET listed = new.listed WHERE player_id = new.id AND board <= 0;
END;

CREATE TABLE forecaster (
    ladder_id INTEGER PRIMARY KEY REFERENCES ladder ON DELETE CASCADE,
    merit BLOB NOT NULL
) STRICT;

CREATE TABLE skill (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    state BLOB NOT NULL,  -- One bot.rating.forecast.SKILL.
    UNIQUE (player_id, ladder_id)
) STRICT;
CREATE INDEX skill_by_ladder ON skill (ladder_id);
