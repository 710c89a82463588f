-- The other orders in which a board can be read.
DROP INDEX standing_by_rating;
CREATE INDEX standing_by_rating ON standing (ladder_id, board, active, rating) WHERE listed;
CREATE INDEX standing_by_wins ON standing (ladder_id, board, wins, sort_key) WHERE listed;
CREATE INDEX standing_by_games ON standing (ladder_id, board, wins + losses + draws, sort_key)
WHERE listed;

ALTER TABLE seat ADD debut INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seat ADD milestones TEXT;
