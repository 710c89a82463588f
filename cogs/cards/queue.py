"""The queue, as a standing panel or as an answer to one player."""

from discord import ButtonStyle

from bot.ladder.play.queue import ENTRY_LIFETIME, QueueView
from bot.words import Words, _, ngettext
from cogs.common import text
from cogs.common.card import Card, button, embed, route
from cogs.common.text import Text, name, when


def _status(view: QueueView) -> Words:
    size = view.ladder.settings.team_size
    missing = 2 * size - len(view.waiting)
    if view.ladder.row.state == "archived":
        return _("This ladder is archived.")
    if not view.waiting:
        return _("Nobody is waiting for a {size}v{size}.", size=size)
    if missing > 0:
        return ngettext(
            "{count:,} more player needed for a {size}v{size}.",
            "{count:,} more players needed for a {size}v{size}.",
            missing,
            size=size,
        )
    return _("Looking for an even game. The search widens as you wait.")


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
        expiry = when(mine.joined_at + ENTRY_LIFETIME)
        parts.append(_("You're in, and will be pinged. Your place lapses {when}.", when=expiry))
    join = button(_("Join"), route("join-queue", ladder.id), ButtonStyle.success, off=archived)
    leave = button(_("Leave"), route("leave-queue", ladder.id), off=archived)
    row = [join, leave] if viewer is None else [leave if mine else join]
    return Card(embed(_("{ladder}: queue", ladder=ladder.name), text.paragraphs(*parts)), [row])
