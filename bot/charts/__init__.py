"""Numbers in, PNG out."""
