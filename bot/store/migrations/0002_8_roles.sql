-- Whether the bot made the role, or an administrator said that it is safe to hand out.
ALTER TABLE tier ADD COLUMN vouched INTEGER NOT NULL DEFAULT 0;
