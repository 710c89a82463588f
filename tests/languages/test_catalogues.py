"""Each catalogue has every message and no other, and each translation can stand in for it."""

import re

import pytest

from bot.catalogues import forms, placeholders
from scripts.catalogues import TRANSLATED, read, template

COMMAND = re.compile(r"(?<![\w/}])/[a-z][a-z-]{2,}")


@pytest.fixture(scope="module")
def wanted():
    return {(message.context, *forms(message.id)) for message in template() if message.id}


@pytest.fixture(scope="module", params=TRANSLATED)
def catalogue(request):
    return read(request.param)


def pairs(catalogue):
    """Each translated form, with the English of the same number."""
    for message in filter(lambda message: message.id, catalogue):
        english = forms(message.id)
        for index, text in enumerate(forms(message.string)):
            yield message, english[min(index, len(english) - 1)], text


def test_no_message_is_missing_or_stale(catalogue, wanted):
    held = {(message.context, *forms(message.id)) for message in catalogue if message.id}
    assert held == wanted, "Run: python dev.py words"
    assert [
        english for message, english, text in pairs(catalogue) if message.fuzzy or not text
    ] == []
    assert {len(message.string) for message in catalogue if message.pluralizable} == {
        catalogue.num_plurals
    }


def test_placeholders_markup_and_commands_are_kept(catalogue):
    for message, english, text in pairs(catalogue):
        given = placeholders(*forms(message.id))
        given |= {("count", ",")} if message.pluralizable else set()
        assert placeholders(english) <= placeholders(text) <= given, text
        assert sorted(COMMAND.findall(text)) == sorted(COMMAND.findall(english)), text
        for mark in "**", "`", "\n", "<", "](":  # A web page takes a message as HTML.
            assert text.count(mark) == english.count(mark), text
