-- Each side's chance of winning, in JSON, as it was given before the match was played.
ALTER TABLE game ADD chances TEXT;
ALTER TABLE match ADD chances TEXT;
INSERT OR IGNORE INTO chore (kind, subject, guild_id, due_at)
SELECT 'odds', id, guild_id, 0 FROM ladder WHERE state != 'staged';

-- Where a recap or a podium was posted and what it shows, so that it can be kept true.
ALTER TABLE notice ADD channel_id INTEGER;
ALTER TABLE notice ADD message_id INTEGER;
ALTER TABLE notice ADD digest TEXT;
