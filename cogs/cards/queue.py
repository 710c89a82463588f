"""The queue's panel, its answers to one player, and what it says to those who are out of it."""

from typing import Any

from discord import ButtonStyle, ui

from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import WhyOut
from bot.ladder.play.queue import QueueView
from bot.ladder.play.queue_parties import PartyView
from bot.ladder.upkeep.announcements import LostPlaces
from bot.records.games import Game, State
from bot.words import Words, _, joined, ngettext
from cogs.cards.games.phrases import who
from cogs.common import text
from cogs.common.card import AMBER, GREEN, GREY, Card, button, embed, for_everyone, route
from cogs.common.text import Text, name, names, when

# In the past tense, so that each stays true however long its message stands.
_WHY_OUT: dict[WhyOut, Words] = {
    "lapsed": _("Your time in the queue ran out."),
    "playing": _("Another match of yours began."),
    "result": _("A result was given for the match that the queue found you."),
    "silent": _("You didn't answer a ready check in time."),
    "paused": _("You turned down several ready checks, which earned a pause."),
    "unreached": _("I found you a match twice, and couldn't post its ready check."),
    "archived": _("The ladder was archived."),
    "barred": _("Your place was withdrawn. /queue tells you why, in private."),
    "spare": _("Your table lost a player, and the rest didn't make up whole teams."),
}


def _status(view: QueueView) -> Words:
    size = view.ladder.settings.team_size
    if view.ladder.row.state == "archived":
        return _("This ladder is archived.")
    if view.ladder.settings.free_for_all:
        return _table_status(view)
    if not view.waiting:
        return _("Nobody is waiting for a {size}v{size}.", size=size)
    if view.missing:
        return ngettext(
            "{count:,} more player needed for a {size}v{size}.",
            "{count:,} more players needed for a {size}v{size}.",
            view.missing,
            size=size,
        )
    return _("Looking for an even game. The search widens as you wait.")


def _table_status(view: QueueView) -> Words:
    if not view.missing:
        if not (empty := view.empty_seats):
            return _("Seating a table.")
        return ngettext(
            "A table starts {when}, or as soon as {count:,} more player joins.",
            "A table starts {when}, or as soon as {count:,} more players join.",
            empty,
            when=when(view.smaller_table_at),
        )
    needed = ngettext(
        "{count:,} more player needed for a table.",
        "{count:,} more players needed for a table.",
        view.missing,
    )
    rule = _("A table starts as soon as {most} are here.", most=view.most)
    if not (minutes := view.ladder.settings.table_wait_minutes):
        rule = _("A table starts as soon as {most} are here.", most=view.fewest)
    elif view.fewest < view.most:
        rule = ngettext(
            "A table starts as soon as {most} are here. With {fewest} or more, it waits {count}"
            " minute for others.",
            "A table starts as soon as {most} are here. With {fewest} or more, it waits {count}"
            " minutes for others.",
            minutes,
            most=view.most,
            fewest=view.fewest,
        )
    return joined("\n", needed if view.waiting else _("Nobody is waiting for a table."), rule)


def queue_card(view: QueueView, viewer: int | None = None) -> Card:
    """Without a viewer, it is the panel that everyone sees."""
    ladder, archived = view.ladder, view.ladder.row.state == "archived"
    mine = next((entry for entry in view.waiting if entry.player.user_id == viewer), None)
    entries = (
        _(
            "{name} joined {when}",
            name=joined(" + ", *(name(entry.player) for entry in party)),
            when=when(party[-1].joined_at),
        )
        for party in view.parties
    )
    parts: list[Text] = [_status(view)]
    if view.missing > max(0, view.fewest - len(view.waiting)):
        parts.append(_("Parties stay together, and these don't all fit in one match."))
    if view.waiting:
        parts.append(text.fitted(entries, 1500))
    if mine:
        parts.append(
            _(
                "You'll be pinged when a match is found, or if you lose your place."
                " It lapses {when}, unless you renew it with /queue.",
                when=when(mine.lapses_at),
            )
        )
    join = button(_("Join"), route("join-queue", ladder.id), ButtonStyle.success, off=archived)
    leave = button(_("Leave"), route("leave-queue", ladder.id), off=archived)
    row = [join, leave] if viewer is None else [leave if mine else join]
    if ladder.settings.team_size > 1 and not archived:
        row.append(button(_("Join with friends"), route("party", ladder.id)))
    pings = []
    if ladder.settings.queue_role and not archived:
        pings.append(_pings_button(ladder))
        if view.empty_seats and (mine or (viewer is None and view.waiting)):
            pings.append(button(_("Ask for players"), route("ask-for-players", ladder.id)))
    shown = embed(_("{ladder}: queue", ladder=ladder.name), text.paragraphs(*parts))
    return Card(shown, [row, pings] if pings else [row])


def _pings_button(ladder: Ladder) -> ui.Button[Any]:
    return button(_("Pings on/off"), route("queue-pings", ladder.id), emoji="🔔")


def players_wanted_card(view: QueueView) -> Card:
    """The count is kept out of the embed, by which a retry knows a card that was posted."""
    ladder, role = view.ladder, view.ladder.settings.queue_role
    assert role
    wanted = ngettext(
        "{role} the queue has room for {count:,} more player.",
        "{role} the queue has room for {count:,} more players.",
        view.missing or view.empty_seats,
        role=text.role(role),
    )
    why = _("Players wanted for {sizes}.", sizes=ladder.settings.sizes)
    join = button(_("Join"), route("join-queue", ladder.id), ButtonStyle.success)
    return Card(
        embed(_("{ladder}: queue", ladder=ladder.name), why),
        [[join, _pings_button(ladder)]],
        content=wanted,
        role_pings=[role],
    )


@for_everyone
def party_card(view: PartyView) -> Card:
    title = _("{ladder}: party", ladder=view.ladder.name)
    if view.state == "off":
        return Card(embed(title, _("The party is off. Anyone can still join with /queue."), GREY))
    if view.state == "joined":
        done = _("{names} joined the queue, to play on one team.", names=names(view.agreed))
        return Card(embed(title, done, GREEN))
    asked = [player.user_id or 0 for player, agreed in view.agreed.items() if not agreed]
    answers = (
        _("✅ {name} is in", name=name(player)) if agreed else _("⏳ {name}", name=name(player))
        for player, agreed in view.agreed.items()
    )
    rule = _(
        "You join the queue once everyone is in, and play on one team. The invitation ends {when}.",
        when=when(view.invitation.lapses_at),
    )
    accept = button(_("I'm in"), route("party-yes", view.invitation.id), ButtonStyle.success)
    decline = button(_("Count me out"), route("party-no", view.invitation.id))
    question = _("{players} will you queue as a party?", players=text.mentions(asked))
    return Card(
        embed(title, text.paragraphs(text.lines(*answers), rule), AMBER),
        [[accept, decline]],
        content=question if asked else None,
        pings=asked,
    )


def lost_places_card(ladder: Ladder, lost: LostPlaces) -> Card:
    whom = text.mentions(lost.user_ids)
    why = embed(_("{ladder}: queue", ladder=ladder.name), _WHY_OUT[lost.why], GREY)
    if lost.why == "spare":
        back = _("{players} you went back to your place in the queue.", players=whom)
        return Card(why, content=back, pings=lost.user_ids)
    join = button(_("Join again"), route("join-queue", ladder.id), ButtonStyle.success)
    return Card(
        why,
        [] if lost.why in ("archived", "barred") else [[join]],
        content=_("{players} you were taken out of the queue.", players=whom),
        pings=lost.user_ids,
    )


def ready_check_ending(game: Game) -> Words:
    if game.state in (State.CANCELLED, State.DISMISSED):
        return _("Called off, with no penalty. Anyone who lost their place gets a ping.")
    actor = game.seat_of(game.acted_by)
    out = [actor] if actor else [seat for seat in game.seats if not seat.agreed]
    others = _("The others kept their place.") if len(out) < len(game.seats) else None
    return joined(" ", _("Left the queue: {names}.", names=who(out)), others)
