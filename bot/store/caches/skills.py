"""The cache from which odds are given: each player's skill, and each ladder's trust in a guess."""

from collections.abc import Sequence

import numpy as np

from bot.rating.filters import SKILL, Skills, newcomers
from bot.rating.forecast import LESSONS, Forecaster
from bot.store.engine.connection import Connection, as_json


def load(db: Connection, ladder_id: int, ids: Sequence[int]) -> Forecaster:
    """With these players' skills, in this order."""
    forecaster = Forecaster(newcomers(len(ids)))
    for position, state in db.execute(
        "SELECT key, state FROM json_each(?) CROSS JOIN skill"
        " WHERE player_id = value AND ladder_id = ?",
        (as_json(ids), ladder_id),
    ):
        forecaster.skills[position] = np.frombuffer(state, SKILL)[0]
    if lessons := db.value("SELECT merit FROM forecaster WHERE ladder_id = ?", ladder_id):
        forecaster.lessons[()] = np.frombuffer(lessons, LESSONS)[0]
    return forecaster


def save(db: Connection, ladder_id: int, ids: Sequence[int], forecaster: Forecaster) -> None:
    save_skills(db, ladder_id, ids, forecaster.skills)
    db.run("REPLACE INTO forecaster VALUES (?, ?)", ladder_id, forecaster.lessons.tobytes())


def save_skills(db: Connection, ladder_id: int, ids: Sequence[int], skills: Skills) -> None:
    db.executemany(
        "INSERT INTO skill SELECT id, ?, ? FROM player WHERE id = ?"
        " ON CONFLICT DO UPDATE SET state = excluded.state",
        ((ladder_id, skill.tobytes(), player) for player, skill in zip(ids, skills, strict=True)),
    )


def players(db: Connection, ladder_id: int) -> list[int]:
    return db.column("SELECT player_id FROM skill WHERE ladder_id = ?", ladder_id)
