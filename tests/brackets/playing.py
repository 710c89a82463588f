"""Runs events as the bot does. Entrants are numbered by seed."""

from dataclasses import replace

from bot.brackets import swiss
from bot.brackets.layout import lay_out
from bot.brackets.model import Event, Fixture, Format, Verdict

FORMATS = [Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT, Format.ROUND_ROBIN, Format.SWISS]


def start(format, size, **options):
    options.setdefault("swiss_rounds", swiss.usual_rounds(size))
    return settle(Event(format, [*range(1, size + 1)], **options))


def settle(event):
    layout = lay_out(event)
    event = replace(event, results={**event.results, **layout.forfeits})
    if layout.needs_dealing:
        return replace(event, dealt=[*event.dealt, swiss.deal(event)])
    return event


def record(event, results):
    return settle(replace(event, results={**event.results, **results}))


def drop(event, *entrants):
    return settle(replace(event, withdrawn=event.withdrawn | {*entrants}))


def ready(event):
    return [pairing.fixture for pairing in lay_out(event).pairings if pairing.ready]


def win(event, *winners):
    for winner in winners:
        (fixture,) = (fixture for fixture in ready(event) if winner in fixture[1:])
        verdict = Verdict.FIRST if fixture.first == winner else Verdict.SECOND
        event = record(event, {fixture: verdict})
    return event


def finish(event, winner=min):
    while fixtures := ready(event):
        event = record(event, {f: verdict_for(f, winner(f.first, f.second)) for f in fixtures})
    return event


def verdict_for(fixture: Fixture, winner):
    return Verdict.FIRST if fixture.first == winner else Verdict.SECOND


def places(event):
    return {placing.entrant: placing.place for placing in lay_out(event).placings}
