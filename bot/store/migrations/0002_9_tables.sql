ALTER TABLE game ADD follows INTEGER;  -- The game whose Again opened this table.
ALTER TABLE seat ADD version TEXT;  -- An objector's own result.
