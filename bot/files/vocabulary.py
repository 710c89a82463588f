"""The words of `vocabulary.toml`, as patterns."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_ACCENTS = re.compile("[\u0300-\u036f]")


def _any_of(words: list[str]) -> str:
    return re.sub(
        r"<(\w+)>", lambda part: _any_of(_WORDS["parts"][part[1]]), f"(?:{'|'.join(words)})"
    )


def _patterns(table: str, form: str = "{}") -> dict[str, re.Pattern[str]]:
    return {name: re.compile(form.format(_any_of(words))) for name, words in _WORDS[table].items()}


HEADERS = _patterns("headers")
HINTS = _patterns("hints")
RESULTS = _patterns("results")
CELLS = _patterns("cells")
ENDINGS = _patterns("endings", r"(?<![^\W\d]){}(?!\w)")
NOTES = _patterns("notes", r"\b{}\b")
SEAT_LABELS: dict[str, list[str]] = _WORDS["seats"]
USUAL_JOINS: list[str] = _WORDS["pairs"]["usual"]
JOINS_ALSO_IN_NAMES: list[str] = _WORDS["pairs"]["also_in_names"]


@lru_cache(4096)
def folded(text: str) -> str:
    """In lower case and without accents. No word of the vocabulary is long."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text[:100].casefold()))
    return unicodedata.normalize("NFC", bare).replace("⁄", "/")


def word(text: str) -> str:
    return "".join(folded(text).split()).replace("–", "-")


def plain(header: str) -> str:
    return re.sub(r"[^\w%]|_", "", folded(header))  # "Score %" is not a score.


def hints(header: str, kind: str) -> bool:
    return bool(HINTS[kind].fullmatch(plain(header)))


def means(cell: str, kind: str) -> bool:
    return bool(CELLS[kind].fullmatch(word(cell)))


def role_of(header: str) -> str | None:
    name = plain(header)
    return next((role for role, pattern in HEADERS.items() if pattern.fullmatch(name)), None)


@lru_cache(4096)
def ending_in(text: str) -> str | None:
    return next((kind for kind, pattern in ENDINGS.items() if pattern.search(folded(text))), None)


@lru_cache(4096)
def noted(text: str) -> str | None:
    """An ending or "draw", from a note that may be a whole sentence."""
    if mark := remarked(text):
        # A match that a note calls postponed may have been played since.
        return None if mark == "unplayed" and means(text, "played_later") else mark
    mark = next((kind for kind, pattern in NOTES.items() if pattern.search(folded(text))), None)
    return None if mark == "hedged" else mark


@lru_cache(4096)
def remarked(text: str) -> str | None:
    """An ending or "draw", if a remark says that and little else: "won by forfeit (ill)"."""
    gist = re.sub(r"^.*\b(?:by|per|por|par|durch) ", "", folded(text))
    gist = re.split(r"[,;:(]| [-–] ", gist.lstrip("(["))[0].strip(" .!)]")
    if len(gist) > 2 and RESULTS["draw"].fullmatch(word(gist)):
        return "draw"
    if re.search(r"^(?:\w+ ){1,2}(?:retired|forfeited|disqualified|no[ -]?show)$", gist):
        return ending_in(gist)
    return next((kind for kind, pattern in ENDINGS.items() if pattern.fullmatch(gist)), None)
