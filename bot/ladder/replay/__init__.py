"""Keeping the caches equal to the record of matches."""
