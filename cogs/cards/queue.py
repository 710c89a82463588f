"""The queue, as a standing panel or as an answer to one player."""

from discord import ButtonStyle

from bot.ladder.play.queue import ENTRY_LIFETIME, QueueView
from bot.names import counted
from cogs.common import text
from cogs.common.card import Card, button, embed, route
from cogs.common.text import GAP, lines, md, name, when


def queue_card(view: QueueView, viewer: int | None = None) -> Card:
    """Without a viewer, it is the panel that everyone sees."""
    ladder, size = view.ladder, view.ladder.settings.team_size
    mine = next((entry for entry in view.waiting if entry.player.user_id == viewer), None)
    missing, archived = 2 * size - len(view.waiting), ladder.row.state == "archived"
    if archived:
        status = "This ladder is archived."
    elif not view.waiting:
        status = f"Nobody is waiting for a {size}v{size}."
    elif missing > 0:
        status = f"{counted(missing, 'more player')} needed for a {size}v{size}."
    else:
        status = "Looking for an even game. The search widens as you wait."
    entries = (f"{name(entry.player)} joined {when(entry.joined_at)}" for entry in view.waiting)
    body = lines(status, *[GAP, text.fitted(entries, 1500)] * bool(view.waiting))
    if mine:
        expiry = when(mine.joined_at + ENTRY_LIFETIME)
        body = lines(body, GAP, f"You're in, and will be pinged. Your place lapses {expiry}.")
    join = button("Join", route("join-queue", ladder.id), ButtonStyle.success, off=archived)
    leave = button("Leave", route("leave-queue", ladder.id), off=archived)
    row = [join, leave] if viewer is None else [leave] if mine else [join]
    return Card(embed(md(t"{ladder.name}: queue"), body), [row])
