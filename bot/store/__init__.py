"""All SQL: a module for each part of the database, called as `store.matches.add(…)`."""

from bot.store import (
    availability,
    erasures,
    games,
    guests,
    guilds,
    imports,
    ladders,
    log,
    matches,
    merges,
    parties,
    players,
    previews,
    queue,
)
from bot.store.caches import chances, integrity, ratings, skills
from bot.store.upkeep import alerts, chores, notices, panels, removal, tiers

__all__ = [
    "alerts",
    "availability",
    "chances",
    "chores",
    "erasures",
    "games",
    "guests",
    "guilds",
    "imports",
    "integrity",
    "ladders",
    "log",
    "matches",
    "merges",
    "notices",
    "panels",
    "parties",
    "players",
    "previews",
    "queue",
    "ratings",
    "removal",
    "skills",
    "tiers",
]
