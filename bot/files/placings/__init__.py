"""Matches of any number of sides: a row for each player, or the players across a row."""
