"""Whatever is done to a ladder, in any order, its cache equals a replay by the scalar version."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot import store
from bot.errors import LadderError
from bot.files.dates import iso
from bot.ladder.core import ladders, players
from bot.ladder.core.context import Context, Person
from bot.ladder.play import deadlines, results
from bot.ladder.replay import catching_up, ratings, verification
from bot.ladder.staff import corrections, merges, seasons, set_up
from bot.ladder.staff.editing import edits
from bot.records.standings import LIVE
from bot.store.engine.connection import Connection
from bot.store.engine.schema import prepare
from tests.support import paper, rules
from tests.support.world import DAY, HOUR, WEEK

PEOPLE = [Person(index + 1, name) for index, name in enumerate("ABCDE")]
PAIR = st.permutations(PEOPLE).map(lambda people: people[:2])
RESULT = st.sampled_from([0, 0.5, 1])
INDEX = st.integers(0, 99)
MONDAY = 4 * DAY


class AnyHistory(RuleBasedStateMachine):
    """Keeps its own plain list of the matches that ought to count."""

    @initialize(large=st.booleans())
    def start(self, large):
        self.folder = TemporaryDirectory()
        self.size = patch.object(ratings, "SMALL_PLAYERS", 0 if large else 300)
        self.size.start()
        self.path = Path(self.folder.name, "ladder.db")
        prepare(self.path)
        self.db, self.now = Connection(self.path), 1_767_225_600
        self.matches, self.reports, self.seasons = [], [], {}
        self.settings = {"turn_day": 0, "start_rd": 350, "tau": 0.5}
        self.do(None, ladders.playable, None)

    def teardown(self):
        if hasattr(self, "db"):
            self.db.close()
            self.size.stop()
            self.folder.cleanup()

    def do(self, user, rule, *args):
        ctx = Context(self.db, self.now, 1, user=user)
        with catching_up.writing(ctx, durable=False):
            return rule(ctx, *args)

    def count(self, time, first, second, result):
        self.matches.append(
            {"at": time, "sides": [first.name, second.name], "result": result, "void": False}
        )

    @rule(seconds=st.sampled_from([HOUR, 9 * HOUR, 3 * DAY, 3 * WEEK]))
    def time_passes(self, seconds):
        self.now += seconds

    @rule()
    def approach_the_turn(self):
        self.now += (MONDAY + self.settings["turn_day"] * DAY - HOUR // 2 - self.now) % WEEK

    @rule(pair=PAIR, result=RESULT, confirm=st.booleans())
    def report(self, pair, result, confirm):
        if not any({*pair} == {*other[2]} for other in self.reports):
            game = self.do(pair[0], rules.report, pair[1], result)
            self.reports.append((game.id, self.now, pair, result))
            if confirm:
                self.confirm(len(self.reports) - 1)

    @precondition(lambda self: self.reports)
    @rule(index=INDEX)
    def confirm(self, index):
        game_id, time, pair, result = self.reports.pop(index % len(self.reports))
        if self.now < time + DAY:
            self.do(pair[1], results.confirm, game_id, 1)
            self.count(time, *pair, result)
        else:
            self.do(None, deadlines.settle_by_id, game_id)

    @rule(pair=PAIR, days_ago=st.integers(0, 40))
    def record(self, pair, days_ago):
        time = self.now - days_ago * DAY
        self.do(rules.MODERATOR, rules.record, *pair, iso(time))
        self.count(time, *pair, 1)

    @precondition(lambda self: self.matches)
    @rule(
        index=INDEX, change=st.sampled_from(["void", "draw", "date"]), days_ago=st.integers(0, 40)
    )
    def correct(self, index, change, days_ago):
        number = index % len(self.matches) + 1
        match, time = self.matches[number - 1], self.now - days_ago * DAY
        if change == "void" and len(set(match["sides"])) == 2:
            self.do(
                None, corrections.restore if match["void"] else corrections.void, str(number), "x"
            )
            match["void"] = not match["void"]
        elif change == "draw" and match["result"] != 0.5:
            self.do(None, partial(edits.edit, draw=True), str(number))
            match["result"] = 0.5
        elif change == "date" and match["at"] != time:
            self.do(None, partial(edits.edit, date=iso(time)), str(number))
            match["at"] = time

    @rule(pair=PAIR)
    def merge(self, pair):
        source, target = (self.do(None, players.enrol, person).id for person in pair)
        try:
            self.do(None, merges.merge, source, target, None)
        except LadderError as refusal:
            assert "already merged" in str(refusal)
            return
        self.reports = [report for report in self.reports if pair[0] not in report[2]]
        for match in self.matches:
            match["sides"] = [pair[1].name if n == pair[0].name else n for n in match["sides"]]
            match["void"] |= len(set(match["sides"])) == 1

    @rule(fresh=st.booleans())
    def end_season(self, fresh):
        self.now += 1
        self.do(None, seasons.end_season, 1, len(self.seasons) + 1, fresh)
        self.seasons[self.now] = fresh

    @precondition(lambda self: self.seasons)
    @rule()
    def resume_season(self):
        self.do(None, seasons.resume_season, 1, len(self.seasons))
        self.seasons.popitem()

    @rule(day=st.integers(0, 6), rd=st.sampled_from([150, 350]), tau=st.sampled_from([0.3, 0.5]))
    def configure(self, day, rd, tau):
        self.settings = {"turn_day": day, "start_rd": rd, "tau": tau}
        with suppress(LadderError):  # Those are the settings already.
            self.do(None, set_up.configure, None, self.settings)

    @rule()
    def restart(self):
        self.db.close()
        prepare(self.path)
        self.db = Connection(self.path)

    def period(self, time):
        week = (time - MONDAY - self.settings["turn_day"] * DAY) // WEEK
        return week + sum(start <= time for start in self.seasons)

    @rule()
    def look(self):
        """Not an invariant, so that changes also pile up on a ladder that awaits its repair."""
        self.do(None, ladders.find, None)
        ratings.repair(Context(self.db, self.now, 1), 1)
        self.equals_a_fresh_replay()

    @invariant()
    def equals_a_fresh_replay(self):
        if self.do(None, ladders.find, None).row.stale:
            return
        expected = paper.replay(
            [
                (self.period(m["at"]), m["sides"][:1], m["sides"][1:], m["result"])
                for m in self.matches
                if not m["void"]
            ],
            self.period(self.now),
            start=(1500, self.settings["start_rd"], 0.06),
            tau=self.settings["tau"],
            seasons={self.period(start): fresh for start, fresh in self.seasons.items()},
        )
        rows = store.ratings.page(self.db, 1, LIVE, 0, -1)
        assert store.ratings.size(self.db, 1, LIVE) == len(expected)
        for row in rows:
            assert (row.rating, row.rd, row.volatility) == pytest.approx(
                expected[row.player.name], rel=1e-6
            )
            assert row == store.ratings.standing(self.db, 1, LIVE, row.player.id)
            assert row.to_meet == self.still_to_meet(row, rows)
        assert not [
            *verification.faults(Context(self.db, self.now, 1), self.do(None, ladders.find, None))
        ]

    def still_to_meet(self, row, rows):
        era = max((start for start, fresh in self.seasons.items() if fresh), default=0)
        known = {row.player.name}
        for match in self.matches:
            if row.player.name in match["sides"] and match["at"] >= era and not match["void"]:
                known.update(match["sides"])
        there = {other.player.name for other in rows if other.rank or not row.rank}
        return max(0, min(3 - (len(known) - 1), len(there - known)))


TestAnyHistory = AnyHistory.TestCase
TestAnyHistory.settings = settings(max_examples=60, stateful_step_count=40)
