"""The commands that every member has."""
