"""Imported matches that turn out to repeat ones played in Discord, once their names are merged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.transfer import lookalikes, recorded
from bot.ladder.transfer.lookalikes import Sighting
from bot.records.matches import Match
from bot.words import _

type Teams = frozenset[frozenset[int]]


def _teams(match: Match) -> Teams:
    return frozenset(map(frozenset, match.sides))


def find(ctx: Context, targets: dict[int, int]) -> dict[int, int]:
    """If these players were merged into those: the id of each repeat, and of its original."""
    return dict(pair for ladder in ladders.every(ctx) for pair in _pairs(ctx, ladder, targets))


def to_void(ctx: Context, source_id: int, target_id: int) -> dict[int, int]:
    """Refuses over an open report: voiding its repeat could lose the game, and keeping it could
    count it twice.
    """
    repeats = find(ctx, {source_id: target_id})
    undecided = [repeat for repeat, original in repeats.items() if original < recorded.NEW]
    if undecided:
        raise LadderError(
            _(
                "Imported match #{number} looks like a report that awaits confirmation, so it could"
                " count twice. Try again once that is answered, or settle it with /mod matches.",
                number=min(m.number for m in store.matches.by_ids(ctx.db, undecided).values()),
            )
        )
    return repeats


def _pairs(ctx: Context, ladder: Ladder, targets: dict[int, int]) -> Iterator[tuple[int, int]]:
    merging = {*targets, *targets.values()}
    theirs = {
        match.id: match
        for player in merging
        for match in store.matches.of_player(ctx.db, ladder.id, player)
    }
    imported = store.imports.imported_among(ctx.db, theirs)
    taken = set(store.merges.repeats_among(ctx.db, theirs.keys() - imported).values())
    theirs |= {m.id: m for m in recorded.unconfirmed(ctx, ladder) if merging & {*m.players}}
    # By who plays after the merge, and then by who did before it.
    meetings = defaultdict[Teams, dict[Teams, list[Match]]](lambda: defaultdict(list))
    for match in sorted(theirs.values()):
        merged = match._replace(sides=[[targets.get(p, p) for p in side] for side in match.sides])
        if not merged.has_someone_twice:
            meetings[_teams(merged)][_teams(match)].append(merged)

    zone = ZoneInfo(ladder.settings.time_zone)
    for spellings in meetings.values():
        for teams, alike in spellings.items():
            # Matches that had the same players all along were told apart when they were recorded.
            played = [
                Sighting.of(match, zone, from_a_file=False)
                for others in spellings.keys() - {teams}
                for match in spellings[others]
                if match.id not in imported and match.id not in taken
            ]
            if played:
                rows = [Sighting.of(m, zone, from_a_file=True) for m in alike if m.id in imported]
                for repeat, original in lookalikes.pairs(rows, played):
                    taken.add(original)
                    yield repeat, original


def parted(ctx: Context, changes: Sequence[tuple[Match, Match]]) -> list[Match]:
    """The void repeats that these changes give other players than their originals, as changed."""
    changed = {new.id: new for _old, new in changes}
    repeats = store.merges.repeats_among(ctx.db, changed)
    after = store.matches.by_ids(ctx.db, [*repeats, *repeats.values()]) | changed
    return [after[one] for one in repeats if _teams(after[one]) != _teams(after[repeats[one]])]
