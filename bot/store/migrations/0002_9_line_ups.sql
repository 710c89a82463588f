-- Who played before staff changed that, and before any merge, so that an import still knows the match.
ALTER TABLE match ADD original_sides TEXT;
CREATE INDEX match_reseated ON match (guild_id) WHERE original_sides IS NOT NULL;
