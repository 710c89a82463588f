"""The bot's note of how wrong the host's clock is, for commands that never speak to Discord."""

from pydantic import BaseModel

from bot import store
from bot.store.engine.connection import Connection


class Reading(BaseModel):
    """What both clocks said at one moment."""

    discord: int
    host: int

    def corrected(self, host: int) -> int:
        """If the clock has been mended since, this errs early, which closes and hides nothing."""
        was_put_back = host < self.host
        lead = 0 if was_put_back else max(0, self.host - self.discord)
        return max(host - lead, self.discord)


def note(db: Connection, reading: Reading) -> None:
    store.guilds.remember(db, "clock", reading.model_dump_json())


def corrected(db: Connection, host: int) -> int:
    noted = store.guilds.recall(db, "clock")
    return Reading.model_validate_json(noted).corrected(host) if noted else host
