"""After any history of play and corrections, every screen tells the same story.

The test keeps its own list of what was played, and rates it with the scalar version.
"""

import csv
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import combinations, pairwise, takewhile
from random import Random

import pytest

from bot.errors import LadderError
from bot.files.dates import iso
from bot.ladder.core import ladders
from bot.ladder.core.context import Context, Person
from bot.ladder.play import results
from bot.ladder.replay import catching_up, ratings
from bot.ladder.staff import corrections, seasons
from bot.ladder.staff.editing import edits
from bot.ladder.transfer import exporting
from bot.ladder.views import boards, charts, history, profiles, recaps, rivals
from bot.records.standings import LIVE
from bot.store.engine.connection import Connection
from bot.store.engine.schema import prepare
from tests.support import paper, rules
from tests.support.world import DAY, HOUR, WEEK

PEOPLE = [Person(index + 1, name) for index, name in enumerate("ABCD")]
MONDAY = 4 * DAY
NEWCOMER = 1500, 350, 0.06


@dataclass
class Played:
    number: int
    at: int
    first: str
    second: str
    result: float
    void: bool = False

    def result_for(self, name):
        return self.result if name == self.first else 1 - self.result


class Club:
    def __init__(self, db, random):
        self.db, self.random, self.now = db, random, 1_767_225_600
        self.played, self.waiting, self.seasons = [], [], {}
        self.do(ladders.playable, None)

    def do(self, rule, *args, user=None):
        ctx = Context(self.db, self.now, 1, user=user)
        with catching_up.writing(ctx, durable=False):
            answer = rule(ctx, *args)
        ratings.repair(ctx, 1)
        return answer

    def count(self, at, pair, result):
        self.played.append(Played(len(self.played) + 1, at, pair[0].name, pair[1].name, result))

    def past(self):
        return self.now - self.random.randrange(20 * DAY)

    def wait(self):
        self.now += self.random.choice([HOUR, 9 * HOUR, 3 * DAY, 9 * DAY])

    def report(self):
        pair, result = self.random.sample(PEOPLE, 2), self.random.choice([0, 0.5, 1])
        if all({*pair} != {*other} for _game, _at, other, _result in self.waiting):
            game = self.do(rules.report, pair[1], result, user=pair[0])
            self.waiting.append((game.id, self.now, pair, result))
            self.now += HOUR

    def confirm(self):
        self.random.shuffle(self.waiting)
        while self.waiting:
            game, at, pair, result = self.waiting.pop()
            with suppress(LadderError):  # It has lapsed.
                self.do(results.confirm, game, 1, user=pair[1])
                self.count(at, pair, result)

    def record(self):
        pair, at = self.random.sample(PEOPLE, 2), self.past()
        self.do(rules.record, *pair, iso(at), user=rules.MODERATOR)
        self.count(at, pair, 1)

    def correct(self):
        match, change = self.random.choice(self.played), self.random.choice(["void", "draw", "day"])
        number = str(match.number)
        if change == "void":
            self.do(corrections.restore if match.void else corrections.void, number, "x")
            match.void = not match.void
        elif change == "draw" and match.result != 0.5:
            self.do(partial(edits.edit, draw=True), number)
            match.result = 0.5
        else:
            match.at = self.past()
            self.do(partial(edits.edit, date=iso(match.at)), number)

    def turn_season(self):
        self.now += 1
        if self.seasons and self.random.random() < 0.4:
            self.do(seasons.resume_season, 1, len(self.seasons))
            self.seasons.popitem()
        else:
            fresh = self.random.random() < 0.6
            self.do(seasons.end_season, 1, len(self.seasons) + 1, fresh)
            self.seasons[self.now] = fresh

    def period(self, time):
        return (time - MONDAY) // WEEK + sum(start <= time for start in self.seasons)

    def counted(self, *names):
        """Newest first: by week, and within it as they counted."""
        theirs = (m for m in self.played if not m.void and {*names} <= {m.first, m.second})
        return sorted(theirs, key=lambda m: (self.period(m.at), m.number), reverse=True)

    def rated(self, period):
        rows = [(self.period(m.at), [m.first], [m.second], m.result) for m in self.counted()]
        starts = {self.period(start): fresh for start, fresh in self.seasons.items()}
        return paper.replay([row for row in rows if row[0] <= period], period, seasons=starts)

    def exported(self, what):
        out = BytesIO()
        self.do(exporting.export, self.do(ladders.find, 1), what, "csv", out)
        return [*csv.DictReader(out.getvalue().decode("utf-8-sig").splitlines())]


def check_player(club, person, row):
    name, theirs, now = person.name, club.counted(person.name), club.period(club.now)
    rating, rd, _volatility = club.rated(now).get(name, NEWCOMER)
    profile = club.do(profiles.profile, 1, person)
    (curve,) = club.do(charts.chart, 1, [person], club.random.choice([None, 0, 1, 5])).curves
    assert (profile.live.rating, profile.live.rd) == pytest.approx((rating, rd), rel=1e-6)
    assert curve.latest == pytest.approx((rating, rd), rel=1e-6)
    assert profile.was_reset == (row is None)
    assert row in (None, profile.live)

    pages = range(1, club.do(history.history, 1, person, 1).pages + 1)
    steps = [step for page in pages for step in club.do(history.history, 1, person, page).steps]
    assert [step.match.number for step in steps] == [match.number for match in theirs]
    assert profile.was_reset or steps[0].after == pytest.approx(rating, rel=1e-6)
    resets = [start for start, fresh in club.seasons.items() if fresh]
    for newer, older in pairwise(steps):
        was_reset = any(older.match.played_at < at <= newer.match.played_at for at in resets)
        assert newer.before == pytest.approx(1500 if was_reset else older.after)

    form = [match.result_for(name) for match in theirs]
    assert (profile.form, profile.career_games) == (form[:10], len(form))
    assert profile.streak == len([*takewhile(lambda result: result == form[0], form)])
    season = Counter(m.result_for(name) for m in theirs if m.at >= max(club.seasons, default=0))
    record = profile.live.wins, profile.live.draws, profile.live.losses
    assert record == (season[1], season[0.5], season[0])

    closes = [club.rated(p)[name][0] for p in {club.period(m.at) for m in theirs} if p < now]
    assert curve.best == profile.best
    assert (profile.best and profile.best.rating) == pytest.approx(max(closes, default=None))


def check_pair(club, one, other):
    versus, meetings = club.do(rivals.versus, 1, one, other), club.counted(one.name, other.name)
    assert versus.record == Counter(match.result_for(one.name) for match in meetings)
    assert [match.number for match in versus.recent] == [match.number for match in meetings[:5]]
    for row, person in zip(versus.pair, (one, other), strict=True):
        live = club.do(profiles.profile, 1, person).live
        assert (row.rating, row.rd) == (live.rating, live.rd)


def check_recaps(club):
    ladder = club.do(ladders.find, 1)
    for period in {club.period(match.at) for match in club.played} - {ladder.period}:
        week = [match for match in club.counted() if club.period(match.at) == period]
        recap = club.do(recaps.recap, ladder, ladder.calendar.end(period))
        if not week:
            assert recap is None
            continue
        names = {name for match in week for name in (match.first, match.second)}
        assert (recap.matches, recap.players) == (len(week), len(names))
        rated = club.rated(period)
        for row, curve in zip(recap.top, recap.curves, strict=True):
            assert [row.rating, curve.latest[0]] == pytest.approx([rated[row.player.name][0]] * 2)


def check_screens(club):
    club.do(ladders.find, 1)  # A week may have to close first.
    board = {row.player.name: row for row in club.do(boards.leaderboard, 1, LIVE, 1).rows}
    assert board.keys() == club.rated(club.period(club.now)).keys()
    present = [person for person in PEOPLE if club.counted(person.name)]
    for person in present:
        check_player(club, person, board.get(person.name))
    for pair in combinations(present, 2):
        check_pair(club, *pair)
    check_recaps(club)

    standings = {row["name"]: row for row in club.exported("standings")}
    assert standings.keys() == board.keys()
    for name, row in board.items():
        assert float(standings[name]["rating"]) == pytest.approx(row.rating)
        assert standings[name]["rank"] == str(row.rank or "")
        assert int(standings[name]["games"]) == row.games
    assert {
        int(row["number"]): (row["played_at"], row["player_a"], float(row["result"]))
        for row in club.exported("matches")
    } == {match.number: (iso(match.at), match.first, match.result) for match in club.counted()}


@pytest.mark.parametrize("seed", range(8))
def test_every_screen_agrees_after_any_history(tmp_path, monkeypatch, seed):
    if seed % 2:  # As on a large ladder, whose replays follow in steps.
        monkeypatch.setattr(ratings, "SMALL_PLAYERS", 0)
    prepare(path := tmp_path / "club.db")
    with closing(Connection(path)) as db:
        club = Club(db, random := Random(seed))
        club.record()
        actions = {
            club.report: 8,
            club.confirm: 4,
            club.wait: 3,
            club.record: 2,
            club.correct: 3,
            club.turn_season: 1,
        }
        for _ in range(6):
            for action in random.choices([*actions], [*actions.values()], k=12):
                action()
            check_screens(club)
