"""Discord: one cog per topic. A cog turns an interaction into a rule, and its answer into a card."""
