"""Setting up, the settings card and the doctor."""

from tests.cogs.audiences.who import ORGANISERS, OWNING_ORGANISER
from tests.support.components import arguments

COMMANDS = {"ladder setup": ORGANISERS, "ladder doctor": ORGANISERS}
COMPONENTS = {
    "set-up": ORGANISERS,
    "set-up-preset:{set_up_draft}": OWNING_ORGANISER,
    "set-up-channel:{set_up_draft}": OWNING_ORGANISER,
    "set-up-zone:{set_up_draft}": OWNING_ORGANISER,
    "set-up-typed-zone:{set_up_draft}": OWNING_ORGANISER,
    "set-up-language:{set_up_draft}": OWNING_ORGANISER,
    "set-up-board:{set_up_draft}:1": OWNING_ORGANISER,
    "set-up-tiers:{set_up_draft}:1": OWNING_ORGANISER,
    "set-up-start:{set_up_draft}": OWNING_ORGANISER,
    "set-up-agreed:{set_up_draft}": OWNING_ORGANISER,
    "set-up-rest:{set_up_draft}": OWNING_ORGANISER,
    "settings-section:{ladder}": ORGANISERS,
    "settings-switch:{ladder}:reminders:1": ORGANISERS,
    "settings-pick:{ladder}:player_role": ORGANISERS,
    "settings-clear:{ladder}:player_role": ORGANISERS,
    "settings-edit:{ladder}:queue": ORGANISERS,
    "settings-typed:{ladder}:queue": ORGANISERS,
}
MENUS = {
    "set-up-preset": "club",
    "set-up-channel": "1",
    "set-up-zone": "Europe/Berlin",
    "set-up-language": "fr",
    "settings-section": "queue",
    "settings-pick": "{tier_role}",
}
FORMS = {"set-up-typed-zone": {"time_zone": "Lisbon"}, "settings-typed": {"queue_minutes": "90"}}


async def set_up_draft(world):
    card = await world.run(world.boss, "ladder setup")
    await world.click(world.boss, card, "Live board: off")
    return arguments(card, "Preview")
