"""Publishing."""

from tests.cogs.audiences.who import ANYONE, ORGANISERS

COMMANDS = {"ladder publish": ORGANISERS, "ladder unpublish": ORGANISERS}
COMPONENTS = {"hide-name:1": ANYONE}
