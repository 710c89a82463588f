"""Times and numbers, as they are typed and shown in each language."""

from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from bot import scores
from bot.errors import LadderError
from bot.ladder.play.tables import points
from bot.ladder.staff.editing import orders
from bot.typed_times import moment
from bot.words import render, speaking

ZONE = ZoneInfo("Europe/Berlin")
FRIDAY_THE_8TH = int(datetime(2027, 1, 8, 11, tzinfo=ZONE).timestamp())


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("de", "morgen um 20 Uhr", "09 20:00"),
        ("de", "morgen 20.30 Uhr", "09 20:30"),
        ("de", "heute Abend 8 Uhr", "08 20:00"),
        ("de", "tomorrow 8pm", "09 20:00"),
        ("fr", "demain 20h", "09 20:00"),
        ("fr", "demain à 20 heures", "09 20:00"),
        ("fr", "dans 2h30", "08 13:30"),
        ("fr", "ce soir 21h15", "08 21:15"),
        ("es", "mañana a las 20", "09 20:00"),
        ("es", "en 2h", "08 13:00"),
        ("es", "martes 8pm", "12 20:00"),
        ("pt_BR", "amanhã às 20h30", "09 20:30"),
        ("pt_BR", "amanhã 20h30min", "09 20:30"),
        ("pt_BR", "depois de amanhã 20hrs", "10 20:00"),
        ("pt_BR", "amanhã 8h da noite", "09 20:00"),
        ("fr", "après demain 20 h 30", "10 20:30"),
        ("fr", "demain soir 8h", "09 20:00"),
        ("fr", "mar. 20h", "12 20:00"),
        ("fr", "20h 14 janvier", "14 20:00"),
        ("es", "pasado mañana 20:00", "10 20:00"),
        ("es", "hoy a las 9 de la noche", "08 21:00"),
        ("es", "el mar 20:00", "12 20:00"),
        ("de", "am Samstag um 19 Uhr", "09 19:00"),
        ("de", "morgen Abend 8 Uhr", "09 20:00"),
        ("de", "12.01.2027 20:00", "12 20:00"),
        ("de", "Dienstag 12.1. 20.10 Uhr", "12 20:10"),
        ("pt_BR", "daqui a 2 horas", "08 13:00"),
        ("pt_BR", "segunda-feira 9h", "11 09:00"),
    ],
)
def test_a_time(code, typed, meant):
    with speaking(code):
        time = moment(typed, ZONE, FRIDAY_THE_8TH)
    assert f"{datetime.fromtimestamp(time, ZONE):%m %d %H:%M}" == f"01 {meant}"


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("de", "Montag 14. März 20:00"),
        ("de", "heute morgen 8 Uhr"),
        ("de", "Mittwoch 20.01."),
        ("es", "mañana a las 8"),
    ],
)
def test_a_doubtful_time_is_refused(code, typed):
    with speaking(code), pytest.raises(LadderError):
        moment(typed, ZONE, FRIDAY_THE_8TH)


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt_BR"])
def test_points_with_a_decimal_comma(code):
    with speaking(code):
        assert points.numbers("abcd", ["1.500", "50", "25 000", "7,5"]) == (1500, 50, 25000, 7.5)
        assert points.numbers("ab", ["7.5", points.written(12.345)]) == (7.5, 12.345)


@pytest.mark.parametrize(
    ("code", "shown"),
    [("en", "1,234.5 62%"), ("de", "1.234,5 62\xa0%"), ("fr", "1\u202f234,5 62\xa0%")],
)
def test_numbers_are_written_as_the_language_does(code, shown):
    with speaking(code):
        assert f"{render(1234.5, spec=',.1f')} {render(0.62, spec='.0%')}" == shown


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("de", "01.03."),
        ("de", "1.3"),
        ("en", "01.03.27"),
        ("pt_BR", "1º de março"),
        ("fr", "le 1er mars"),
    ],
)
def test_a_date_is_no_time_of_day(code, typed):
    with speaking(code):
        time = moment(typed, ZONE, FRIDAY_THE_8TH, needs_hour=False)
    assert datetime.fromtimestamp(time, ZONE) == datetime(2027, 3, 1, tzinfo=ZONE)


@pytest.mark.parametrize("cells", [["12,505", "90"], ["25,000", "8,250"]])
def test_spanish_thousands_could_be_a_fraction(cells):
    with speaking("es"), pytest.raises(LadderError):
        points.numbers("ab", cells)


@pytest.mark.parametrize(
    ("code", "typed"),
    [("de", "Ann 1.500, Ben 900,Cat 12,5"), ("en", "Ann 1,500, Ben 900,Cat 12.5")],
)
def test_a_moderators_order_reads_points_as_the_form_does(code, typed):
    known = [
        SimpleNamespace(id=n, name=name, user_id=None)
        for n, name in enumerate(["Ann", "Ben", "Cat"])
    ]
    with speaking(code):
        assert [entry.points for entry in orders.read(typed, known)] == [1500, 900, 12.5]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 a 1", "3–1"),
        ("2 à 1 a.p.", "2–1 aet"),
        ("1x1 (4x3 pên.)", "1–1 (4–3 pens)"),
        ("1-1 (4-3 tab)", "1–1 (4–3 pens)"),
    ],
)
def test_a_score(typed, meant):
    assert str(scores.parse_score(typed)) == meant
