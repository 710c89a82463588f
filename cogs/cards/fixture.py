"""The card that follows a match from challenge to result."""

from collections.abc import Iterable, Sequence

import discord
from discord import ButtonStyle, ui

from bot.ladder.fixtures import FixtureView
from bot.ladder.model import Ladder
from bot.scores import in_words
from bot.store.fixtures import Fixture, State
from bot.store.players import Player
from cogs.common import text
from cogs.common.card import AMBER, BLUE, GREEN, GREY, RED, Card, Row, button, embed, route
from cogs.common.text import GAP, UNDER, Markup, lines, md, name, names, when


def outcome(sides: Sequence[Sequence[Player]], result: float, score: str | None) -> Markup:
    return Markup(in_words([*map(names, sides)], result, score))


def reported(fixture: Fixture) -> Markup:
    assert fixture.result is not None
    return outcome([fixture.side(0), fixture.side(1)], fixture.result, fixture.score)


def versus(fixture: Fixture) -> Markup:
    return Markup(f"{names(fixture.side(0))} vs {names(fixture.side(1))}")


def awaited(fixture: Fixture) -> list[Player]:
    """Whose answer the fixture is waiting for."""
    if fixture.state is State.OFFERED:
        return [seat.player for seat in fixture.seats if not seat.agreed]
    if fixture.state is not State.REPORTED:
        return []
    settled = {seat.side for seat in fixture.seats if seat.confirmed and fixture.accepted}
    return [s.player for s in fixture.seats if not s.confirmed and s.side not in settled]


def calling(players: Iterable[Player], words: str, card: Card | None = None) -> Card:
    card = card or Card()
    card.pings = [player.user_id for player in players if player.user_id]
    card.content = f"{' '.join(f'<@{user_id}>' for user_id in card.pings)} {words}"
    return card


def fixture_card(view: FixtureView) -> Card:
    match view.fixture.state:
        case State.OFFERED:
            card = _offered(view)
        case State.ACCEPTED:
            card = _accepted(view)
        case State.REPORTED:
            card = _reported(view)
        case State.COUNTED:
            card = _counted(view)
        case _:
            card = _over(view.fixture)
    assert card.embed
    card.embed.set_footer(text=view.ladder.name)
    return card


def percentages(chance: float) -> tuple[str, str]:
    """For both sides. They add up, and neither is ever a certainty."""
    first = min(max(round(100 * chance), 1), 99)
    return f"{first}%", f"{100 - first}%"


def stakes(ladder: Ladder, rating: float, after: Sequence[float]) -> str:
    win, draw, loss = (text.change(rating, value) for value in after)
    return f"{UNDER}win {win}{f' · draw {draw}' * ladder.config.allow_draws} · loss {loss}"


def _line_up(view: FixtureView) -> str:
    assert view.odds
    chances, alone = percentages(view.odds.chance), len(view.fixture.seats) == 2
    sides = [[] if alone else [f"__Team {n} · {c} to win__"] for n, c in enumerate(chances, 1)]
    for seat in view.fixture.seats:
        assert seat.rating is not None and seat.rd is not None
        sides[seat.side].append(
            f"{name(seat.player)} {text.rating(seat.rating, seat.rd)}"
            + f" · **{chances[seat.side]}** to win" * alone
            + stakes(view.ladder, seat.rating, view.odds.after[seat.player.id])
        )
    return lines(*sides[0], None if alone else GAP, *sides[1])


def _offered(view: FixtureView) -> Card:
    fixture = view.fixture
    status = f"Waiting for {names(awaited(fixture))}.\nExpires {when(fixture.deadline)}."
    if fixture.origin == "queue":
        answers = [
            button("Ready", route("accept", fixture.id), ButtonStyle.success),
            button("Not now", route("decline", fixture.id)),
        ]
        card = Card(embed("Ready check", lines(_line_up(view), GAP, status), AMBER), [answers])
        return calling(awaited(fixture), "the queue has found you a match.", card)
    row = [
        button("Accept", route("accept", fixture.id), ButtonStyle.success),
        button("Decline", route("decline", fixture.id)),
        button("Cancel", route("cancel", fixture.id)),
    ]
    card = Card(embed("Challenge", lines(_line_up(view), GAP, status)), [row])
    return calling(awaited(fixture), "you have a challenge.", card)


def _accepted(view: FixtureView) -> Card:
    fixture = view.fixture
    we = "I" if len(fixture.seats) == 2 else "We"
    results: Row = [
        button(f"{we} won", route("result", fixture.id, 1), ButtonStyle.primary),
        button(f"{we} lost", route("result", fixture.id, 0), ButtonStyle.primary),
        *[button("Draw", route("result", fixture.id, 0.5))] * view.ladder.config.allow_draws,
    ]
    status = lines(
        "Play, then tap your result. /report takes a score.",
        f"Expires {when(fixture.deadline)}.",
    )
    rows = [results, [button("Cancel", route("cancel", fixture.id))]]
    return Card(embed("Match on", lines(_line_up(view), GAP, status), BLUE), rows)


def _reported(view: FixtureView) -> Card:
    fixture = view.fixture
    reporter = fixture.seat_of(fixture.reporter_id) or fixture.seats[0]
    fate = "counts" if fixture.accepted else "lapses"
    repeat = f"⚠️ The same result has just counted as match #{view.twin}. Is this another game?"
    body = lines(
        reported(fixture),
        GAP,
        repeat if view.twin else None,
        f"Reported by {name(reporter.player)}. Unanswered, it {fate} {when(fixture.deadline)}.",
    )
    row = [
        button("Confirm", route("confirm", fixture.id, fixture.reports), ButtonStyle.success),
        button("Dispute", route("dispute", fixture.id, fixture.reports), ButtonStyle.danger),
        button("Withdraw", route("withdraw", fixture.id, fixture.reports)),
    ]
    card = Card(embed("Result to confirm", body, AMBER), [row])
    return calling(awaited(fixture), "is this result right?", card)


def _counted(view: FixtureView) -> Card:
    fixture, match = view.fixture, view.match
    assert match
    title = f"Match #{match.number}"
    headline = outcome([fixture.side(0), fixture.side(1)], match.result, match.score)
    if match.void:
        return Card(embed(title, f"~~{headline}~~\nVoided by a moderator.", GREY))
    why = [[button("Why?", route("why", match.number))]]
    if (match.result, match.played_at) != (fixture.result, fixture.played_at):
        return Card(embed(title, f"{headline}\nCorrected by a moderator.", GREEN), why)
    played = when(match.played_at, "D")
    late = f"Played on {played}. This is its effect today, with the weeks since replayed."
    result = embed(title, lines(headline, late if fixture.late else None), GREEN)
    for seat in sorted(fixture.seats, key=lambda seat: seat.side != (match.result == 0)):
        assert seat.rating_before is not None and seat.rating is not None and seat.rd is not None
        moved = text.change(seat.rating_before, seat.rating)
        rank = f" · rank {seat.rank:,}" if seat.rank else ""
        now = f"**{text.rating(seat.rating, seat.rd)}** ({moved}){rank}"
        result.add_field(
            name=md(t"{seat.player.name}"), value=f"{seat.rating_before:.0f} → {now}", inline=False
        )
    return Card(result, why)


def _over(fixture: Fixture) -> Card:
    actor = fixture.seat_of(fixture.acted_by)
    by = f" by {name(actor.player)}" if actor else ""
    if fixture.state is State.DISPUTED:
        status = f"Disputed{by}. It counts for nothing until a moderator settles it."
        return Card(embed("Result disputed", lines(reported(fixture), GAP, status), RED))
    if fixture.origin == "queue" and not (fixture.accepted or fixture.reports):
        out = [actor.player] if actor else [s.player for s in fixture.seats if not s.agreed]
        status = "Called off, with no penalty. /queue keeps you in line."
        if fixture.state is not State.CANCELLED:
            status = f"Out of the queue, with no penalty: {names(out)}."
            status += " The others keep their place." * (len(out) < len(fixture.seats))
        return Card(embed("Ready check over", lines(versus(fixture), GAP, status), GREY))
    silent = [seat.player for seat in fixture.seats if not seat.confirmed]
    why = {
        State.EXPIRED: "Time ran out",
        State.LAPSED: f"Not confirmed in time by {names(silent)}",
        State.DISMISSED: "Dismissed by a moderator",
    }.get(fixture.state, f"{fixture.state.capitalize()}{by}")
    of_result = fixture.state in (State.WITHDRAWN, State.LAPSED, State.DISMISSED)
    title = (
        f"{'Result' if of_result else 'Match' if fixture.accepted else 'Challenge'} {fixture.state}"
    )
    subject = f"~~{reported(fixture)}~~" if of_result else versus(fixture)
    return Card(embed(title, lines(subject, GAP, f"{why}. No rating changed."), GREY))


def open_list(views: Sequence[FixtureView], user_id: int) -> Card:
    if not views:
        return Card(content="You have nothing open. Start a match with /challenge.")
    entries, options = [], []
    for view in views:
        fixture = view.fixture
        mine = any(player.user_id == user_id for player in awaited(fixture))
        status = {
            State.OFFERED: "**Yours to accept**" if mine else "Not accepted yet",
            State.ACCEPTED: "Ready to play",
            State.REPORTED: "**Yours to confirm**" if mine else "Not confirmed yet",
            State.DISPUTED: "Disputed, with the moderators",
        }[fixture.state]
        playing = fixture.state in (State.OFFERED, State.ACCEPTED)
        details = [
            status,
            None if fixture.state is State.DISPUTED else f"ends {when(fixture.deadline)}",
            md(t"{view.ladder.name}"),
            view.link and f"[open]({view.link})",
        ]
        subject = versus(fixture) if playing else reported(fixture)
        entries.append(f"{subject}{UNDER}{' · '.join(filter(None, details))}")
        label = " vs ".join(" & ".join(p.name for p in fixture.side(side)) for side in (0, 1))
        description = f"{status.strip('*')} · {view.ladder.name}"
        options.append(
            discord.SelectOption(
                label=text.clipped(label, 100), value=str(fixture.id), description=description
            )
        )
    menu: Row = [
        ui.Select(custom_id="repost", placeholder="Post a card here again", options=options[:25])
    ]
    return Card(embed("Your open matches", text.fitted(entries, 4000)), [menu])
