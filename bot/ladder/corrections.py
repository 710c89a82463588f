"""Moderators changing the record. Each change is followed by a replay from the week it touches."""

from collections.abc import Sequence
from itertools import islice
from zoneinfo import ZoneInfo

from bot.errors import LadderError
from bot.files.dates import day_of, parse_time
from bot.ladder import counting, fixtures, journal, ladders, people, rerating
from bot.ladder.act import Act
from bot.ladder.fixtures import FixtureView
from bot.ladder.journal import Change
from bot.ladder.model import Ladder
from bot.ladder.people import Who
from bot.ladder.results import checked_score
from bot.names import counted, name_key
from bot.scores import in_words, seen_from
from bot.store import fixtures as fixture_rows
from bot.store import matches, players
from bot.store.fixtures import Fixture
from bot.store.matches import Match


def numbered(act: Act, typed: str) -> Match:
    digits = typed.strip().removeprefix("#").replace(",", "")
    numbers = [int(digits)] if digits.isdecimal() and len(digits) < 16 else []
    for match in matches.by_numbers(act.db, act.guild_id, numbers):
        return match
    raise LadderError(f"This server has no match “{typed[:20]}”. Use the number on its card.")


def told(match: Match) -> str:
    """For the log."""
    return in_words([journal.mention(*side) for side in match.sides], match.result, match.score)


def suggestions(act: Act, typed: str, *, void: bool) -> list[tuple[int, str]]:
    """Numbers and descriptions: of the latest matches, or those that fit a number or a name."""
    db, guild_id, typed = act.db, act.guild_id, typed.strip().removeprefix("#")
    if typed.isdecimal() and len(typed) < 15:
        found = matches.by_numbers(db, guild_id, [int(typed + end) for end in ("", *"0123456789")])
        found.sort(key=lambda match: match.number)
    elif void:
        found = list(islice(matches.voided(db, guild_id), 25))
    elif typed:
        theirs = (
            islice(matches.of_player(db, ladder.id, player.id), 25)
            for player in players.starting_with(db, guild_id, name_key(typed))[:1]
            for ladder in ladders.every(act)
        )
        found = sorted((m for some in theirs for m in some), key=lambda match: -match.played_at)
    else:
        found = matches.latest(db, guild_id)
    found = [match for match in found if bool(match.void) == void][:25]
    known = players.by_ids(db, guild_id, {player for match in found for player in match.players})
    zones = {ladder.id: ladder.calendar.zone for ladder in ladders.every(act)}
    return [
        (
            m.number,
            f"{journal.with_names(told(m), known)}, {day_of(m.played_at, zones[m.ladder_id])}",
        )
        for m in found
    ]


def past_time(act: Act, zone: ZoneInfo, typed: str) -> int:
    time = parse_time(typed, zone)
    if day_of(time, zone) > day_of(act.now, zone):
        raise LadderError(f"{day_of(time, zone)} is in the future.")
    return min(time, act.now)  # Today's date means noon, which may be yet to come.


def record(
    act: Act,
    which: str | int | None,
    winners: Sequence[Who],
    losers: Sequence[Who],
    draw: bool = False,
    score: str | None = None,
    date: str | None = None,
) -> tuple[FixtureView, Change]:
    ladder = ladders.playable(act, which)
    teams = people.line_up(act, [winners, losers], ladder)
    fixture = Fixture(act.guild_id, ladder.id, "moderator", seats=fixtures.seats_for(teams))
    fixture.result = 0.5 if draw else 1.0
    fixture.score = checked_score(ladder, fixture.result, score, "the winner's")
    fixture.played_at = (
        past_time(act, ladder.calendar.zone, date) if date else ladder.clock(act.now)
    )
    return count_outright(act, fixture, ladder, "Recorded")


def count_outright(
    act: Act, fixture: Fixture, ladder: Ladder, verb: str
) -> tuple[FixtureView, Change]:
    counting.count(act, fixture, ladder)
    view = fixtures.view(act, fixture, ladder)
    assert view.match
    return view, journal.note(act, f"{verb} #{view.match.number}: {told(view.match)}")


def void(act: Act, number: str, reason: str) -> Change:
    match = numbered(act, number)
    if match.void:
        raise LadderError(f"Match #{match.number} is void already.")
    return set_void(act, [match], True, reason)


def restore(act: Act, number: str, reason: str | None) -> Change:
    return set_void(act, [voided(act, number)], False, reason)


def voided(act: Act, number: str) -> Match:
    match = numbered(act, number)
    if not match.void:
        raise LadderError(f"Match #{match.number} isn't void.")
    return match


def set_void(act: Act, chosen: Sequence[Match], void: bool, reason: str | None) -> Change:
    for match in chosen:
        if len(set(match.players)) < len(match.players):
            raise LadderError(f"The players of #{match.number} have been merged into one.")
    batch = matches.next_void(act.db, act.guild_id) if void else 0
    matches.set_void(act.db, (match.id for match in chosen), batch)
    replay_after(act, chosen)
    numbers = sorted(match.number for match in chosen)
    listing = ", ".join(f"#{number}" for number in numbers[:12]) + ", …" * (len(numbers) > 12)
    what = f"{counted(len(chosen), 'match')}: {listing}"
    if len(chosen) == 1:
        what = f"{listing}: {told(chosen[0])}"
    return journal.note(act, f"{'Voided' if void else 'Restored'} {what}", reason)


def edit(
    act: Act,
    number: str,
    winner: Who | None = None,
    draw: bool = False,
    score: str | None = None,
    date: str | None = None,
    reason: str | None = None,
) -> Change:
    """The score is the winner's first. A changed result drops a score that it would contradict."""
    old = new = numbered(act, number)
    ladder = ladders.find(act, old.ladder_id)
    if winner is not None and draw:
        raise LadderError("A match has a winner or is a draw. Give only one of the two.")
    if winner is not None:
        player = people.enrol(act, winner)
        if player.id not in old.players:
            raise LadderError(f"{player.name} didn't play in #{old.number}.")
        new = old._replace(result=1.0 - old.side_of(player.id))
    elif draw:
        new = old._replace(result=0.5)
    if score is not None or new.result != old.result:
        winners_view = checked_score(ladder, max(new.result, 1 - new.result), score, "the winner's")
        new = new._replace(score=seen_from(int(new.result == 0), winners_view))
    if date:
        new = new._replace(played_at=past_time(act, ladder.calendar.zone, date))
    if new == old:
        raise LadderError(
            f"That changes nothing in #{old.number}. Give a new result, score or date."
        )
    matches.replace(act.db, old, new)
    replay_after(act, [old, new])
    was, now = (f"{told(m)} on {day_of(m.played_at, ladder.calendar.zone)}" for m in (old, new))
    which = f"#{old.number}{', which is still void' * bool(old.void)}"
    return journal.note(act, f"Edited {which}: {now} (was: {was})", reason)


def by_ladder(changed: Sequence[Match]) -> dict[int, list[Match]]:
    ids = {match.ladder_id for match in changed}
    return {ladder_id: [m for m in changed if m.ladder_id == ladder_id] for ladder_id in ids}


def replay_after(act: Act, changed: Sequence[Match]) -> None:
    for ladder_id, some in by_ladder(changed).items():
        rerating.rate_correction(act, ladders.find(act, ladder_id), some)
    numbers = sorted(match.number for match in changed)[-25:]  # Older cards are long out of sight.
    for fixture in fixture_rows.of_matches(act.db, act.guild_id, numbers):
        fixtures.save(act, fixture)
