"""Dates as people write them, in any language."""

from datetime import UTC, date

import pytest
from babel.dates import format_date

from bot.errors import LadderError
from bot.files import dates, months


def read(text, order=None):
    return dates.iso(dates.read_time(text, UTC, order).instant)[:16]


@pytest.mark.parametrize(
    "text",
    [
        "4 de março de 2025",
        "terça-feira, 4 de marco de 2025",
        "4. März 2025",
        "Di., 04. MÄRZ 2025",
        "mardi 4 mars 2025",
        "mar, 4 de marzo de 2025",
        "4-mrt-25",
        "4 марта 2025 г.",
        "2025. március 4.",
        "2025年3月4日",
        "2025年03月04日(火)",
        "25年3月4日",
        "2025년 3월 4일",
        "4 tháng 3, 2025",
        "20250304",
    ],
)
def test_the_fourth_of_march(text):
    assert read(text) == "2025-03-04T12:00"
    assert dates.looks_like_date(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("4 mag 2025", "2025-05-04T12:00"),
        ("mar. 4 nov. 2025", "2025-11-04T12:00"),
        ("1er août 2025 à 21h15", "2025-08-01T21:15"),
        ("4. Jänner 2025 um 9:05 Uhr", "2025-01-04T09:05"),
        ("4 de março de 2025 às 21:15 GMT-3", "2025-03-05T00:15"),
        ("17 jan. 2025 kl. 21:15", "2025-01-17T21:15"),
        ("4 dic 2025 9:15 PM", "2025-12-04T21:15"),
        ("2025年3月4日 21:15", "2025-03-04T21:15"),
    ],
)
def test_other_months_and_times(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize(
    "language", ["pt", "es", "fr", "de", "it", "nl", "sv", "da", "ru", "uk", "tr", "el", "zh", "hi"]
)
def test_every_month_of_a_language(language):
    for month in range(1, 13):
        for form in "d MMM y", "long", "full":
            written = format_date(date(2025, month, 17), form, language)
            assert read(written) == f"2025-{month:02}-17T12:00", written


def test_a_month_that_languages_disagree_on_is_not_guessed():
    with pytest.raises(LadderError, match="depends on the language"):
        read("4 listopada 2025")  # November in Polish, and October in Croatian.
    assert read("wtorek, 4 listopada 2025") == "2025-11-04T12:00"


@pytest.mark.parametrize(
    "text", ["31 de abril de 2025", "março de 2025", "4-5 März 2025", "vor 4 März 2025", "3月4日"]
)
def test_what_is_not_one_whole_date(text):
    with pytest.raises(LadderError, match="not a whole date"):
        read(text)


def test_six_figures_are_asked_about_unless_one_order_fits():
    with pytest.raises(dates.AmbiguousDates) as asked:
        dates.settle_order(["250304", "250311", "250318"])
    assert asked.value.orders == ["day", "year"]
    assert read("250304", "year") == "2025-03-04T12:00"
    assert read("250304 21:15", "day") == "2004-03-25T21:15"
    assert dates.settle_order(["990304", "991231"]) == "year"


def test_missing_dates():
    missing = ["", " ", "N/A", "#N/A", "n.d.", "?", "—", "null", "TBD", "????.??.??", "0000-00-00"]
    assert [text for text in missing if not dates.is_missing(text)] == []
    assert not any(map(dates.is_missing, ["2025-03-04", "01.01.00", "Nadal", "yesterday"]))


def test_telling_dates_from_other_cells():
    dated = ["2025-03-04 09:15 PM", "3/14/25", "250304", "1741089600", "4 listopada 2025"]
    assert [text for text in dated if not dates.looks_like_date(text)] == []
    others = ["", "May", "2025", "1987.5", "45720", "6-4 11-9", "21:15", "Ada 2005", "9" * 18]
    assert [text for text in others if dates.looks_like_date(text)] == []


def test_plain_dates_load_no_languages():
    months._months.cache_clear()
    assert {read(text)[:10] for text in ["2025-03-14", "14.3.2025", "14 March 2025"]} == {
        "2025-03-14"
    }
    assert not months._months.cache_info().currsize
