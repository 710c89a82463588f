"""What a page is given and gives back. It is a plain function, run on the pages' own thread."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from bot.errors import LadderError
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.views import latest
from bot.records.players import Player
from bot.words import _

ID = r"{id:[1-9]\d{0,17}}"
"""In a route's path."""


class BadRequest(LadderError):
    """Any other `LadderError` means that there is no such page."""


class Body(NamedTuple):
    content: bytes
    type: str = "text/html"


@dataclass(frozen=True, slots=True)
class Visit:
    ctx: Context
    """Its players have no Discord ids and no hidden names."""
    ladder: Ladder
    base: str
    """The path of the ladder's page, with its last slash."""
    id: int
    """From the path, if it has one."""
    query: Mapping[str, str]

    def asked[M: BaseModel](self, model: type[M]) -> M:
        """The query, in which an empty value is none."""
        try:
            return model.model_validate(
                {name: value for name, value in self.query.items() if value}
            )
        except ValidationError as error:
            problem = error.errors()[0]
            name, why = ".".join(map(str, problem["loc"])), problem["msg"]
            raise BadRequest(_("“{name}” isn't valid: {why}", name=name, why=why)) from None

    def player(self, player_id: int) -> Player:
        if not (player := latest.player_on(self.ctx, self.ladder, player_id)):
            raise LadderError(_("That player isn't on this ladder."))
        return player


class Route(NamedTuple):
    path: str
    """Under the ladder's page."""
    draw: Callable[[Visit], Body]
    is_slow: Callable[[Mapping[str, str]], bool] = lambda query: False
    """Such requests take turns on a thread of their own."""
    may_be_framed: bool = False
