"""Reading a file apart from the bot."""

from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from bot.files import columns, reading
from bot.files.choices import Choices
from bot.files.reading import Contents, Progress
from bot.files.tables import MAX_UNPACKED, Table, head


@dataclass(frozen=True, slots=True)
class Source:
    data: bytes | Path
    name: str = ""
    uploaded: bool = False
    """From Discord, which has lower limits than the host's own command line."""


def _table(source: Source) -> Table:
    data = source.data.read_bytes() if isinstance(source.data, Path) else source.data
    return Table(data, 100 << 20 if source.uploaded else MAX_UNPACKED)


def read(source: Source, zone: tzinfo, choices: Choices, progress: Progress) -> Contents:
    return reading.read(_table(source), zone, choices, progress)


def sheets(source: Source) -> list[str]:
    """A workbook's, if it has several. Asked for when the one that was read is refused."""
    return list(_table(source).sheets)


def sample(source: Source, choices: Choices) -> list[str]:
    """Each column's first few cells."""
    return columns.sample(head(_table(source)))
