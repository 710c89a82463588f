"""/mod edit: from what a moderator types to a match's new players and result."""
