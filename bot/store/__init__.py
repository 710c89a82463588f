"""All SQL: a module for each part of the database, called as `store.matches.add(…)`."""

from bot.store import (
    chores,
    games,
    guilds,
    imports,
    integrity,
    ladders,
    log,
    matches,
    notices,
    panels,
    players,
    previews,
    queue,
    ratings,
    skills,
    tiers,
)

__all__ = [
    "chores",
    "games",
    "guilds",
    "imports",
    "integrity",
    "ladders",
    "log",
    "matches",
    "notices",
    "panels",
    "players",
    "previews",
    "queue",
    "ratings",
    "skills",
    "tiers",
]
