"""Bans and merges, which hold across all of a server's ladders."""

from bot.errors import LadderError
from bot.files.reading import Entrant
from bot.ladder import fixtures, journal, ladders, people, rerating
from bot.ladder.act import Act
from bot.ladder.journal import Change
from bot.ladder.people import Who
from bot.names import counted
from bot.store import fixtures as fixture_rows
from bot.store import imports, log, matches, notices, players, queue, ratings, tiers
from bot.store.matches import EVER, Match, View
from bot.store.players import Player


def matches_of(
    act: Act, player: Player, since: int = EVER, view: View = "counted_match"
) -> list[Match]:
    return [
        match
        for ladder in ladders.every(act)
        for match in matches.of_player(act.db, ladder.id, player.id, since, view=view)
    ]


def set_banned(act: Act, who: Who, banned: bool, reason: str | None) -> Change:
    player = people.enrol(act, who)
    if player.banned == banned:
        raise LadderError(f"{player.name} is {'already' if banned else 'not'} banned.")
    players.set_banned(act.db, act.guild_id, player, banned)
    fixtures.call_off_unplayed(act, player.id)
    withdraw(act, player)
    return journal.note(
        act, f"{'Banned' if banned else 'Unbanned'} {journal.mention(player.id)}", reason
    )


def withdraw(act: Act, player: Player) -> None:
    """Take a player out of the queues, and have the panels and roles follow their new status."""
    queue.leave_all(act.db, [player.id])
    notices.touch_panels(act.db, act.guild_id)
    tiers.review(act.db, act.guild_id)


def mergeable(act: Act, source_id: int, target_id: int) -> tuple[Player, Player]:
    source, target = people.by_id(act, source_id), people.by_id(act, target_id)
    if source == target:
        raise LadderError("Those are the same player.")
    if source.erased:
        raise LadderError("That player asked to be erased, so their matches stay anonymous.")
    if imports.of_guild(act.db, act.guild_id, "staged"):
        raise LadderError("An import is under way. Merge once it has finished.")
    return source, target


def merge(act: Act, source_id: int, target_id: int, reason: str | None) -> Change:
    source, target = mergeable(act, source_id, target_id)
    fixtures.call_off_unplayed(act, source.id)
    left = fixture_rows.open_for(act.db, act.guild_id, source.id)
    fixtures.call_off(act, (fixture for fixture in left if fixture.seat_of(target.id)))
    theirs, batch = matches_of(act, source, view="match"), matches.next_void(act.db, act.guild_id)
    for match in theirs:
        sides = [[target.id if p == source.id else p for p in side] for side in match.sides]
        void = match.void or batch * (target.id in match.players)  # Nobody plays themselves.
        matches.replace(act.db, match, match._replace(sides=sides, void=void))
    rated = [
        row for row in ladders.every(act) if len(ratings.histories(act.db, row.id, [source.id]))
    ]
    for user_id in source.user_id, None:
        players.add_alias(act.db, target.id, Entrant(source.name, user_id).key)
    log.reassign(act.db, act.guild_id, source.id, target.id)
    players.absorb(act.db, source.id, target.id)
    for ladder_id in {ladder.id for ladder in rated} | {match.ladder_id for match in theirs}:
        rerating.rerate(act, ladders.find(act, ladder_id))
    withdraw(act, source)
    # The old name goes in the reason, where erasure looks for names.
    why = f"Was {source.name}. {reason or ''}".strip()
    what = f"Merged a player with {counted(len(theirs), 'match')} into {journal.mention(target.id)}"
    return journal.note(act, what, why)
