"""Finding the match that someone means."""

from collections.abc import Sequence
from itertools import islice

from bot import store
from bot.errors import LadderError
from bot.files.dates import day_of
from bot.ladder.core import events, ladders, log
from bot.ladder.core.context import Context
from bot.names import name_key
from bot.records.matches import EVER, Match
from bot.records.phrases import in_words
from bot.records.players import Player
from bot.store.matches import View
from bot.words import Words, _, joined


def numbered(ctx: Context, typed: str) -> Match:
    digits = typed.strip().removeprefix("#").replace(",", "")
    numbers = [int(digits)] if digits.isdecimal() and len(digits) < 16 else []
    for match in store.matches.by_numbers(ctx.db, ctx.guild_id, numbers):
        return match
    raise LadderError(
        _("This server has no match “{typed}”. Use the number on its card.", typed=typed[:20])
    )


def suggestions(ctx: Context, typed: str, *, void: bool) -> list[tuple[int, Words]]:
    """Numbers and descriptions: of the latest matches, or those that fit a number or a name."""
    db, guild_id, typed = ctx.db, ctx.guild_id, typed.strip().removeprefix("#")
    if typed.isdecimal() and len(typed) < 15:
        found = store.matches.by_numbers(
            db, guild_id, [int(typed + end) for end in ("", *"0123456789")]
        )
        found.sort(key=lambda match: match.number)
    elif typed:
        view: View = "visible_match" if void else "counted_match"
        theirs = (
            islice(
                store.matches.of_player(db, ladder.id, player.id, view=view), 1000 if void else 25
            )
            for player in store.players.starting_with(db, guild_id, name_key(typed))[:1]
            for ladder in ladders.every(ctx)
        )
        found = sorted((m for some in theirs for m in some), key=lambda m: (-m.played_at, -m.id))
    elif void:
        found = list(islice(store.matches.voided(db, guild_id), 25))
    else:
        found = store.matches.latest(db, guild_id)
    # A deleted ladder has its matches until they are swept away.
    zones = {ladder.id: ladder.calendar.zone for ladder in ladders.every(ctx)}
    found = [match for match in found if bool(match.void) == void and match.ladder_id in zones][:25]
    return [
        (match.number, joined(", ", result, day_of(match.played_at, zones[match.ladder_id])))
        for match, result in zip(found, told(ctx, found), strict=True)
    ]


def matches_of(
    ctx: Context, player: Player, since: int = EVER, view: View = "counted_match"
) -> list[Match]:
    return [
        match
        for ladder in ladders.every(ctx)
        for match in store.matches.of_player(ctx.db, ladder.id, player.id, since, view=view)
    ]


def told(ctx: Context, matches: Sequence[Match]) -> list[Words]:
    """Who beat whom in each."""
    name_of = log.names(ctx, {player for match in matches for player in match.players})
    return [in_words(events.teams(m.sides, name_of), m.outcome) for m in matches]
