"""Whom the names in a file stand for."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from bot import store
from bot.files.contents import Entrant
from bot.ladder.core.context import Context, Person
from bot.names import name_key
from bot.rating.arrays import Ints
from bot.records.players import Player


def members(known: Iterable[Player]) -> list[Person]:
    return [Person(player.user_id, player.name) for player in known if player.user_id]


def exact_links(people: Iterable[Person]) -> dict[str, Person]:
    """Each name that exactly one of these people has."""
    bearers: defaultdict[str, dict[int, Person]] = defaultdict(dict)
    for person in people:
        bearers[name_key(person.name)][person.user_id] = person
    return {key: found.popitem()[1] for key, found in bearers.items() if len(found) == 1}


def identify(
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
