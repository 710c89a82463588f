"""Markdown in which people's text stays text."""

import re
import unicodedata
from collections.abc import Iterable
from string.templatelib import Template

from bot.rating.glicko import PROVISIONAL_RD
from bot.store.players import Player

_MARKUP = re.compile(r"[\\*_~|`<>\[\]]|^[#-]|:(?=//|\w+:)")

GAP = "\u200b"
"""A line that looks empty, and that no client collapses."""

UNDER = "\n\u2800\u2800"
"""Starts an indented second line. Ordinary spaces would be trimmed."""


class Markup(str):
    """Text that is already safe, and so is not escaped again."""


def escape(text: str) -> Markup:
    safe = _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        safe = f"\u2068{safe}\u2069"  # Or right-to-left text would reorder the numbers beside it.
    return Markup(safe)


def md(template: Template) -> Markup:
    """Render a t-string, escaping every string put into it."""
    parts = []
    for part in template:
        if isinstance(part, str):
            parts.append(part)
        else:
            text = format(part.value, part.format_spec)
            parts.append(escape(text) if type(part.value) is str else text)
    return Markup("".join(parts))


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def name(player: Player, most: int = 32) -> Markup:
    return md(t"**{clipped(player.name, most)}**")


def names(players: Iterable[Player]) -> Markup:
    team = [*players]
    shown = [name(player, 32 if len(team) < 3 else 14) for player in team]
    return Markup(" & ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]])))


def when(time: float, style: str = "R") -> Markup:
    """Shown in each reader's own time zone."""
    return Markup(f"<t:{int(time)}:{style}>")


def rating(value: float, rd: float) -> Markup:
    return Markup(f"{value:.0f}{'?' if rd > PROVISIONAL_RD else ''}")


def signed(amount: float) -> Markup:
    return Markup(f"{round(amount):+d}".replace("-", "−") if round(amount) else "±0")


def change(before: float, after: float) -> Markup:
    """The difference of the rounded ratings, so that the changes shown add up."""
    return signed(round(after) - round(before))


def record(wins: int, losses: int, draws: int) -> Markup:
    return Markup(f"{wins:,}W {losses:,}L" + (f" {draws:,}D" if draws else ""))


def lines(*parts: str | None) -> str:
    """Join with newlines, leaving out each None."""
    return "\n".join(part for part in parts if part is not None)


def fitted(parts: Iterable[str], most: int) -> str:
    """As many whole lines as fit, and how many did not."""
    waiting, kept = list(parts), ""
    for index, part in enumerate(waiting):
        if len(kept) + len(part) > most - 24:
            return f"{kept}…and {len(waiting) - index:,} more"
        kept += f"{part}\n"
    return kept.rstrip("\n")


def paragraphs(prose: str) -> str:
    return prose.replace("\n\n", f"\n{GAP}\n")
