"""What moderators and organisers see."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.ladder.core.context import Move
from bot.ladder.core.log import Change, LogPage
from bot.ladder.play.farming import Suspicion
from bot.ladder.play.games import GameView
from bot.ladder.staff.previews import Preview
from bot.names import counted
from cogs.cards.game import reported
from cogs.common import text
from cogs.common.card import AMBER, GREEN, RED, Card, button, embed, pager, route, with_sections
from cogs.common.text import GAP, clipped, escape, lines, md, name, when


def move_line(move: Move) -> str:
    if move.before is None:
        return f"{name(move.player)} enters at {move.after:.0f}"
    if move.after is None:
        return f"{name(move.player)} {move.before:.0f} → unrated"
    change = text.change(move.before, move.after)
    return f"{name(move.player)} {move.before:.0f} → {move.after:.0f} ({change})"


def add_moves(to: Embed, title: str, moves: Sequence[Move]) -> Embed:
    return with_sections(to, *{title: text.fitted(map(move_line, moves[:8]), 1024)}.items())


def change_card(change: Change) -> Card:
    body = md(t"{clipped(change.what, 1500)}.")
    return Card(add_moves(embed("Done", body, GREEN), "Moved most", change.moves))


def preview_card(preview: Preview, yes: str, draft_id: int) -> Card:
    body = text.fitted(map(escape, preview.details), 3000)
    asking = embed(clipped(escape(preview.question), 256), body, AMBER, "Nothing has changed yet.")
    row = [
        button("Yes, do it", route(yes, draft_id), ButtonStyle.danger),
        button("Cancel", route("discard", draft_id)),
    ]
    return Card(add_moves(asking, "Would move most", preview.moves), [row])


def case_card(case: GameView | Suspicion) -> Card:
    return _suspicion(case) if isinstance(case, Suspicion) else _dispute(case)


def _dispute(view: GameView) -> Card:
    game = view.game
    reporter, objector = (game.seat_of(who) for who in (game.reporter_id, game.acted_by))
    body = lines(
        reported(game),
        GAP,
        f"Reported by {name(reporter.player)} {when(game.played_at or 0)}." if reporter else None,
        f"Disputed by {name(objector.player)}." if objector else None,
        view.link and f"[Go to the card]({view.link})",
    )
    teams = (clipped(" & ".join(p.name for p in game.side(side)), 40) for side in (0, 1))
    wins = [
        button(f"{team} won", route("settle", game.id, 1 - side), ButtonStyle.primary)
        for side, team in enumerate(teams)
    ]
    others = [
        *[button("Draw", route("settle", game.id, 0.5))] * view.ladder.settings.allow_draws,
        button("Dismiss", route("dismiss", game.id)),
    ]
    return Card(embed("Dispute", body, RED, view.ladder.name), [wins, others])


def _suspicion(case: Suspicion) -> Card:
    wins = sum(match.result_for(case.winner.id) == 1 for match in case.matches)
    minutes = (case.matches[0].played_at - case.matches[-1].played_at) // 60 + 1
    span = counted(minutes, "minute") if minutes < 120 else counted(minutes // 60, "hour")
    body = (
        f"{name(case.winner)} won {wins} of {counted(len(case.matches), 'match')} against"
        f" {name(case.loser)} in {span}, starting {when(case.matches[-1].played_at)}."
        " That may be honest practice, or it may be farming."
    )
    review = button("Review and void", route("review", case.notice.ladder_id, case.notice.id))
    return Card(embed("A one-sided run", body, AMBER), [[review]])


def log_card(page: LogPage) -> Card:
    entries = (
        lines(
            f"{when(entry.at, 'f')} · {name(actor) if actor else 'the host'}",
            escape(clipped(entry.what, 220)),
            entry.reason and md(t"Reason: {clipped(entry.reason, 200)}"),
        )
        for entry, actor in page.entries
    )
    log = embed("Log", footer=f"Page {page.page:,} of {page.pages:,}")
    log.description = text.fitted((f"{entry}\n{GAP}" for entry in entries), 4096) or "Nothing yet."
    return Card(log, [pager("log", page.page, page.pages, ("Newer", "Older"))])
