"""Markdown in which people's text stays text."""

import re
import unicodedata
from collections.abc import Iterable
from string.templatelib import Template

from bot.rating.glicko import provisional_rd
from bot.records import phrases
from bot.records.players import Player
from bot.words import Words, render

_MARKUP = re.compile(r"[\\*_~|`<>\[\]]|^[#-]|:(?=//|\w+:)")


class Markup(str):
    """Text that is already safe, and so is not escaped again."""


GAP = Markup("\u200b")
"""A line that looks empty, and that no client collapses."""

UNDER = Markup("\n\u2800\u2800")
"""Starts an indented second line. Ordinary spaces would be trimmed."""

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def escape(text: str) -> Markup:
    safe = _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        safe = f"\u2068{safe}\u2069"  # Or right-to-left text would reorder the numbers beside it.
    return Markup(safe)


def md(text: Template | Text) -> Markup:
    """Markdown in the reader's language, in which people's own text is escaped.

    A t-string is for layout and punctuation. Anything with a word in it is a message.
    """
    if not isinstance(text, Template):
        return Markup(render(text, escape))
    rendered = ""
    for part in text:
        rendered += part if isinstance(part, str) else render(part.value, escape, part.format_spec)
    return Markup(rendered)


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def name(player: Player, most: int = 32) -> Markup:
    return md(t"**{clipped(player.name, most)}**")


def names(players: Iterable[Player]) -> Markup:
    team = [*players]
    shown = [name(player, 32 if len(team) < 3 else 14) for player in team]
    if len(shown) < 2:
        return Markup("".join(shown))
    return Markup(f"{', '.join(shown[:-1])} & {shown[-1]}")


def when(time: float, style: str = "R") -> Markup:
    """Shown in each reader's own time zone."""
    return Markup(f"<t:{int(time)}:{style}>")


def mentions(user_ids: Iterable[int | None]) -> Markup:
    return Markup(" ".join(f"<@{user_id}>" for user_id in user_ids))


def channel(channel_id: int) -> Markup:
    return Markup(f"<#{channel_id}>")


def role(role_id: int) -> Markup:
    return Markup(f"<@&{role_id}>")


def rating(value: float, rd: float, team_size: int) -> Markup:
    return Markup(f"{value:.0f}?" if rd > provisional_rd(team_size) else f"{value:.0f}")


def signed(amount: int) -> Markup:
    return Markup(phrases.signed(amount))


def change(before: float, after: float) -> Markup:
    return Markup(phrases.change(before, after))


def lines(*parts: Text | None) -> Markup:
    """Each on a line of its own, leaving out each None."""
    return Markup("\n".join([md(part) for part in parts if part is not None]))


def dotted(*parts: Text | None) -> Markup:
    """Short facts on one line, leaving out each None."""
    return Markup(" · ".join([md(part) for part in parts if part is not None]))


def fitted(parts: Iterable[Text], most: int) -> Markup:
    """As many whole lines as fit, and how many did not."""
    waiting, kept = [*map(md, parts)], ""
    for index, part in enumerate(waiting):
        if len(kept) + len(part) > most - 24:
            return Markup(kept + md(phrases.and_more(len(waiting) - index)))
        kept += f"{part}\n"
    return Markup(kept.rstrip("\n"))


def paragraphs(*parts: Text | None) -> Markup:
    """With an empty line between them, leaving out each None."""
    return Markup(
        "\n\n".join([md(part) for part in parts if part is not None]).replace("\n\n", f"\n{GAP}\n")
    )


type Text = Words | Markup
"""What a card can show. A bare `str` would be neither translated nor escaped."""
