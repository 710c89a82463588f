-- The history's layout changes with this format, so a replay fills these columns in on opening.
ALTER TABLE standing ADD COLUMN experience INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standing ADD COLUMN to_meet INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standing ADD COLUMN score_limit REAL NOT NULL DEFAULT 9e999;  -- Infinity.
ALTER TABLE standing DROP COLUMN last_rank;
CREATE INDEX standing_by_activity ON standing (ladder_id, active) WHERE board = 0;

-- A season's final board keeps those who have left, but not the banned.
CREATE TRIGGER player_banned AFTER UPDATE OF banned ON player WHEN new.banned != old.banned BEGIN
    UPDATE standing SET listed = NOT new.banned WHERE player_id = new.id AND board > 0;
END;

-- Players whom a result has moved since their tier roles were last looked at.
CREATE TABLE tier_review (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    UNIQUE (player_id, ladder_id)
) STRICT;
CREATE INDEX tier_review_by_ladder ON tier_review (ladder_id);
CREATE INDEX granted_role_by_role ON granted_role (ladder_id, role_id);
