"""A ladder's matches, standings or weekly history, as a file."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import TextIOWrapper
from typing import BinaryIO, Literal

from bot.files.dates import iso
from bot.files.writing import Format, write
from bot.ladder import boards, organising, rerating
from bot.ladder.act import Act
from bot.ladder.config import AFFECT_RATINGS, Config
from bot.ladder.model import Ladder
from bot.store import matches, players, ratings
from bot.store.players import Player

type What = Literal["matches", "standings", "history"]
type Rows = Iterator[Sequence[object]]
"""The header comes first."""


def export(act: Act, ladder: Ladder, what: What, form: Format, out: BinaryIO) -> None:
    rows = {"matches": _matches, "standings": _standings, "history": _history}[what](act, ladder)
    text = TextIOWrapper(out, "utf-8", newline="")
    write(text, form, [str(name) for name in next(rows)], rows)
    text.detach().flush()


def left_behind(act: Act, ladder: Ladder) -> str | None:
    """What a file of matches can't carry, and these ratings depend on."""
    parts = {
        "rating settings": AFFECT_RATINGS & organising.differences(Config(), ladder.config).keys(),
        "seasons": ladder.timeline.seasons,
        "imported starting ratings": ratings.seeds(act.db, ladder.id),
    }
    if missing := " or ".join(name for name, present in parts.items() if present):
        return f"A file of matches doesn't carry this ladder's {missing}. A backup does."
    return None


def _account(player: Player) -> str:
    """As a mention, which no spreadsheet takes for a number and rounds."""
    return f"<@{player.user_id}>" if player.user_id else ""


def _cells(act: Act) -> dict[int, tuple[str, str]]:
    return {p.id: (p.name, _account(p)) for p in players.of_guild(act.db, act.guild_id)}


def _matches(act: Act, ladder: Ladder) -> Rows:
    size, cells = matches.largest_side(act.db, ladder.id), _cells(act) | {0: ("", "")}
    seats = [f"player_{side}{seat + 1 if seat else ''}" for side in "ab" for seat in range(size)]
    yield "number", "played_at", *seats, "result", "score", *(f"{seat}_id" for seat in seats)
    for match in matches.of_ladder(act.db, ladder.id):
        seated = [cells[p] for side in match.sides for p in (*side, *[0] * (size - len(side)))]
        names, accounts = zip(*seated, strict=True)
        result = match.result if match.result == 0.5 else int(match.result)
        yield match.number, iso(match.played_at), *names, result, match.score, *accounts


def _standings(act: Act, ladder: Ladder) -> Rows:
    figures = "rating", "rd", "volatility", "games", "wins", "losses", "draws", "provisional"
    yield "rank", "name", "discord_id", *figures
    for row in boards.standings(act, ladder, ladder.closes_at - 1):
        yield row.rank, row.player.name, _account(row.player), *(getattr(row, f) for f in figures)


def _history(act: Act, ladder: Ladder) -> Rows:
    """A row for each week in which a player played."""
    figures = ["rating", "rd", "volatility", "wins", "losses", "draws"]
    yield "week_of", "name", "discord_id", *figures
    cells, entries = _cells(act), rerating.replay(act, ladder, ladder.period).entries
    week_of = cache(lambda period: iso(ladder.calendar.start(period)))
    for entry in entries[["player", "period", *figures]]:
        player, period, *values = entry.item()
        if any(values[3:]):
            yield week_of(period), *cells[player], *values
