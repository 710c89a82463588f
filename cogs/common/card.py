"""A message, before it is sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from hashlib import sha256
from io import BytesIO
from typing import Any, Concatenate, Protocol

import discord
from discord import ButtonStyle, Embed, ui

from bot.ladder.core.ladders import Ladder
from bot.words import Code, Words, render, speaking, spoken
from cogs.common.text import Text, clipped, md

BLUE, AMBER, GREEN, RED, GREY = 0x5865F2, 0xF0B232, 0x23A55A, 0xDA373C, 0x80848E

type Row = Sequence[ui.Item[Any]]


@dataclass(frozen=True, slots=True)
class Upload:
    filename: str
    data: bytes
    alt_text: str | None = None


@dataclass(slots=True)
class Card:
    embed: Embed | None = None
    rows: Sequence[Row] = ()
    content: Text | None = None
    pings: Sequence[int] = ()
    upload: Upload | None = None
    role_pings: Sequence[int] = ()
    language: Code = field(default_factory=lambda: spoken().code)
    """The one that it was made in, and so that of whatever is added to it."""

    def with_picture(self, png: bytes, alt_text: Words) -> Card:
        assert self.embed
        with speaking(self.language):
            self.upload = Upload("chart.png", png, render(alt_text)[:1024])
        self.embed.set_image(url="attachment://chart.png")
        return self

    def _content(self) -> str | None:
        with speaking(self.language):
            return None if self.content is None else md(self.content)

    def digest(self) -> str:
        """Equal for cards that look alike, so that an edit which changes nothing is skipped."""
        controls = [[item.to_component_dict() for item in row] for row in self.rows]
        shown = self._content(), self.embed and self.embed.to_dict(), controls
        return sha256(repr(shown).encode()).hexdigest()

    def to_send(self) -> dict[str, Any]:
        message = self.to_edit()
        message["files"] = message.pop("attachments")
        return {key: value for key, value in message.items() if value}

    def to_edit(self) -> dict[str, Any]:
        view = ui.View(timeout=None)
        for index, row in enumerate(self.rows):
            for item in row:
                item.row = index
                view.add_item(item)
        view.stop()  # The router answers its buttons, so discord.py need not remember it.
        users = [discord.Object(user_id) for user_id in self.pings]
        roles = [discord.Object(role_id) for role_id in self.role_pings]
        files = [
            discord.File(BytesIO(upload.data), upload.filename, description=upload.alt_text)
            for upload in filter(None, [self.upload])
        ]
        return {
            "content": self._content(),
            "embeds": [self.embed] if self.embed else [],
            "view": view if view.children else None,
            "attachments": files,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=roles or False, users=users or False
            ),
        }


class OfALadder(Protocol):
    @property
    def ladder(self) -> Ladder: ...


def for_everyone[V: OfALadder, **P, T](
    make: Callable[Concatenate[V, P], T],
) -> Callable[Concatenate[V, P], T]:
    """For a card that is always public: it is in its ladder's language, whoever caused it."""

    @wraps(make)
    def made(view: V, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with speaking(view.ladder.language):
            return make(view, *args, **kwargs)

    return made


def embed(
    title: Text, body: Text | None = None, colour: int = BLUE, footer: Words | None = None
) -> Embed:
    card = Embed(title=clipped(md(title), 256), description=body and md(body), colour=colour)
    return card.set_footer(text=footer and render(footer))  # A footer has no Markdown.


def with_sections(to: Embed, *sections: tuple[Text, Text]) -> Embed:
    """Each is a title and a body. Those with an empty body are left out."""
    for title, body in sections:
        if body:
            to.add_field(name=md(title), value=md(body), inline=False)
    return to


def route(name: str, *values: object) -> str:
    """A custom id: the name of a `@component`, and its arguments."""
    return ":".join(map(str, (name, *values)))


def button(
    label: Words,
    custom_id: str,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    off: bool = False,
    emoji: str | None = None,
) -> ui.Button[Any]:
    text = clipped(render(label), 80)
    return ui.Button(label=text, custom_id=custom_id, style=style, disabled=off, emoji=emoji)


def pager(prefix: str, page: int, pages: int, labels: tuple[Words, Words]) -> list[ui.Button[Any]]:
    if pages == 1:
        return []
    return [
        button(labels[0], route(prefix, page - 1), off=page == 1),
        button(labels[1], route(prefix, page + 1), off=page == pages),
    ]
