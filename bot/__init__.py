"""Everything behind the Discord commands: the client, the rules, storage and maths."""
