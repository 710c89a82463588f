ALTER TABLE player ADD away_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE player ADD muted INTEGER NOT NULL DEFAULT 0;

-- Spans that change who is listed as inactive. A replay reads them, as it does matches.
CREATE TABLE absence (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    since INTEGER NOT NULL,
    until INTEGER NOT NULL
) STRICT;
CREATE INDEX absence_by_player ON absence (player_id);
CREATE INDEX absence_by_end ON absence (guild_id, until);

CREATE TABLE benching (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    since INTEGER NOT NULL,
    until INTEGER NOT NULL
) STRICT;
CREATE INDEX benching_by_player ON benching (player_id, ladder_id);
CREATE INDEX benching_by_end ON benching (ladder_id, until);

-- Challenges that were declined or ignored, on ladders that ask for an answer.
CREATE TABLE refusal (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    at INTEGER NOT NULL,
    ignored INTEGER NOT NULL,
    in_a_row INTEGER NOT NULL  -- Ignored, with no answer or match since.
) STRICT;
CREATE INDEX refusal_by_player ON refusal (player_id, ladder_id, at);
CREATE INDEX refusal_by_time ON refusal (ladder_id, at);
CREATE TRIGGER erase_refusals AFTER UPDATE OF erased ON player WHEN new.erased BEGIN
    DELETE FROM refusal WHERE player_id = new.id;
    UPDATE player SET away_until = 0, muted = 0 WHERE id = new.id;
END;

ALTER TABLE game ADD unreached INTEGER NOT NULL DEFAULT 0;
ALTER TABLE game ADD starts_at INTEGER;
ALTER TABLE game ADD proposed_time INTEGER;
ALTER TABLE game ADD time_proposer_id INTEGER;
ALTER TABLE game ADD room_id INTEGER;
ALTER TABLE game ADD room_parent_id INTEGER;
ALTER TABLE game ADD room_shut_on TEXT;  -- The digest of its card when its room was last archived.
CREATE INDEX game_by_room ON game (room_id) WHERE room_id IS NOT NULL;

CREATE TABLE reminder (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    about TEXT NOT NULL,
    PRIMARY KEY (game_id, about)
) STRICT, WITHOUT ROWID;
