"""Who may use each command, button, menu and form: a module of tables for each topic.

A `{name}` in a custom id is filled by that function, from the topic's module or from scenes.py.
"""

import pkgutil
from importlib import import_module

from tests.cogs import scenes

_TOPICS = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]

COMMANDS, COMPONENTS, MENUS, FORMS = (
    {key: row for topic in _TOPICS for key, row in getattr(topic, table, {}).items()}
    for table in ("COMMANDS", "COMPONENTS", "MENUS", "FORMS")
)


def scene(name):
    [found] = {getattr(module, name) for module in (scenes, *_TOPICS) if hasattr(module, name)}
    return found
