"""The pages that people read."""

from html import escape

from bot.web.visit import Body, Route
from bot.words import Words, render

ROUTES: list[Route] = []


def refusal(status: int, words: Words) -> Body:
    return Body(render(words, escape).encode())
