CREATE TABLE tournament (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    match_minutes INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    starts_at INTEGER,
    most INTEGER NOT NULL,
    check_in_minutes INTEGER NOT NULL,
    third_place INTEGER NOT NULL,
    rounds_wanted INTEGER NOT NULL,
    best_of INTEGER NOT NULL,
    started_at INTEGER,
    ended_at INTEGER,
    cancelled INTEGER NOT NULL,
    called_for INTEGER,
    next_round_at INTEGER,
    rounds TEXT NOT NULL,
    dealt TEXT NOT NULL
) STRICT;
CREATE INDEX tournament_by_guild ON tournament (guild_id, ended_at);
CREATE INDEX tournament_by_ladder ON tournament (ladder_id);

CREATE TABLE tournament_message (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    role TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,  -- 0 once it has been deleted.
    digest TEXT NOT NULL,
    PRIMARY KEY (tournament_id, role)
) STRICT, WITHOUT ROWID;

CREATE TABLE entrant (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    after_merge INTEGER NOT NULL,  -- Later merges pass its players' places on.
    seed INTEGER,  -- Before the start, only where an organiser has set it.
    checked_in INTEGER NOT NULL DEFAULT 0,
    out TEXT,
    out_at INTEGER,
    sat_out INTEGER NOT NULL DEFAULT 0,
    place INTEGER,
    chance REAL
) STRICT;
CREATE INDEX entrant_by_tournament ON entrant (tournament_id);

CREATE TABLE entrant_player (
    entrant_id INTEGER NOT NULL REFERENCES entrant ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    agreed INTEGER NOT NULL,
    UNIQUE (entrant_id, player_id)
) STRICT;
CREATE INDEX entrant_by_player ON entrant_player (player_id);

CREATE TABLE walkover (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    slot TEXT NOT NULL,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, slot, first, second)
) STRICT, WITHOUT ROWID;

-- The verdicts that a bracket stands on. A correction may wait for a moderator before it gets here.
CREATE TABLE fixture (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    slot TEXT NOT NULL,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    despite TEXT,  -- The corrected verdict, or '' for none, that a moderator chose not to follow.
    PRIMARY KEY (tournament_id, slot, first, second)
) STRICT, WITHOUT ROWID;

ALTER TABLE game ADD tournament_id INTEGER;
ALTER TABLE game ADD billing TEXT;
ALTER TABLE game ADD overdue INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seat ADD present INTEGER NOT NULL DEFAULT 0;
CREATE INDEX game_by_tournament ON game (tournament_id) WHERE tournament_id IS NOT NULL;
