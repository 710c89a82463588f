"""What importing a file would do: who its names are, and which of its matches are new."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from zoneinfo import ZoneInfo

import numpy as np

from bot import store
from bot.errors import LadderError
from bot.files import dates, reading
from bot.files.columns import Named
from bot.files.reading import Contents, Entrant, Progress
from bot.files.tables import Table
from bot.ladder.core import ladders
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder, NoLadder
from bot.ladder.core.settings import MAX_TEAM, LadderSettings
from bot.names import counted, name_key
from bot.rating.arrays import Bools, Ints, Matches, seen_before
from bot.records.players import Player
from bot.scores import in_words
from bot.words import render


@dataclass(frozen=True, slots=True)
class Request:
    ladder: str | None = None
    columns: Named = field(default_factory=Named)
    date_order: dates.Order | None = None
    date: str | None = None
    skip_problems: bool = False
    time_zone: str | None = None
    """For a ladder that the import creates."""
    links: dict[str, Person] | None = None
    """The members whom names stand for, as previewed. Without it, known members are matched."""


@dataclass(frozen=True)
class Plan:
    ladder: Ladder | None
    """None if the import would create it."""
    name: str
    settings: LadderSettings
    contents: Contents
    entrants: list[Entrant]
    """Those of the file, with a user id where a name is linked to a member."""
    links: dict[str, Person]
    player_ids: Ints
    """For each entrant: a player's id or, for someone new, a negative number."""
    new: Ints
    """The positions in the file's matches of those to add."""
    repeats: int

    @cached_property
    def matches(self) -> Matches:
        return self.contents.matches.take(self.new)

    @cached_property
    def involved(self) -> list[int]:
        """The entrants in anything that would be added."""
        return sorted({*np.unique(self.matches.player).tolist(), *self.contents.seeds})

    @cached_property
    def guests(self) -> list[str]:
        return [self.entrants[i].name for i in self.involved if not self.entrants[i].user_id]

    @cached_property
    def unsettled(self) -> dict[str, str]:
        """By key, the names that no earlier import has given to a player."""
        written = ((self.contents.entrants[i], self.player_ids[i] < 0) for i in self.involved)
        return {
            e.key: e.name for e, new in written if not e.user_id and (new or e.key in self.links)
        }

    @property
    def linked(self) -> dict[str, str]:
        return {key: name for key, name in self.unsettled.items() if key in self.links}

    def summary(self) -> list[str]:
        played, contents = self.matches, self.contents
        people = counted(len(set(self.player_ids[self.involved].tolist())), "player")
        if contents.seeds:
            mean = sum(contents.seeds.values()) / len(contents.seeds)
            start = f"anyone else starts at {self.settings.start_rating:.0f}"
            lines = [f"Starting ratings for {people}, averaging {mean:.0f}; {start}."]
        elif len(played):
            zone = ZoneInfo(self.settings.time_zone)
            first, last = (dates.day_of(int(played.played_at[end]), zone) for end in (0, -1))
            span = f"on {first}" if first == last else f"from {first} to {last}"
            lines = [f"{counted(len(played), 'match')} between {people}, {span}."]
        else:
            lines = ["Nothing new."]
        if self.repeats:
            lines.append(f"Already recorded, and left out: {counted(self.repeats, 'row')}.")
        if contents.problems.count:
            lines.append(f"{counted(contents.problems.count, 'row')} can't be used.")
        return lines + contents.notes + ["This makes a new ladder."] * (self.ladder is None)

    def first_rows(self, count: int) -> list[str]:
        """The earliest matches or first ratings, as they were understood."""
        names = [e.name or e.key for e in self.contents.entrants]
        rows = [f"{names[i]} starts at {rating:.0f}" for i, rating in self.contents.seeds.items()]
        for index in self.new[:count].tolist():
            match = self.contents.matches.between(index, index + 1)
            sides = [" + ".join(names[p] for p in match.player[match.side == s]) for s in (0, 1)]
            day = dates.day_of(int(match.played_at[0]), ZoneInfo(self.settings.time_zone))
            rows.append(
                f"{day} {render(in_words(sides, match.result[0], self.contents.scores[index]))}"
            )
        return rows[:count]


def plan(ctx: Context, table: Table, request: Request, progress: Progress) -> Plan:
    """A long job that writes nothing."""
    with ctx.db.reading():
        try:
            ladder = ladders.unarchived(ladders.named(ctx, request.ladder))
        except NoLadder:
            ladder = None
    name = ladder.name if ladder else ladders.checked_name(request.ladder or ladders.DEFAULT_NAME)
    settings = ladder.settings if ladder else LadderSettings()
    settings = settings.changed({"time_zone": request.time_zone or settings.time_zone})
    if ladder and settings != ladder.settings:
        raise LadderError(
            f"{name} is in {ladder.settings.time_zone}; /ladder settings changes that."
        )
    zone = ZoneInfo(settings.time_zone)
    try:
        date = dates.parse_time(request.date, zone, request.date_order) if request.date else None
    except LadderError as unreadable:
        raise reading.NoDates(str(unreadable)) from None
    contents = reading.read(table, zone, request.columns, request.date_order, date, progress)

    with ctx.db.reading():
        known = store.players.of_guild(ctx.db, ctx.guild_id)
        links = exact_links(members(known)) if request.links is None else request.links
        entrants, ids, links = _identify(ctx, contents.entrants, known, links)
        played = replace(contents.matches, player=ids[contents.matches.player])
        (usable,) = _usable(ctx, contents, played, ladder).nonzero()
        erased = [player.id for player in known if player.erased]
        new = usable[_unrecorded(ctx, ladder, played.take(usable), erased)] if ladder else usable
        repeats = len(usable) - len(new) + _drop_known_seeds(ctx, ladder, contents.seeds, ids)
    if not ladder and len(new):
        settings = settings.changed({"team_size": int(np.bincount(played.take(new).side).max())})
    return Plan(ladder, name, settings, contents, entrants, links, ids, new, repeats)


def _drop_known_seeds(
    ctx: Context, ladder: Ladder | None, seeds: dict[int, float], ids: Ints
) -> int:
    held = {
        player: value
        for player, value, _ in (store.ratings.seeds(ctx.db, ladder.id) if ladder else [])
    }
    known = [entrant for entrant, value in seeds.items() if held.get(int(ids[entrant])) == value]
    for entrant in known:
        del seeds[entrant]
    return len(known)


def members(known: Iterable[Player]) -> list[Person]:
    return [Person(player.user_id, player.name) for player in known if player.user_id]


def exact_links(people: Iterable[Person]) -> dict[str, Person]:
    """Each name that exactly one of these people has."""
    bearers: defaultdict[str, dict[int, Person]] = defaultdict(dict)
    for person in people:
        bearers[name_key(person.name)][person.user_id] = person
    return {key: found.popitem()[1] for key, found in bearers.items() if len(found) == 1}


def _identify(
    ctx: Context, written: list[Entrant], known: list[Player], links: dict[str, Person]
) -> tuple[list[Entrant], Ints, dict[str, Person]]:
    by_id = {player.id: player for player in known}
    id_of = {Entrant(p.name, p.user_id).key: p.id for p in known} | store.players.aliases(
        ctx.db, ctx.guild_id
    )
    entrants, ids, used = [], list[int](), {}
    for entrant in written:
        if entrant.key not in id_of and not entrant.user_id and (member := links.get(entrant.key)):
            used[entrant.key] = member
            entrant = Entrant(member.name, member.user_id)
        ids.append(id_of.setdefault(entrant.key, -1 - len(ids)))
        player = by_id.get(ids[-1])
        entrants.append(Entrant(player.name, player.user_id) if player else entrant)
    return entrants, np.array(ids, np.int64), used


def _usable(ctx: Context, contents: Contents, played: Matches, ladder: Ladder | None) -> Bools:
    """Notes a problem for each match that reads well, but can't go on this ladder."""
    most = ladder.settings.team_size if ladder else MAX_TEAM
    seats = np.sort((played.side >> 1 << 32) + played.player + 2**31)
    twice = np.zeros(len(played), bool)
    twice[seats[1:][seats[1:] == seats[:-1]] >> 32] = True
    faults = {
        "The same player is in it twice.": twice,
        "Every match is listed from both sides, and this is the other one.": _mirrored(played),
        "Its date is in the future.": played.played_at > ctx.now + DAY,
        f"A side has more players than this ladder's team size, {most}.": (
            np.bincount(played.side).reshape(-1, 2).max(axis=1, initial=0) > most
        ),
        "It is a draw, which this ladder doesn't allow.": (
            (played.result == 0.5) & bool(ladder and not ladder.settings.allow_draws)
        ),
    }
    usable = np.ones(len(played), bool)
    for why, faulty in faults.items():
        for line in contents.lines[faulty & usable].tolist():
            contents.problems.add(line, why)
        usable &= ~faulty
    contents.problems.first.sort()
    return usable


def _mirrored(played: Matches) -> Bools:
    first, prints = played.first_seats(), _fingerprints(played)
    swapped = played.player[first] > played.player[played.side.searchsorted(played.side[first] + 1)]
    halves = np.sort(prints[swapped]), np.sort(prints[~swapped])
    mirrored: Bools = swapped & (len(played) >= 6 and np.array_equal(*halves))
    return mirrored


def _unrecorded(ctx: Context, ladder: Ladder, played: Matches, erased: list[int]) -> Bools:
    """A third meeting on one day is new if the record has only two. Void matches stay void."""
    if not len(played):
        return np.ones(0, bool)
    span = int(played.played_at[0]), int(played.played_at[-1]) + 1
    recorded = [
        store.matches.load(ctx.db, ladder.id, *span, "visible_match")[1],
        store.matches.load_as_first_recorded(ctx.db, ladder.id),
    ]
    new = _beyond(_fingerprints(played), np.concatenate([*map(_fingerprints, recorded)]))
    if erased:
        # Nothing ties an erased player to their old name, so any stranger in their seat will do.
        masked = [
            replace(m, player=np.where(np.isin(m.player, erased), 0, m.player)) for m in recorded
        ]
        strangers = replace(played, player=np.maximum(played.player, 0))
        (seated,) = (new & (_fingerprints(strangers) != _fingerprints(played))).nonzero()
        theirs = np.concatenate([*map(_fingerprints, masked)])
        new[seated] = _beyond(_fingerprints(strangers)[seated], theirs)
    return new


def _fingerprints(played: Matches) -> Ints:
    """Equal for matches with the same time, teams and result, whichever side comes first."""
    sides = np.zeros(2 * len(played), np.int64)
    np.add.at(sides, played.side, _scramble(played.player * 3 + (2 * played.scores()).astype(int)))
    both: Ints = _scramble(sides).reshape(-1, 2).sum(axis=1)
    return _scramble(both + played.played_at)


def _scramble(values: Ints) -> Ints:
    for _ in range(3):
        values = (values ^ ((values >> 29) & (2**35 - 1))) * 0x2545F4914F6CDD1D + 1
    return values


def _beyond(wanted: Ints, held: Ints) -> Bools:
    """Which of `wanted` are left once each of `held` has cancelled one equal to it."""
    held = np.sort(held)
    return seen_before(wanted) >= held.searchsorted(wanted, side="right") - held.searchsorted(
        wanted
    )
