"""Tournaments and game nights: who is in them, which games they call for, and how they end."""
