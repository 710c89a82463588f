"""Sorting a board, and a profile's details."""

from tests.cogs.audiences.who import ANYONE

COMPONENTS = {"sort-board:{ladder}:0:wins": ANYONE, "details-of:{ladder}:{ann}": ANYONE}
