"""Subcommands that print what a ladder holds."""

from json import dumps
from pathlib import Path
from textwrap import fill, indent

from rich.cells import cell_len

from bot.cli.session import Flag, GuildId, LadderName, check_not_the_database, reading_ladder
from bot.files.dates import parse_time
from bot.ladder.transfer.exporting import StandingRow
from bot.ladder.views import audit as auditing
from bot.ladder.views import boards
from bot.ladder.views.verdicts import QUESTIONS
from bot.rating.checks import COIN
from bot.words import render

JSON_FIELDS = "name", "rank", "rating", "rd", "volatility", "games", "provisional"


def standings(
    *, guild: GuildId = None, ladder: LadderName = None, at: str | None = None, json: Flag = False
) -> None:
    """Print the board.

    Args:
        at: As it stood at this ISO time, rather than now.
        json: Print every player as JSON, with numbers unrounded.
    """
    with reading_ladder(guild, ladder) as (ctx, chosen):
        moment = parse_time(at, chosen.calendar.zone) if at else chosen.closes_at - 1
        rows = boards.standings(ctx, chosen, moment)
    if json:
        records = (StandingRow.of(row)._asdict() for row in rows)
        _print_json([{field: record[field] for field in JSON_FIELDS} for record in records])
        return
    width = max([6, *(cell_len(row.player.name) for row in rows)])
    print(f" Rank  {'Player':{width}}  Score  Rating     RD   Won  Lost  Drew")
    for row in rows:
        name = row.player.name + " " * (width - cell_len(row.player.name))
        rating = f"{row.rating:6.0f}{'?' if row.provisional else ' '}"
        record = f"{row.wins:5} {row.losses:5} {row.draws:5}"
        figures = f"{row.score:5.0f}  {rating} {row.shown_rd:5.1f} {record}"
        why = f"  score capped; new opponents needed: {row.to_meet}" if row.held_back else ""
        print(f"{row.rank or '-':>5}  {name}  {figures}{why}")


def audit(
    *,
    guild: GuildId = None,
    ladder: LadderName = None,
    json: Flag = False,
    picture: Path | None = None,
) -> None:
    """Check the ratings and odds against the ladder's own history.

    Args:
        json: Print the findings as JSON.
        picture: Also draw them, into this PNG file.
    """
    with reading_ladder(guild, ladder) as (ctx, chosen):
        found = auditing.audit(ctx, chosen)
    if picture:
        from bot.charts.audit import draw_scorecard  # Slow to import.

        check_not_the_database(picture)
        picture.write_bytes(draw_scorecard(found.scorecard))
    if json:
        _print_json(_audit_record(found))
        return
    for topic, verdict in found.verdicts.items():
        answer = f"{render(verdict.text)} ({render(verdict.sample_size)})"
        print(render(QUESTIONS[topic]), indent(fill(answer, 78), "  "), sep="\n")


def _audit_record(found: auditing.Audit) -> dict[str, object]:
    card, better = found.scorecard, found.better
    losses = {"log_loss": card.log_loss, "elo_log_loss": card.elo_log_loss, "coin_log_loss": COIN}
    return {
        "matches": found.matches,
        **(losses if found.matches else dict.fromkeys(losses)),
        "verdicts": {
            topic: verdict._asdict() | {"text": render(verdict.text)}
            for topic, verdict in found.verdicts.items()
        },
        "recommended": better and {"start_rd": better.rd, "start_volatility": better.volatility},
    }


def _print_json(value: object) -> None:
    print(dumps(value, indent=2))
