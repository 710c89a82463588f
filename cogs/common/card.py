"""A message, before it is sent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, Embed, ui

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
    content: str | None = None
    pings: Sequence[int] = ()
    upload: Upload | None = None

    def with_picture(self, png: bytes, alt_text: str) -> Card:
        assert self.embed
        self.upload = Upload("chart.png", png, alt_text[:1024])
        self.embed.set_image(url="attachment://chart.png")
        return self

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
        files = [
            discord.File(BytesIO(upload.data), upload.filename, description=upload.alt_text)
            for upload in filter(None, [self.upload])
        ]
        return {
            "content": self.content,
            "embeds": [self.embed] if self.embed else [],
            "view": view if view.children else None,
            "attachments": files,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, users=users or False
            ),
        }


def embed(title: str, text: str = "", colour: int = BLUE, footer: str | None = None) -> Embed:
    return Embed(title=title, description=text or None, colour=colour).set_footer(text=footer)


def with_sections(to: Embed, sections: Mapping[str, str]) -> Embed:
    """Those with no text are left out."""
    for title, body in sections.items():
        if body:
            to.add_field(name=title, value=body, inline=False)
    return to


def route(action: str, *values: object) -> str:
    """A custom id: the name of an `@action`, and its arguments."""
    return ":".join(map(str, (action, *values)))


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, *, off: bool = False
) -> ui.Button[Any]:
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=off)


def pager(prefix: str, page: int, pages: int, labels: tuple[str, str]) -> list[ui.Button[Any]]:
    if pages == 1:
        return []
    return [
        button(labels[0], route(prefix, page - 1), off=page == 1),
        button(labels[1], route(prefix, page + 1), off=page == pages),
    ]
