"""Discord: one cog per topic, which turns interactions into rules and answers into cards."""
