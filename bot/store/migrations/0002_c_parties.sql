-- An invitation to queue together, until everyone has answered.
CREATE TABLE party (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ladder_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    lapses_at INTEGER NOT NULL
) STRICT;
CREATE INDEX party_by_ladder ON party (ladder_id);

CREATE TABLE party_member (
    party_id INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    agreed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (party_id, player_id)
) STRICT;
CREATE INDEX party_member_by_player ON party_member (player_id);
CREATE TRIGGER erase_from_parties AFTER UPDATE OF erased ON player WHEN new.erased BEGIN
    DELETE FROM party_member WHERE player_id = new.id;
END;

-- In the queue, a party is whichever places still bear its invitation's id.
ALTER TABLE queue_entry ADD party INTEGER;
