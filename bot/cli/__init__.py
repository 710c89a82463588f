"""The `ladder` command. Each subcommand's module is imported only when it is needed."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

from cyclopts import App

from bot.errors import HostError, LadderError
from bot.store.engine.connection import storage_trouble
from bot.words import render

app = App(
    name="ladder",
    help="A Discord ladder with weekly Glicko-2 ratings. Its settings are in .env.",
    version=lambda: version("glicko-ladder"),
)
COMMANDS = {
    "run": "run:run",
    "demo": "demo:demo",
    "import": "transfer:import_file",
    "undo-import": "transfer:undo_import",
    "export": "transfer:export",
    "standings": "reports:standings",
    "audit": "reports:audit",
    "publish": "web:publish",
    "unpublish": "web:unpublish",
    "web": "web:web",
    "backup": "care:backup",
    "restore": "care:restore",
    "check": "care:check",
}
for name, target in COMMANDS.items():
    app.command(f"bot.cli.{target}", name=name)


def _print_any_name() -> None:
    """Windows would write a redirected stream in a code page, which lacks most characters."""
    if isinstance(sys.stdout, TextIOWrapper):
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="replace")


def main() -> None:
    _print_any_name()
    try:
        app(sys.argv[1:])
    except (HostError, LadderError) as refusal:
        sys.exit(str(refusal))
    except BrokenPipeError:  # Whoever was reading, such as `head`, has had enough.
        os._exit(1)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
    except Exception as error:
        if trouble := storage_trouble(error):
            sys.exit(render(trouble))
        raise
