"""What follows a change. A rule says what it changed, and this table says what is then done."""

from enum import Enum, auto

from bot import store
from bot.ladder.core.context import Context
from bot.records.chores import ChoreKind
from bot.records.games import OPEN, UNPLAYED


class Changed(Enum):
    """Comments name the subject."""

    GAME = auto()  # A game.
    COUNTED = auto()  # A game that its players have put on the record.
    STAKES = auto()  # A player whose rating has moved, and with it what their games have at stake.
    TOURNAMENT = auto()  # A tournament: its entrants, or one of its games.
    BRACKET = auto()  # A tournament that has moved on.
    NOTICE = auto()  # A notice: a recap, a podium, a dispute, a warning or a lost place.
    CLAIM = auto()  # The notice of a claim.
    RECORD = auto()  # A ladder whose matches were corrected, imported or rated afresh.
    RATINGS = auto()  # A ladder, of which any row may have moved.
    LIVE_RATINGS = auto()  # A ladder, on which a result moved its own players.
    LADDER = auto()  # A ladder's name, state or panels.
    LANGUAGE = auto()  # A ladder.
    ODDS = auto()  # A ladder whose forecaster has been rebuilt.
    TIERS = auto()  # A ladder, or with no subject all of the server's.
    WAITING = auto()  # A ladder's queue.
    PAIRINGS = auto()  # None: who is free to be paired.
    MEMBERS = auto()  # A server, to which an import has added members whom Discord should name.
    REMOVALS = auto()  # A server, in which a ladder was deleted or an import undone.
    PLAYER_NAME = auto()  # None.
    PLAYER_STATUS = auto()  # None: someone left, came back, was banned, merged or erased.


AT_ONCE = {
    Changed.GAME: [ChoreKind.CARD],
    Changed.STAKES: [ChoreKind.CARD],
    Changed.TOURNAMENT: [ChoreKind.TOURNAMENT],
    Changed.BRACKET: [ChoreKind.BRACKET],
    Changed.NOTICE: [ChoreKind.NOTICE],
    Changed.CLAIM: [ChoreKind.NEWS],
    Changed.RECORD: [ChoreKind.CARD, ChoreKind.ODDS, ChoreKind.ROLES],
    Changed.RATINGS: [ChoreKind.CARD, ChoreKind.ROLES],
    Changed.LADDER: [ChoreKind.QUEUE, ChoreKind.TOURNAMENT],
    Changed.LANGUAGE: [ChoreKind.CARD, ChoreKind.BRACKET, ChoreKind.PANELS],
    Changed.ODDS: [ChoreKind.CARD, ChoreKind.BRACKET],
    Changed.TIERS: [ChoreKind.ROLES],
    Changed.WAITING: [ChoreKind.PANELS],
    Changed.PAIRINGS: [ChoreKind.QUEUE],
    Changed.REMOVALS: [ChoreKind.LEFTOVERS, ChoreKind.SWEEP],
    Changed.MEMBERS: [ChoreKind.MEMBERS],
    Changed.PLAYER_STATUS: [ChoreKind.QUEUE, ChoreKind.ROLES, ChoreKind.TOURNAMENT],
}
"""As soon as whoever made the change has had their answer."""

ON_THE_TICK = {
    Changed.RATINGS: [ChoreKind.PANELS],
    Changed.COUNTED: [ChoreKind.FARMING],
    Changed.LIVE_RATINGS: [ChoreKind.PANELS, ChoreKind.RESULT_ROLES],
    Changed.LADDER: [ChoreKind.PANELS],
    Changed.PAIRINGS: [ChoreKind.PANELS],
    Changed.REMOVALS: [ChoreKind.NEWS],
    Changed.PLAYER_NAME: [ChoreKind.PANELS, ChoreKind.BRACKET],
    Changed.PLAYER_STATUS: [ChoreKind.NEWS, ChoreKind.PANELS],
}
"""So that many changes make one edit."""

CARDS_RECHECKED = 100
"""How many of a ladder's latest results have their cards' figures checked after a correction."""

EVENTS_RECHECKED = 20
_ONE_TOURNAMENT = Changed.TOURNAMENT, Changed.BRACKET

_LADDERS_IN_NEED = {
    ChoreKind.PANELS: store.panels.ladders_with_any,
    ChoreKind.ROLES: store.tiers.ladders_with_any,
    ChoreKind.RESULT_ROLES: store.tiers.ladders_with_any,
    ChoreKind.QUEUE: store.queue.ladders_with_any,
}


def changed(ctx: Context, what: Changed, subject: int | None = None) -> None:
    for kind in AT_ONCE.get(what, []):
        for one in _subjects(ctx, what, kind, subject):
            store.chores.schedule(ctx.db, kind, one, ctx.guild_id)
            ctx.woken.add(kind)
    for kind in ON_THE_TICK.get(what, []):
        for one in _subjects(ctx, what, kind, subject):
            store.chores.schedule(ctx.db, kind, one, ctx.guild_id)


def _subjects(ctx: Context, what: Changed, kind: ChoreKind, subject: int | None) -> list[int]:
    if kind in _LADDERS_IN_NEED:
        in_need = _LADDERS_IN_NEED[kind](ctx.db, ctx.guild_id)
        return [ladder_id for ladder_id in in_need if subject in (None, ladder_id)]
    if kind is ChoreKind.NEWS and what is Changed.REMOVALS:
        waiting = store.guests.claims(ctx.db, ctx.guild_id, state="waiting")
        return [claim.notice_id for claim in waiting if claim.notice_id]
    if kind is ChoreKind.NEWS and what is Changed.PLAYER_STATUS:
        return store.notices.podiums(ctx.db, ctx.guild_id)
    if kind is ChoreKind.TOURNAMENT and what is Changed.PLAYER_STATUS:
        return [one.id for one in store.tournaments.latest(ctx.db, ctx.guild_id, EVENTS_RECHECKED)]
    if kind in (ChoreKind.TOURNAMENT, ChoreKind.BRACKET) and what not in _ONE_TOURNAMENT:
        return store.tournaments.under_way(ctx.db, ctx.guild_id)
    assert subject is not None
    if what is Changed.STAKES:
        return store.games.ids_for(ctx.db, subject, UNPLAYED)
    if kind is ChoreKind.CARD and what is Changed.RECORD:
        counted = store.games.mark_replayed(ctx.db, subject, CARDS_RECHECKED)
        return counted + store.games.ids_on(ctx.db, subject, UNPLAYED)
    if kind is ChoreKind.CARD and what is not Changed.GAME:
        return store.games.ids_on(ctx.db, subject, OPEN if what is Changed.LANGUAGE else UNPLAYED)
    return [subject]
