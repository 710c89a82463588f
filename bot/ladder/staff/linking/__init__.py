"""Giving guests' records to members."""
