"""/mod and /ladder."""
