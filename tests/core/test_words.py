"""Messages are whole, can be extracted, and are translated only when they are shown."""

import ast
from pathlib import Path
from string import Formatter

from bot import catalogues, words
from bot.words import _, ngettext, speaking
from cogs.common.text import md

ROOT = Path(__file__).parents[2]
CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "{name}: {count:,} win"
msgid_plural "{name}: {count:,} wins"
msgstr[0] "…"
msgstr[1] "{count:,} für {name}"

#, fuzzy
msgid "Unsure"
msgstr "Unsicher"

msgid "Hello, {name}"
msgstr "Hallo, {Name}"
"""


def test_a_catalogue_reorders_words_and_names_stay_text(tmp_path, monkeypatch):
    (folder := tmp_path / "de/LC_MESSAGES").mkdir(parents=True)
    (folder / "ladder.po").write_text(CATALOGUE, "utf-8-sig", newline="\r\n")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(words, "language", words.language.__wrapped__)
    name = _("{name}", name="*{count}*")
    message = ngettext("{name}: {count:,} win", "{name}: {count:,} wins", 1200, name=name)
    with speaking("de"):
        assert md(message) == r"1.200 für \*{count}\*"
        assert md(_("Unsure")) == "Unsure"
        assert md(_("Hello, {name}", name="Ann")) == "Hello, Ann"
    assert md(message) == r"\*{count}\*: 1,200 wins"


def test_every_message_is_a_literal_that_is_given_its_arguments():
    calls = [
        (f"{path.name}:{node.lineno}", node)
        for path in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("_", "ngettext", "pgettext")
    ]
    assert len(calls) > 400
    for where, call in calls:
        given = {keyword.arg for keyword in call.keywords} | {"count"}
        for text in call.args[:2]:
            assert isinstance(text, ast.Constant), where
            needed = {name for _, name, *_ in Formatter().parse(text.value) if name is not None}
            assert None in given or needed <= given | {"mentions"}, where
