"""Reading a file apart from the bot, so that no upload can take it down."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import partial
from pathlib import Path

from bot.files import child, columns, reading
from bot.files.choices import Choices
from bot.files.contents import Contents, Progress
from bot.files.sources import xlsx
from bot.files.tables import MAX_UNPACKED, MEGABYTE, Table, binary, head

UPLOAD_CAPS = child.Caps(memory=350 * MEGABYTE, seconds=120)
UPLOAD_UNPACKED = 100 * MEGABYTE


@dataclass(frozen=True, slots=True)
class Source:
    data: bytes | Path
    name: str = ""
    uploaded: bool = False
    """From Discord, which has lower limits than the host's own command line."""

    @property
    def max_unpacked(self) -> int:
        return UPLOAD_UNPACKED if self.uploaded else MAX_UNPACKED


def read(source: Source, zone: tzinfo, choices: Choices, progress: Progress) -> Contents:
    return _run(source, partial(_read, source, zone, choices), progress)


def sheets(source: Source) -> list[str]:
    """A workbook's, if it has several. Asked for when the one that was read is refused."""
    with binary(source.data) as file:
        if not xlsx.is_xlsx(file):
            return []
    return _run(source, partial(_sheets, source), lambda stage, share: None)


def sample(source: Source, choices: Choices) -> list[str]:
    """Each column's first few cells."""
    return _run(source, partial(_sample, source, choices), lambda stage, share: None)


def _run[T](source: Source, job: Callable[[Progress], T], progress: Progress) -> T:
    return child.run(job, UPLOAD_CAPS, progress) if source.uploaded else job(progress)


def _table(source: Source, choices: Choices) -> Table:
    return Table(source.data, source.max_unpacked, choices.sheet)


def _read(source: Source, zone: tzinfo, choices: Choices, progress: Progress) -> Contents:
    table = _table(source, choices)
    return replace(reading.read(table, zone, choices, progress), sheets=table.sheets)


def _sheets(source: Source, progress: Progress) -> list[str]:
    with binary(source.data) as file:
        names = xlsx.sheet_names(file, source.max_unpacked)
    return names if len(names) > 1 else []


def _sample(source: Source, choices: Choices, progress: Progress) -> list[str]:
    return columns.sample(head(_table(source, choices)))
