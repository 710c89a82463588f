"""Simulated ladders with known skills, and planted defects."""

import json
import re
import sqlite3
from contextlib import closing
from math import log
from pathlib import Path

import numpy as np
import pytest

from bot.files.dates import iso
from bot.ladder.views import verdicts
from bot.words import render
from tests.support.cli import ladder, load
from tests.support.world import WEEK, labels, text

START = 1_700_000_000


def history(skills, *, count=2000, seed=0, groups=1, latecomer=False, wander=0):
    """Over 60 weeks. A latecomer is the last player, who sits out the first half."""
    random, skills, rows = np.random.default_rng(seed), np.array(skills, float), []
    for index in range(count):
        present = np.arange(len(skills) - (latecomer and index < count / 2))
        one, other = random.choice(present[index % groups :: groups], 2, replace=False)
        won = random.random() < 1 / (1 + 10 ** ((skills[other] - skills[one]) / 400))
        rows.append(f"{iso(START + index * 60 * WEEK // count)},P{one},P{other},{won:d}\n")
        skills += random.normal(0, wander, len(skills))
    return "date,p1,p2,result\n" + "".join(rows)


def audit(file):
    load(file)
    found = json.loads(ladder("audit", "--json"))
    for verdict in found["verdicts"].values():
        if verdict["finding"] not in ("sound", "wide", "too few", "flat", "reversed"):
            assert verdict["text"].endswith(render(verdicts.NEXT_STEPS[verdict["finding"]]))
    return found, {topic: verdict["finding"] for topic, verdict in found["verdicts"].items()}


FIELD = [*np.linspace(1250, 1750, 29), 1900]


@pytest.mark.parametrize("seed", range(3))
def test_a_healthy_ladder_raises_no_alarm(seed):
    found, findings = audit(history(FIELD, seed=seed))
    assert findings["calibration"] == findings["settling"] == "sound"
    assert findings["connection"] == findings["leaders"] == "sound"
    assert findings["intervals"] in ("sound", "wide")
    assert found["matches"] == 2000
    assert found["log_loss"] < found["elo_log_loss"] < log(2)


def test_islands():
    found, findings = audit(history(FIELD, groups=3))
    assert findings["connection"] == "islands"
    assert "2 islands can't be compared with those of the main 10" in str(found)


def test_a_strong_latecomer():
    found, findings = audit(history([*FIELD[:-1], 2400], latecomer=True))
    assert findings["settling"] == "runaway"
    assert "P29" in found["verdicts"]["settling"]["text"]


@pytest.mark.parametrize("gone", ["banned", "erased"])
def test_nobody_who_is_off_the_board_is_named(database, gone):
    found, _ = audit(history([*FIELD[:-1], 2400], latecomer=True, groups=2))
    named = re.findall(r"P\d+", str(found))
    assert len(named) == 2
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(f"UPDATE player SET {gone} = 1 WHERE name IN (?, ?)", named)
    after = ladder("audit")
    assert "island" in after
    assert not set(named) & set(re.findall(r"P\d+", after))


def test_a_coin_flip_game():
    found, findings = audit(history([1500] * 30))
    assert findings["calibration"] == "coin"
    assert findings["experience"] == "flat"
    assert found["log_loss"] == pytest.approx(log(2), abs=0.005)


def test_skills_that_change_faster_than_the_settings_allow():
    found, findings = audit(history(FIELD, wander=15))
    assert findings["intervals"] == "narrow"
    assert found["recommended"]["start_volatility"] > 0.06


def test_a_lead_that_swaps_back_and_forth():
    assert verdicts.leaders([1, 2] * 6).finding == "restless"
    assert verdicts.leaders([1] * 4 + [2] * 4 + [3] * 4).finding == "sound"


def test_too_few_matches_to_tell():
    found, findings = audit("date,winner,loser\n2025-01-01,A,B\n2025-01-02,C,D\n")
    assert set(findings.values()) == {"too few"}
    assert found["log_loss"] == pytest.approx(found["elo_log_loss"]) == pytest.approx(log(2))
    assert "Too few matches to tell. (2 matches)" in ladder("audit", "--picture", "audit.png")
    assert Path("audit.png").read_bytes().startswith(b"\x89PNG")


def test_the_yardstick_is_plain_elo():
    found, _ = audit("date,winner,loser\n2025-01-01,A,B\n2025-01-02,A,B\n")
    assert found["elo_log_loss"] == pytest.approx((log(2) + log(1 + 10 ** (-32 / 400))) / 2)


async def test_an_empty_ladder_can_be_audited(world):
    await world.run(world.boss, "ladder create", name="New")
    assert text(await world.run(world.boss, "ladder audit")).count("Too few") == 7
    assert json.loads(ladder("audit", "--json"))["log_loss"] is None


async def test_better_settings_can_be_applied(world):
    load(history(FIELD, wander=15), guild=world.guild.id)
    card = await world.run(world.boss, "ladder audit")
    assert card.response.attachments[0].description
    (preview,) = (await world.click(world.boss, card, "Apply these settings")).followups
    assert labels(card) == []
    await world.click(world.boss, preview, "Yes, do it")
    assert (await world.ladder()).settings.start_volatility > 0.06
    assert labels(await world.run(world.boss, "ladder audit")) == []
