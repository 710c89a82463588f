"""No upload can exhaust the host."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC
from functools import partial
from io import BytesIO
from itertools import combinations

import psutil
import pytest
import xlsxwriter

from bot.errors import LadderError
from bot.files import apart, child
from bot.files.apart import Source
from bot.files.child import Caps
from bot.files.choices import Choices, Question
from bot.files.columns import UnknownColumns
from bot.files.contents import NoDates
from bot.files.dates import AmbiguousDates
from bot.files.tables import MEGABYTE, Table
from bot.words import _

CAPS = Caps(200 * MEGABYTE, 30)
HEADER, GAME = ["date", "winner", "loser", "note"], ["2025-03-04", "Ada", "Bo"]


def read(data, progress=lambda *_: None, uploaded=True):
    return apart.read(Source(data, uploaded=uploaded), UTC, Choices(), progress)


def workbook(rows, stray=None):
    file = BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate([HEADER, *rows]):
            sheet.write_row(index, 0, row)
        if stray:
            sheet.write(stray, "x")
    return file.getvalue()


@pytest.mark.parametrize("uploaded", [True, False])
@pytest.mark.parametrize("cell", ["Z1048576", "CQ1048576", "XFD1048576"])
def test_a_workbook_with_a_stray_cell_imports(cell, uploaded):
    contents = read(workbook([GAME], cell), uploaded=uploaded)
    assert (len(contents.lines), contents.problems.count) == (1, 0)


def test_a_workbook_with_one_long_note_on_every_row_imports():
    assert len(read(workbook([[*GAME, "long note " * 3200]] * 40_000)).lines) == 40_000


HOSTILE = {
    "one row": (lambda: b"ab," * 8_000_000, "over 1,000 columns"),
    "wide rows": (lambda: (b"a," * 1000 + b"a\n") * 3, "over 1,000 columns"),
    "one line": (lambda: b"a" * 24_000_000, "line is over 1,000,000 characters"),
    "one cell": (lambda: b"a,b\nc," + b"d" * 200_000, "cell on line 2 is over 131,072"),
    "deep lists": (lambda: b"[" * 12_000_000 + b"]" * 12_000_000, "over 32 levels"),
    "many lists": (lambda: b"[" + b"[]," * 8_000_000 + b"[]]", "a list of lists"),
    "lists in a cell": (lambda: b'[{"a":[' + b"[]," * 8_000_000 + b"[]]}]", "One item"),
    "a key each": (
        lambda: b"[" + b",".join(b'{"k%d":1}' % n for n in range(200_000)) + b"]",
        "over 1,000 columns",
    ),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_file_past_a_limit_is_refused_by_that_limit(kind):
    make, why = HOSTILE[kind]
    with pytest.raises(LadderError, match=why):
        read(make())


def test_exactly_two_million_rows_is_within_the_limit():
    full = b"a,b\n" * 2_000_001
    assert Table(full + b"\n\n").estimated_rows == 2_000_001
    with pytest.raises(LadderError, match="over 2,000,000 rows"):
        Table(full + b"a,b\n")


def test_progress_crosses_back():
    heard = []
    read(b"date,winner,loser\n" + b"2025-03-04,A,B\n" * 30_000, lambda *now: heard.append(now))
    assert any(stage == "Reading" and 0 < share < 1 for stage, share in heard)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"a,b\n1,2\n", UnknownColumns),
        (b"date,winner,loser\n04/03/2025,A,B\n", AmbiguousDates),
        (b"winner,loser\nA,B\n", NoDates),
    ],
)
def test_a_refusal_crosses_back_intact(data, kind):
    with pytest.raises(kind) as there:
        read(data)
    with pytest.raises(kind) as here:
        read(data, uploaded=False)
    assert vars(there.value) == vars(here.value)


def ask(progress):
    raise Question(_("Pairs?"), "pairs", [("yes", _("Yes"))])


def hoard(progress):
    return len([b"x" * MEGABYTE for _megabyte in range(400)])


def linger(seconds, progress):
    progress("Reading", os.getpid())
    start = time.time()
    time.sleep(seconds)
    return start, time.time()


def stumble(progress):
    return 1 / 0


def test_a_question_crosses_back_intact():
    with pytest.raises(Question, match="Pairs") as asked:
        child.run(ask, CAPS, print)
    assert (asked.value.key, asked.value.options) == ("pairs", [("yes", _("Yes"))])


def test_memory_is_capped():
    with pytest.raises(LadderError, match="over 200 MB of memory"):
        child.run(hoard, CAPS, print)


def test_memory_is_capped_where_the_system_has_no_limit_to_set(monkeypatch):
    monkeypatch.setattr(child, "_memory", lambda process: CAPS.memory + 1)
    with pytest.raises(LadderError, match="over 200 MB of memory"):
        child.run(partial(linger, 20), CAPS, print)


def test_time_is_capped():
    with pytest.raises(LadderError, match="over 1 s"):
        child.run(partial(linger, 20), Caps(CAPS.memory, 1), print)


def test_a_bug_is_not_passed_off_as_a_refusal():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        child.run(stumble, CAPS, print)


def test_only_two_files_are_read_at_once():
    with ThreadPoolExecutor(3) as pool:
        spans = [*pool.map(lambda n: child.run(partial(linger, 1.5), CAPS, print), range(3))]
    assert any(one[1] <= other[0] for one, other in combinations(sorted(spans), 2))


def test_a_killed_bot_leaves_no_child():
    script = f"from {__name__} import *; child.run(partial(linger, 60), CAPS, print)"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-uc", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as bot:
        reader = psutil.Process(int(bot.stdout.readline().split()[1]))
        bot.kill()
    for _look in range(100):
        try:
            if reader.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.05)
    pytest.fail("The reader is still running.")
