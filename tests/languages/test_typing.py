"""Times and numbers, as they are typed and shown in each language."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.errors import LadderError
from bot.ladder.play.tables import points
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
    [("de", "Montag 14. März 20:00"), ("de", "heute morgen 8 Uhr"), ("es", "mañana a las 8")],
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
