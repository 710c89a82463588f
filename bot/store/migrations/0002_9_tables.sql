ALTER TABLE game ADD follows INTEGER;  -- The game whose Again opened this table.
