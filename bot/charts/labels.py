"""Names cut to fit, so that no two look the same."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from os.path import commonprefix

from bot.charts.fonts import clip, legible, text_width
from bot.words import _, render

AND = " & "


class DistinctNames[Owner]:
    def __init__(self, names: Mapping[Owner, str]) -> None:
        self.numbers = {owner: number for number, owner in enumerate(names, 1)}
        self.names = {
            owner: legible(names[owner]) or render(_("Player {number}", number=number))
            for owner, number in self.numbers.items()
        }
        self._in_order = sorted(self.names.values())
        self._owners: dict[str, Owner] = {}

    def fit(self, owner: Owner, size: int, room: float) -> str:
        name = self.names[owner]
        for label in self._forms(name, size, room):
            if self._owners.setdefault(label, owner) == owner:
                return label
        number = f" #{self.numbers[owner]}"
        return clip(name, size, room - text_width(number, size)) + number

    def _forms(self, name: str, size: int, room: float) -> Iterator[str]:
        """Best first. None if someone else has the very same name."""
        at = bisect_left(self._in_order, name)
        most_alike = self._in_order[max(at - 1, 0) : at] + self._in_order[at + 1 : at + 2]
        if name in most_alike:
            return
        if text_width(name, size) <= room:
            yield name
            return
        team = _every_member(name, size, room)
        if team and all(team != _every_member(other, size, room) for other in most_alike):
            yield team
        shared = max((len(commonprefix([name, other])) for other in most_alike), default=0)  # noqa: RUF071
        start = clip(name, size, room)
        if len(start) - 1 > shared:
            yield start
        else:
            yield _with_difference(name, shared, size, room)


def _every_member(name: str, size: int, room: float) -> str | None:
    """A team's name with its longest members cut, if that leaves enough of each."""
    members = name.split(AND)
    if len(members) == 1:
        return None
    for letters in range(min(max(map(len, members)), 24), 2, -1):
        cut = [m if len(m) <= letters + 1 else m[:letters].rstrip() + "…" for m in members]
        for label in (AND.join(cut), "&".join(cut)):
            if text_width(label, size) <= room:
                return label
    return None


def _with_difference(name: str, shared: int, size: int, room: float) -> str:
    """The start of a name, then the place where it first differs from the one most like it."""
    differs = min(shared, len(name) - 1)
    word = name.rfind(" ", 0, differs) + 1
    if text_width(name[word : differs + 2], size) > room / 2:
        word = differs
    ending = clip(name[word:], size, room * 0.62)
    start = clip(name, size, room - text_width(ending, size))
    return start + ending
