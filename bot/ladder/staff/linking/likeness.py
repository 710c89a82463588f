"""How alike an imported name and a member's are."""

import re
import unicodedata
from difflib import SequenceMatcher

CLOSE = 0.8
"""Less alike than this is not worth suggesting."""
SHORTEST_PART = 3


def words_of(name: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def likeness(one: list[str], other: list[str]) -> float:
    """From 0 to 1, for two names as `words_of` gives them."""
    if len("".join(one)) > len("".join(other)):
        one, other = other, one
    shorter, longer = "".join(one), "".join(other)
    if not shorter:
        return 0
    if sorted(one) == sorted(other) or shorter == longer:
        return 1
    is_part = longer.startswith(shorter) or shorter in other
    least = CLOSE if is_part and len(shorter) >= SHORTEST_PART else 0
    spelling = SequenceMatcher(None, shorter, longer)
    return max(least, spelling.ratio()) if spelling.quick_ratio() >= CLOSE else least
