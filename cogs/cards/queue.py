"""The queue's panel, its answers to one player, and what it says to those who are out of it."""

from discord import ButtonStyle

from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import WhyOut
from bot.ladder.play.queue import Paused, QueueView
from bot.ladder.upkeep.announcements import LostPlaces
from bot.rating.pairing import SMALLER_TABLE_WAIT
from bot.records.games import Game, State
from bot.words import Words, _, joined, ngettext
from cogs.cards.games.phrases import who
from cogs.common import text
from cogs.common.card import GREY, Card, button, embed, route
from cogs.common.text import Markup, Text, name, when

# In the past tense, so that each stays true however long its message stands.
_WHY_OUT: dict[WhyOut, Words] = {
    "lapsed": _("Your hour in the queue ran out."),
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
        if (empty := view.most - len(view.waiting)) <= 0:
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
    if view.fewest < view.most:
        rule = _(
            "A table starts as soon as {most} are here. With {fewest} or more, it waits {minutes}"
            " minutes for others.",
            most=view.most,
            minutes=SMALLER_TABLE_WAIT // 60,
            fewest=view.fewest,
        )
    return joined("\n", needed if view.waiting else _("Nobody is waiting for a table."), rule)


def queue_card(view: QueueView, viewer: int | None = None) -> Card:
    """Without a viewer, it is the panel that everyone sees."""
    ladder, archived = view.ladder, view.ladder.row.state == "archived"
    mine = next((entry for entry in view.waiting if entry.player.user_id == viewer), None)
    entries = (
        _("{name} joined {when}", name=name(entry.player), when=when(entry.joined_at))
        for entry in view.waiting
    )
    parts: list[Text] = [_status(view)]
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
    return Card(embed(_("{ladder}: queue", ladder=ladder.name), text.paragraphs(*parts)), [row])


def paused_card(pause: Paused) -> Card:
    again = _("You can join again {when}. /challenge still works.", when=when(pause.until))
    return Card(content=joined(" ", pause.words, again))


def lost_places_card(ladder: Ladder, lost: LostPlaces) -> Card:
    whom = Markup(" ".join(f"<@{user_id}>" for user_id in lost.user_ids))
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
