ALTER TABLE notice ADD cleared_at INTEGER;  -- When a moderator found an alert to be honest play.
CREATE INDEX notice_by_clearing ON notice (ladder_id, cleared_at) WHERE cleared_at IS NOT NULL;
