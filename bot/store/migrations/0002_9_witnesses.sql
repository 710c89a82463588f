-- Players from outside a game, on whose word it counted.
ALTER TABLE game ADD witness_id INTEGER;
ALTER TABLE game ADD referee_id INTEGER;
CREATE INDEX game_by_witness ON game (witness_id) WHERE witness_id IS NOT NULL;
CREATE INDEX game_by_referee ON game (referee_id) WHERE referee_id IS NOT NULL;

-- A guest's name is looked up whenever it is typed.
CREATE INDEX alias_by_key ON alias (key);
CREATE INDEX merge_by_name ON merge (guild_id, name_key);
CREATE INDEX guest_by_name ON player (guild_id, name_key) WHERE user_id IS NULL;
