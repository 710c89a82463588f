"""Names as they are kept and compared."""

import re
import unicodedata

MAX_NAME = 64

# Control characters, halves of characters, and those that reorder or hide the text around them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"
    "\ud800-\udfff]"
)


def tidy(name: str) -> str:
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", name)).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    return "".join(unicodedata.normalize("NFKC", tidy(name).casefold()).casefold().split())
