"""Subcommands that print what a ladder holds."""

import sys
from json import dump

from rich.cells import cell_len

from bot.cli.session import Flag, GuildId, LadderName, reading_ladder
from bot.files.dates import parse_time
from bot.ladder import boards


def standings(
    *, guild: GuildId = None, ladder: LadderName = None, at: str | None = None, json: Flag = False
) -> None:
    """Print the board.

    Args:
        at: As it stood at this ISO time, rather than now.
        json: Print every player as JSON, with numbers unrounded.
    """
    with reading_ladder(guild, ladder) as (act, chosen):
        moment = parse_time(at, chosen.calendar.zone) if at else chosen.closes_at - 1
        rows = boards.standings(act, chosen, moment)
    if json:
        fields = "rank", "rating", "rd", "volatility", "games", "provisional"
        records = [{"name": r.player.name} | {f: getattr(r, f) for f in fields} for r in rows]
        dump(records, sys.stdout, indent=2)
        print()
        return
    width = max([6, *(cell_len(row.player.name) for row in rows)])
    print(f" Rank  {'Player':{width}}  Score  Rating   RD   Won  Lost  Drew")
    for row in rows:
        name = row.player.name + " " * (width - cell_len(row.player.name))
        rating = f"{row.rating:6.0f}{'?' if row.provisional else ' '}"
        record = f"{row.wins:5} {row.losses:5} {row.draws:5}"
        print(f"{row.rank or '-':>5}  {name}  {row.score:5.0f}  {rating} {row.rd:3.0f} {record}")
