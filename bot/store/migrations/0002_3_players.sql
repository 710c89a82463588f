-- Who took over from a merged player, whose id the log still has.
CREATE TABLE successor (
    former_id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE
) STRICT;
CREATE INDEX successor_by_player ON successor (player_id);
