"""Who may play whom, where an organiser has set rules."""

from collections.abc import Sequence

from bot import store
from bot.errors import LadderError
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder
from bot.records.games import UNCONFIRMED
from bot.records.players import Player
from bot.records.standings import LIVE, Standing
from bot.words import Words, _, ngettext

PASSED_OVER = 25
"""How many guests and absentees in a row a reach can stretch across."""


class Restricted(LadderError):
    """This opponent can't be challenged now, though others may be."""

    def __init__(self, ladder: Ladder, words: Words, until: int | None = None) -> None:
        super().__init__(words, until=until)
        self.ladder = ladder


def check_role(ladder: Ladder, person: Person) -> None:
    role = ladder.settings.player_role
    if role and person.roles is not None and role not in person.roles:
        raise LadderError(
            _(
                "{name} doesn't have the role that {ladder} is for. An organiser can give it, or"
                " choose another in /ladder settings:",
                name=person.name,
                ladder=ladder.name,
            ),
            link=f"<@&{role}>",
        )


def is_available(ctx: Context, player: Player) -> bool:
    return bool(player.user_id) and player.away_until <= ctx.now


def within_reach(ctx: Context, ladder: Ladder, player_id: int) -> list[Standing]:
    """The nearest members above a player, best first, on a ladder that limits reach.

    Guests and those who are away take up no place, or they could wall someone in. Whoever has no
    rank stands just below the last who has.
    """
    db, reach = ctx.db, ladder.settings.challenge_reach
    own = store.ratings.ranks(db, ladder.id, LIVE, [player_id]).get(player_id)
    ahead = own - 1 if own else store.ratings.count_ranked(db, ladder.id, LIVE)
    count = min(ahead, reach + PASSED_OVER)
    rows = store.ratings.page(db, ladder.id, LIVE, ahead - count, count)
    return [row for row in rows if is_available(ctx, row.player)][-reach:]


def check_challenge(
    ctx: Context, ladder: Ladder, challengers: Sequence[Player], opponents: Sequence[Player]
) -> None:
    """A team stands where its best player does."""
    for player in *opponents, *challengers[1:]:
        if player.away_until > ctx.now:
            raise Restricted(
                ladder, _("{name} is away.", name=player.name), until=player.away_until
            )
    if ladder.settings.challenge_reach:
        _check_reach(ctx, ladder, challengers, opponents)
    if ladder.settings.rematch_hours:
        _check_pause(ctx, ladder, challengers, opponents)


def may_challenge(ctx: Context, ladder: Ladder, challenger: Player, opponent: Player) -> bool:
    try:
        check_challenge(ctx, ladder, [challenger], [opponent])
    except Restricted:
        return False
    return True


def _check_reach(
    ctx: Context, ladder: Ladder, challengers: Sequence[Player], opponents: Sequence[Player]
) -> None:
    ranks = store.ratings.ranks(ctx.db, ladder.id, LIVE, (p.id for p in [*challengers, *opponents]))
    if not (ranked := [player for player in opponents if player.id in ranks]):
        return
    target = min(ranked, key=lambda player: ranks[player.id])
    best = min(challengers, key=lambda player: ranks.get(player.id, float("inf")))
    reached = within_reach(ctx, ladder, best.id)
    if len(reached) == ladder.settings.challenge_reach and ranks[target.id] < (
        reached[0].rank or 0
    ):
        raise Restricted(
            ladder,
            ngettext(
                "{name} is number {rank:,}, and challenges here reach {count} place up.",
                "{name} is number {rank:,}, and challenges here reach {count} places up.",
                ladder.settings.challenge_reach,
                name=target.name,
                rank=ranks[target.id],
            ),
        )


def _check_pause(
    ctx: Context, ladder: Ladder, challengers: Sequence[Player], opponents: Sequence[Player]
) -> None:
    pause = ladder.settings.rematch_hours * HOUR
    same_sides = {frozenset(player.id for player in team) for team in (challengers, opponents)}
    pair = challengers[0].id, opponents[0].id
    played = [
        (match.sides, match.played_at)
        for match in store.matches.between(ctx.db, ladder.id, *pair, ctx.now - pause + 1)
    ] + [
        (game.sides, game.played_at or 0)
        for game in store.games.open_for(ctx.db, ctx.guild_id, pair[0], UNCONFIRMED)
        if game.ladder_id == ladder.id
    ]
    for sides, at in played:
        if {*map(frozenset, sides)} == same_sides and at + pause > ctx.now:
            raise Restricted(
                ladder,
                _(
                    "You played {name} lately, and {ladder} has a pause before a rematch.",
                    name=opponents[0].name,
                    ladder=ladder.name,
                ),
                until=at + pause,
            )
