"""What a replay can rebuild from the record."""
