-- A member's word that a guest's record is theirs.
CREATE TABLE claim (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    guest_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    member_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    at INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    notice_id INTEGER REFERENCES notice ON DELETE SET NULL
) STRICT;
CREATE INDEX claim_by_state ON claim (guild_id, state);
CREATE INDEX claim_by_guest ON claim (guest_id);
CREATE INDEX claim_by_member ON claim (member_id);
CREATE INDEX claim_by_notice ON claim (notice_id);
