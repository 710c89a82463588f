ALTER TABLE ladder ADD address TEXT;  -- Of its public page, if it has one.
CREATE UNIQUE INDEX ladder_by_address ON ladder (address) WHERE address IS NOT NULL;
ALTER TABLE player ADD hidden INTEGER NOT NULL DEFAULT 0;  -- From public pages.
