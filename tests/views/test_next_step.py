"""Doing what the profile says reaches that rank or tier, if nobody else plays."""

from collections import Counter
from contextlib import closing, contextmanager
from random import Random

from bot import store
from bot.ladder.core import ladders, players, restrictions
from bot.ladder.core.context import Context, Person
from bot.ladder.core.settings import LadderSettings
from bot.ladder.play import challenges
from bot.ladder.replay import catching_up
from bot.ladder.upkeep import tiers
from bot.ladder.views import profiles
from bot.ladder.views.next_step import AnyMatch, Climb, Gap
from bot.records.standings import LIVE
from bot.store.engine.connection import Connection
from bot.store.engine.schema import prepare
from tests.support import rules
from tests.support.world import DAY, HOUR, WEEK, labels, text


class Club:
    def __init__(self, db, random):
        self.db, self.random, self.now = db, random, 1_767_225_600
        self.people = [Person(n + 1, f"P{n}") for n in range(random.choice([2, 3, 5, 8, 12]))]
        settings = LadderSettings(
            start_rd=random.choice([60, 120, 350]),
            inactive_weeks=random.choice([1, 8]),
            placement_matches=random.choice([1, 5]),
            challenge_reach=random.choice([0, 1, 2]),
            rematch_hours=random.choice([0, 0, 30]),
        )
        with self.acting() as ctx:
            ladders.create(ctx, "Club", settings)
            if random.random() < 0.6:
                for role, rating, top in (1, 1520, None), (2, 1650, None), (3, None, 2):
                    tiers.set_tier(ctx, 1, role, "Tier", rating, top)
        for _ in range(random.choice([1, 2, 4]) * len(self.people)):
            self.now += random.choice([HOUR, HOUR, HOUR, DAY, 3 * DAY])
            pair = random.sample(self.people, 2)
            if random.random() < 0.8:
                pair.sort()
            with self.acting() as ctx:
                rules.record(ctx, *pair)
        if random.random() < 0.4:  # Beating only one opponent runs into the score's limit.
            farmer, victim = Person(50, "Farmer"), random.choice(self.people)
            for _ in range(12):
                self.now += DAY
                with self.acting() as ctx:
                    rules.record(ctx, farmer, victim)
        self.now += random.choice([HOUR, HOUR, WEEK])
        with self.acting() as ctx:
            away = players.enrol(ctx, random.choice(self.people))
            store.players.update(db, away.id, away_until=self.now + random.choice([0, DAY]))

    @contextmanager
    def acting(self, user=rules.MODERATOR):
        ctx = Context(self.db, self.now, 1, user=user)
        with catching_up.writing(ctx, durable=False):
            yield ctx


@contextmanager
def undone(db):
    db.execute("SAVEPOINT trial")
    yield
    db.execute("ROLLBACK TO trial")
    db.execute("RELEASE trial")


def follow(ctx, before, wins, prize):
    me, ladder = before.player, ladders.find(ctx, 1)
    staff = Context(ctx.db, ctx.now, 1, user=rules.MODERATOR)
    for rival in wins:
        opponent = players.as_member(ctx, rival.id)
        restrictions.check_challenge(ctx, ladder, [me], [rival])
        with undone(ctx.db):
            challenges.challenge(ctx, 1, [], [opponent])
        rules.record(staff, ctx.user, opponent)
    rank = store.ratings.standing(ctx.db, 1, LIVE, me.id).rank
    assert prize.rank == (rank if rank < before.rank else None)
    assert not prize.tier or prize.tier.role_id in roles_due(ctx)


def roles_due(ctx):
    return {c.role_id for c in tiers.changes(ctx, 1) if c.user_id == ctx.user.user_id and c.wanted}


def check(ctx, club, row, seen):
    match step := profiles.profile(ctx, 1, ctx.user).next_step:
        case Climb(wins, instead, prize):
            assert prize.rank or prize.tier
            assert not prize.tier or prize.tier.role_id not in roles_due(ctx)
            for order in {(*wins,), (*wins[::-1],), *([(instead,)] if instead else [])}:
                with undone(ctx.db):
                    follow(ctx, row, order, prize)
            seen.update([(len(wins), len({*wins})), "tier" if prize.tier else "rank"])
            seen.update(["choice"] * bool(instead) + ["capped"] * row.held_back)
        case Gap(points, rank):
            board = store.ratings.page(ctx.db, 1, LIVE, 0, -1)
            above = [other for other in board if other.rank and other.rank < row.rank][-1]
            assert (points, rank) == (round(above.score) - round(row.score), above.rank)
        case AnyMatch():
            winner = next(person for person in club.people if person != ctx.user)
            with undone(ctx.db):
                rules.record(Context(ctx.db, ctx.now, 1, user=rules.MODERATOR), winner, ctx.user)
                assert not row.rank and store.ratings.standing(ctx.db, 1, LIVE, row.player.id).rank
        case _:
            assert row.rank == 1
    seen[type(step)] += 1


def test_doing_what_it_says_gets_what_it_promises(tmp_path):
    seen = Counter()
    for seed in range(30):
        prepare(path := tmp_path / f"{seed}.db")
        with closing(Connection(path)) as db:
            club = Club(db, Random(seed))
            for row in store.ratings.page(db, 1, LIVE, 0, -1):
                with club.acting(Person(row.player.user_id, row.player.name)) as ctx:
                    check(ctx, club, row, seen)
    plans = {(1, 1), (2, 1), (2, 2), (3, 1), (3, 3)}
    assert {*plans, "rank", "tier", "choice", "capped", Gap, AnyMatch} <= seen.keys()


async def test_ben_is_told_whom_to_beat_and_does(world):
    await world.play(world.ann, world.ben)
    await world.wait(WEEK)
    profile = await world.run(world.ben, "profile")
    assert "One win against Ann would make you number 1." in text(profile)

    card = await world.click(world.ben, profile, "Challenge Ann")
    card = await world.click(world.ann, card, "Accept")
    await world.click(world.ann, await world.click(world.ben, card, "I won"), "Confirm")
    profile = await world.run(world.ben, "profile")
    assert "Rank 1 of 2" in text(profile) and "🎯" not in text(profile)


async def test_someone_elses_profile_gives_no_advice(world):
    await world.play(world.ann, world.ben)
    profile = await world.run(world.cat, "profile", player=world.ben)
    assert "🎯" not in text(profile) and labels(profile) == ["History", "Chart", "Details"]


async def test_the_inactive_are_told_how_to_come_back(world):
    await world.play(world.ann, world.ben)
    await world.wait(10 * WEEK)
    assert "One match, won or lost, puts you on" in text(await world.run(world.ben, "profile"))


async def test_someone_who_is_away_is_shown_so_and_not_suggested(world, database):
    await world.play(world.ann, world.ben)
    until = int(world.now) + DAY
    with closing(Connection(database)) as db:
        db.run("UPDATE player SET away_until = ? WHERE name = 'Ann'", until)
    assert "Away until" in text(await world.run(world.ben, "profile", player=world.ann))
    assert labels(await world.run(world.ben, "profile")) == ["History", "Chart", "Details"]
    await world.wait(2 * DAY)
    assert "Away until" not in text(await world.run(world.ben, "profile", player=world.ann))


async def test_whoever_ignores_challenges_is_told_why_they_are_unranked(world, database):
    await world.play(world.ann, world.ben)
    with closing(Connection(database)) as db:
        db.run("UPDATE ladder SET settings = json_set(settings, '$.ignore_limit', 1)")
    await world.run(world.ann, "challenge", opponent=world.ben)
    await world.wait(DAY + HOUR)
    profile = text(await world.run(world.ben, "profile"))
    assert "Unranked: left challenges unanswered" in profile and "no match in" not in profile
    assert "One match, won or lost, puts you on the board." in profile
    await world.play(world.ann, world.ben)
    assert "Rank 2 of 2" in text(await world.run(world.ben, "profile"))


async def test_a_team_ladder_gives_the_gap(world):
    await world.play(world.ann, world.ben)
    await world.run(world.boss, "ladder settings", team_size=2)
    profile = await world.run(world.ben, "profile")
    # Two newcomers end a first match at 1662 and 1338, with the same RD.
    assert "Your score is 325 points behind number 1." in text(profile)
    assert labels(profile) == ["History", "Chart", "Details"]
