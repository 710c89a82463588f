"""The card that follows a match from challenge to result."""

from collections.abc import Iterable, Sequence

import discord
from discord import ButtonStyle, ui

from bot.ladder.core.ladders import Ladder
from bot.ladder.play.games import GameView
from bot.records.games import Game, State
from bot.records.players import Player
from bot.scores import in_words
from cogs.common import text
from cogs.common.card import AMBER, BLUE, GREEN, GREY, RED, Card, Row, button, embed, route
from cogs.common.text import GAP, UNDER, Markup, lines, md, name, names, when


def outcome(sides: Sequence[Sequence[Player]], result: float, score: str | None) -> Markup:
    return md(in_words([*map(names, sides)], result, score))


def reported(game: Game) -> Markup:
    assert game.result is not None
    return outcome([game.side(0), game.side(1)], game.result, game.score)


def versus(game: Game) -> Markup:
    return Markup(f"{names(game.side(0))} vs {names(game.side(1))}")


def awaited(game: Game) -> list[Player]:
    """Whose answer the game is waiting for."""
    if game.state is State.OFFERED:
        return [seat.player for seat in game.seats if not seat.agreed]
    if game.state is not State.REPORTED:
        return []
    settled = {seat.side for seat in game.seats if seat.confirmed and game.accepted}
    return [s.player for s in game.seats if not s.confirmed and s.side not in settled]


def calling(players: Iterable[Player], words: str, card: Card | None = None) -> Card:
    card = card or Card()
    card.pings = [player.user_id for player in players if player.user_id]
    card.content = f"{' '.join(f'<@{user_id}>' for user_id in card.pings)} {words}"
    return card


def game_card(view: GameView) -> Card:
    match view.game.state:
        case State.OFFERED:
            card = _offered(view)
        case State.ACCEPTED:
            card = _accepted(view)
        case State.REPORTED:
            card = _reported(view)
        case State.COUNTED:
            card = _counted(view)
        case _:
            card = _over(view.game)
    assert card.embed
    card.embed.set_footer(text=view.ladder.name)
    return card


def percentages(chance: float) -> tuple[str, str]:
    """For both sides. They add up, and neither is ever a certainty."""
    first = min(max(round(100 * chance), 1), 99)
    return f"{first}%", f"{100 - first}%"


def stakes(ladder: Ladder, rating: float, after: Sequence[float]) -> str:
    win, draw, loss = (text.change(rating, value) for value in after)
    return f"{UNDER}win {win}{f' · draw {draw}' * ladder.settings.allow_draws} · loss {loss}"


def _line_up(view: GameView) -> str:
    assert view.odds
    chances, alone = percentages(view.odds.chance), len(view.game.seats) == 2
    sides = [[] if alone else [f"__Team {n} · {c} to win__"] for n, c in enumerate(chances, 1)]
    for seat in view.game.seats:
        assert seat.rating is not None and seat.rd is not None
        sides[seat.side].append(
            f"{name(seat.player)} {text.rating(seat.rating, seat.rd)}"
            + f" · **{chances[seat.side]}** to win" * alone
            + stakes(view.ladder, seat.rating, view.odds.after[seat.player.id])
        )
    return lines(*sides[0], None if alone else GAP, *sides[1])


def _offered(view: GameView) -> Card:
    game = view.game
    status = f"Waiting for {names(awaited(game))}.\nExpires {when(game.deadline)}."
    if game.origin == "queue":
        answers = [
            button("Ready", route("accept", game.id), ButtonStyle.success),
            button("Not now", route("decline", game.id)),
        ]
        card = Card(embed("Ready check", lines(_line_up(view), GAP, status), AMBER), [answers])
        return calling(awaited(game), "the queue has found you a match.", card)
    row = [
        button("Accept", route("accept", game.id), ButtonStyle.success),
        button("Decline", route("decline", game.id)),
        button("Cancel", route("cancel", game.id)),
    ]
    card = Card(embed("Challenge", lines(_line_up(view), GAP, status)), [row])
    return calling(awaited(game), "you have a challenge.", card)


def _accepted(view: GameView) -> Card:
    game = view.game
    we = "I" if len(game.seats) == 2 else "We"
    results: Row = [
        button(f"{we} won", route("result", game.id, 1), ButtonStyle.primary),
        button(f"{we} lost", route("result", game.id, 0), ButtonStyle.primary),
        *[button("Draw", route("result", game.id, 0.5))] * view.ladder.settings.allow_draws,
    ]
    status = lines(
        "Play, then tap your result. /report takes a score.",
        f"Expires {when(game.deadline)}.",
    )
    rows = [results, [button("Cancel", route("cancel", game.id))]]
    return Card(embed("Match on", lines(_line_up(view), GAP, status), BLUE), rows)


def _reported(view: GameView) -> Card:
    game = view.game
    reporter = game.seat_of(game.reporter_id) or game.seats[0]
    fate = "counts" if game.accepted else "lapses"
    repeat = f"⚠️ The same result has just counted as match #{view.twin}. Is this another game?"
    body = lines(
        reported(game),
        GAP,
        repeat if view.twin else None,
        f"Reported by {name(reporter.player)}. Unanswered, it {fate} {when(game.deadline)}.",
    )
    row = [
        button("Confirm", route("confirm", game.id, game.reports), ButtonStyle.success),
        button("Dispute", route("dispute", game.id, game.reports), ButtonStyle.danger),
        button("Withdraw", route("withdraw", game.id, game.reports)),
    ]
    card = Card(embed("Result to confirm", body, AMBER), [row])
    return calling(awaited(game), "is this result right?", card)


def _counted(view: GameView) -> Card:
    game, match = view.game, view.match
    assert match
    title = f"Match #{match.number}"
    headline = outcome([game.side(0), game.side(1)], match.result, match.score)
    if match.void:
        return Card(embed(title, f"~~{headline}~~\nVoided by a moderator.", GREY))
    why = [[button("Why?", route("why", match.number))]]
    if (match.result, match.played_at) != (game.result, game.played_at):
        return Card(embed(title, f"{headline}\nCorrected by a moderator.", GREEN), why)
    played = when(match.played_at, "D")
    late = f"Played on {played}. This is its effect today, with the weeks since replayed."
    result = embed(title, lines(headline, late if game.late else None), GREEN)
    for seat in sorted(game.seats, key=lambda seat: seat.side != (match.result == 0)):
        assert seat.rating_before is not None and seat.rating is not None and seat.rd is not None
        moved = text.change(seat.rating_before, seat.rating)
        rank = f" · rank {seat.rank:,}" if seat.rank else ""
        now = f"**{text.rating(seat.rating, seat.rd)}** ({moved}){rank}"
        result.add_field(
            name=md(t"{seat.player.name}"), value=f"{seat.rating_before:.0f} → {now}", inline=False
        )
    return Card(result, why)


def _over(game: Game) -> Card:
    actor = game.seat_of(game.acted_by)
    by = f" by {name(actor.player)}" if actor else ""
    if game.state is State.DISPUTED:
        status = f"Disputed{by}. It counts for nothing until a moderator settles it."
        return Card(embed("Result disputed", lines(reported(game), GAP, status), RED))
    if game.origin == "queue" and not (game.accepted or game.reports):
        out = [actor.player] if actor else [s.player for s in game.seats if not s.agreed]
        status = "Called off, with no penalty. /queue keeps you in line."
        if game.state is not State.CANCELLED:
            status = f"Out of the queue, with no penalty: {names(out)}."
            status += " The others keep their place." * (len(out) < len(game.seats))
        return Card(embed("Ready check over", lines(versus(game), GAP, status), GREY))
    silent = [seat.player for seat in game.seats if not seat.confirmed]
    why = {
        State.EXPIRED: "Time ran out",
        State.LAPSED: f"Not confirmed in time by {names(silent)}",
        State.DISMISSED: "Dismissed by a moderator",
    }.get(game.state, f"{game.state.capitalize()}{by}")
    of_result = game.state in (State.WITHDRAWN, State.LAPSED, State.DISMISSED)
    title = f"{'Result' if of_result else 'Match' if game.accepted else 'Challenge'} {game.state}"
    subject = f"~~{reported(game)}~~" if of_result else versus(game)
    return Card(embed(title, lines(subject, GAP, f"{why}. No rating changed."), GREY))


def open_list(views: Sequence[GameView], user_id: int) -> Card:
    if not views:
        return Card(content="You have nothing open. Start a match with /challenge.")
    entries, options = [], []
    for view in views:
        game = view.game
        mine = any(player.user_id == user_id for player in awaited(game))
        status = {
            State.OFFERED: "**Yours to accept**" if mine else "Not accepted yet",
            State.ACCEPTED: "Ready to play",
            State.REPORTED: "**Yours to confirm**" if mine else "Not confirmed yet",
            State.DISPUTED: "Disputed, with the moderators",
        }[game.state]
        playing = game.state in (State.OFFERED, State.ACCEPTED)
        details = [
            status,
            None if game.state is State.DISPUTED else f"ends {when(game.deadline)}",
            md(t"{view.ladder.name}"),
            view.link and f"[open]({view.link})",
        ]
        subject = versus(game) if playing else reported(game)
        entries.append(f"{subject}{UNDER}{' · '.join(filter(None, details))}")
        label = " vs ".join(" & ".join(p.name for p in game.side(side)) for side in (0, 1))
        description = f"{status.strip('*')} · {view.ladder.name}"
        options.append(
            discord.SelectOption(
                label=text.clipped(label, 100), value=str(game.id), description=description
            )
        )
    menu: Row = [
        ui.Select(custom_id="repost", placeholder="Post a card here again", options=options[:25])
    ]
    return Card(embed("Your open matches", text.fitted(entries, 4000)), [menu])
