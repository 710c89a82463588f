"""What rows mean: a reader for each shape of table, and what they share."""
