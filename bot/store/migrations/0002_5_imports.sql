-- What an import made or relied on, so that undoing it leaves the server as it was.

-- The zone in which times that named none were read: '' if all named one, NULL if not known.
ALTER TABLE import ADD time_zone TEXT;
ALTER TABLE import ADD swept INTEGER NOT NULL DEFAULT 0;  -- Undone, and its rows are gone.
ALTER TABLE import ADD file_name TEXT NOT NULL DEFAULT '';  -- Empty if not known.
ALTER TABLE ladder ADD imported INTEGER NOT NULL DEFAULT 0;
ALTER TABLE player ADD imported INTEGER NOT NULL DEFAULT 0;
UPDATE player SET imported = 1 WHERE user_id IS NULL AND NOT erased;

-- Matches that a file held, and that an earlier import had added.
CREATE TABLE import_repeat (
    match_id INTEGER NOT NULL REFERENCES match ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES import ON DELETE CASCADE,
    PRIMARY KEY (match_id, import_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX repeat_by_import ON import_repeat (import_id);

DROP VIEW visible_match;
CREATE VIEW visible_match AS SELECT * FROM match
WHERE import_id IS NULL OR (SELECT state FROM import WHERE id = import_id) = 'live' OR EXISTS (
    SELECT 1 FROM import_repeat r CROSS JOIN import i ON i.id = r.import_id
    WHERE r.match_id = match.id AND i.state = 'live'
);

-- Aliases that last only as long as some import that used them.
CREATE TABLE import_link (
    player_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    import_id INTEGER NOT NULL REFERENCES import ON DELETE CASCADE,
    PRIMARY KEY (player_id, key, import_id),
    FOREIGN KEY (player_id, key) REFERENCES alias ON DELETE CASCADE ON UPDATE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX link_by_import ON import_link (import_id);

-- In format 1, an alias came from a merge or else from an import.
WITH linked AS MATERIALIZED (
    SELECT player_id, key FROM alias JOIN player p ON p.id = player_id WHERE NOT EXISTS (
        SELECT 1 FROM log WHERE guild_id = p.guild_id AND details LIKE '%"Merged %'
            AND (details LIKE '%{' || p.id || '}%' OR reason LIKE 'Was ' || key || '.%')
    )
)
INSERT INTO import_link
SELECT player_id, key, import_id FROM linked JOIN seed USING (player_id)
UNION SELECT player_id, key, import_id FROM linked JOIN appearance USING (player_id)
    JOIN match ON id = match_id WHERE import_id IS NOT NULL;

INSERT OR REPLACE INTO chore (kind, subject, guild_id, due_at)
SELECT DISTINCT 'sweep', guild_id, guild_id, 0 FROM import WHERE state = 'undone';

-- A staged ladder is one that nobody sees: being imported, or deleted. It holds no name.
ALTER TABLE ladder ADD deleted INTEGER NOT NULL DEFAULT 0;
UPDATE ladder SET name_key = 'UNNAMED ' || id WHERE state = 'staged';

ALTER TABLE ladder ADD archived_in INTEGER;  -- The period in which it was last archived.
UPDATE ladder SET archived_in = period WHERE state = 'archived';

-- What deleted ladders have left in Discord, until it is taken down.
CREATE TABLE leftover_message (
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    is_ping INTEGER NOT NULL,
    PRIMARY KEY (guild_id, message_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE leftover_role (
    guild_id INTEGER NOT NULL REFERENCES guild ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
) STRICT, WITHOUT ROWID;
