"""A reader for each format, which turns its bytes into numbered rows of text."""
