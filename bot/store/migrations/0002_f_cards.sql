-- The orders in which a board can be read. Each holds every column that it mentions, so that a
-- count or an offset needs no look at the table.
DROP INDEX standing_in_order;
DROP INDEX standing_by_rating;
CREATE INDEX standing_in_order
ON standing (ladder_id, board, sort_key DESC, player_id, listed) WHERE listed;
CREATE INDEX standing_by_rating
ON standing (ladder_id, board, active, rating, player_id, listed) WHERE listed;
CREATE INDEX standing_by_wins
ON standing (ladder_id, board, wins, sort_key, player_id, listed) WHERE listed;
CREATE INDEX standing_by_games
ON standing (
    ladder_id, board, wins + losses + draws, sort_key, player_id, listed, wins, losses, draws
) WHERE listed;

ALTER TABLE seat ADD debut INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seat ADD milestones TEXT;
