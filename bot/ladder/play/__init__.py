"""A game's way from challenge to record, and the queue."""
