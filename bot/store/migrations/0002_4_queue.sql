-- A place in a queue can be renewed, and is held through a ready check.
ALTER TABLE queue_entry ADD lapses_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE queue_entry ADD held_by INTEGER REFERENCES game ON DELETE SET NULL;
ALTER TABLE queue_entry ADD unreached INTEGER NOT NULL DEFAULT 0;  -- By a ready check's card.
CREATE INDEX queue_by_game ON queue_entry (held_by);
UPDATE queue_entry SET lapses_at = joined_at + 3600, held_by = (
    SELECT id FROM seat JOIN game ON id = game_id WHERE origin = 'queue' AND state = 'offered'
        AND seat.player_id = queue_entry.player_id AND game.ladder_id = queue_entry.ladder_id
);

-- Ready checks lately declined or ignored.
CREATE TABLE queue_miss (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX queue_miss_by_player ON queue_miss (player_id);
CREATE TRIGGER erase_from_queues AFTER UPDATE OF erased ON player WHEN new.erased BEGIN
    DELETE FROM queue_entry WHERE player_id = new.id;
    DELETE FROM queue_miss WHERE player_id = new.id;
END;
