-- A merged player keeps their row. These tables say what moved, so that it can be given back.
CREATE TABLE merge (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    source_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    target_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    name_key TEXT  -- The source's at the time, by which files now mean the target.
) STRICT;
CREATE INDEX merge_by_guild ON merge (guild_id);
CREATE INDEX merge_by_source ON merge (source_id);
CREATE INDEX merge_by_target ON merge (target_id);

CREATE TABLE merged_match (
    match_id INTEGER NOT NULL REFERENCES match ON DELETE CASCADE,
    position INTEGER NOT NULL,  -- Among all of its players.
    merge_id INTEGER NOT NULL REFERENCES merge ON DELETE CASCADE,
    PRIMARY KEY (match_id, position, merge_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX merged_match_by_merge ON merged_match (merge_id);

CREATE TABLE merged_game (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    position INTEGER NOT NULL,
    merge_id INTEGER NOT NULL REFERENCES merge ON DELETE CASCADE,
    parts TEXT NOT NULL,  -- Which of the game's columns named the source.
    cancelled_from TEXT,  -- Its state, if the merge called it off,
    acted_by INTEGER,  -- and who had acted last.
    PRIMARY KEY (game_id, position, merge_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX merged_game_by_merge ON merged_game (merge_id);

CREATE TABLE merged_seed (
    merge_id INTEGER NOT NULL REFERENCES merge ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES import ON DELETE CASCADE,
    rating REAL NOT NULL,
    taken INTEGER NOT NULL,  -- Not if the target had one from the same import.
    PRIMARY KEY (merge_id, import_id)
) STRICT, WITHOUT ROWID;

-- Matches that are void only because merges have put one player in two seats.
CREATE TABLE self_match (match_id INTEGER PRIMARY KEY REFERENCES match ON DELETE CASCADE) STRICT;

-- Every name of a player who has been renamed, so that erasure can find it in the log.
CREATE TABLE known_name (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    name TEXT NOT NULL,
    after_entry INTEGER NOT NULL,  -- The log's last entry when the name was first seen.
    PRIMARY KEY (player_id, name)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER player_renamed AFTER UPDATE OF name ON player
WHEN new.name != old.name AND NOT new.erased BEGIN
    INSERT OR IGNORE INTO known_name VALUES
        (new.id, old.name, 0), (new.id, new.name, (SELECT coalesce(max(id), 0) FROM log));
END;

-- Accounts that were erased lately and can't play yet, by the same salted hash as a ban.
CREATE TABLE erasure (
    player_id INTEGER PRIMARY KEY REFERENCES player ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    digest BLOB NOT NULL,
    until INTEGER NOT NULL
) STRICT;
CREATE INDEX erasure_by_account ON erasure (guild_id, digest);

-- So that a ban can be lifted from an erased player's placeholder.
ALTER TABLE ban ADD player_id INTEGER;
