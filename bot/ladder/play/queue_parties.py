"""Inviting friends to queue together. They go in once each of them has agreed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.errors import LadderError
from bot.ladder.core import ladders, players, restrictions
from bot.ladder.core.calendar import MINUTE
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import queue
from bot.records.players import Player
from bot.store import parties
from bot.store.parties import Invitation
from bot.words import _

TIME_TO_AGREE = 15 * MINUTE


@dataclass(frozen=True, slots=True)
class PartyView:
    invitation: Invitation
    ladder: Ladder
    agreed: dict[Player, bool]
    state: Literal["asking", "joined", "off"]


def ladder_for(ctx: Context, ladder_id: int, size: int = 2) -> Ladder:
    """If a party of this size fits in its teams."""
    ladder = ladders.playable(ctx, ladder_id)
    if ladder.settings.team_size == 1:
        raise LadderError(_("{ladder} has no teams, so everyone joins alone.", ladder=ladder.name))
    if size > ladder.settings.team_size:
        raise LadderError(
            _(
                "A party of {size} is too big: teams on {ladder} have {most} players.",
                size=size,
                ladder=ladder.name,
                most=ladder.settings.team_size,
            )
        )
    return ladder


def invite(
    ctx: Context, ladder_id: int, picked: Sequence[Person], channel_id: int | None
) -> PartyView:
    if not (friends := [person for person in picked if person.user_id != ctx.caller.user_id]):
        raise LadderError(_("Pick at least one friend besides yourself."))
    ladder = ladder_for(ctx, ladder_id, 1 + len(friends))
    invited = [players.enrol(ctx, ctx.caller), *(_friend(ctx, ladder, one) for one in friends)]
    parties.drop_lapsed(ctx.db, ladder.id, ctx.now)
    invitation = parties.add(ctx.db, ladder.id, [p.id for p in invited], ctx.now + TIME_TO_AGREE)
    return accept(ctx, invitation.id, channel_id)


def _friend(ctx: Context, ladder: Ladder, person: Person) -> Player:
    players.check_in_server(person)
    player = players.enrol(ctx, person)
    players.check_may_play(ctx, player)
    restrictions.check_role(ladder, person)
    if player.away_until > ctx.now:
        raise LadderError(_("{name} is away.", name=player.name), until=player.away_until)
    return player


def accept(ctx: Context, party_id: int, channel_id: int | None) -> PartyView:
    invitation, player = _invited(ctx, party_id)
    ladder = ladder_for(ctx, invitation.ladder_id, len(parties.members(ctx.db, party_id)))
    queue.admit_caller(ctx, ladder, player)
    parties.agree(ctx.db, party_id, player.id)
    return _settle(ctx, invitation, ladder, queue.reachable(channel_id))


def decline(ctx: Context, party_id: int, channel_id: int | None) -> PartyView:
    """The others go on without them."""
    invitation, player = _invited(ctx, party_id)
    parties.remove(ctx.db, party_id, player.id)
    return _settle(ctx, invitation, ladders.playable(ctx, invitation.ladder_id), channel_id)


def _invited(ctx: Context, party_id: int) -> tuple[Invitation, Player]:
    if not (invitation := parties.get(ctx.db, ctx.guild_id, party_id, ctx.now)):
        raise LadderError(_("That invitation is over. /queue shows where you stand."))
    for player in parties.members(ctx.db, party_id):
        if player.user_id == ctx.caller.user_id:
            return invitation, player
    raise LadderError(_("Only those who were invited can answer."))


def _settle(
    ctx: Context, invitation: Invitation, ladder: Ladder, channel_id: int | None
) -> PartyView:
    invited = parties.members(ctx.db, invitation.id)
    parties.ask_again(ctx.db, [p.id for p in invited if invited[p] and not _still_free(ctx, p)])
    agreed = parties.members(ctx.db, invitation.id)
    if not 2 <= len(agreed) <= ladder.settings.team_size:
        parties.drop(ctx.db, invitation.id)
        return PartyView(invitation, ladder, agreed, "off")
    if not (all(agreed.values()) and channel_id):
        return PartyView(invitation, ladder, agreed, "asking")
    parties.drop(ctx.db, invitation.id)
    queue.take_places(ctx, ladder, [*agreed], channel_id, invitation.id)
    return PartyView(invitation, ladder, agreed, "joined")


def _still_free(ctx: Context, player: Player) -> bool:
    try:
        queue.check_free(ctx, player)
    except LadderError:
        return False
    return restrictions.is_available(ctx, player)
