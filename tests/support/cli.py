"""Running the `ladder` command in the test's own process."""

import json
import sys
from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

from bot.cli import main


class Refused(Exception):
    pass


def ladder(*arguments):
    """What it printed. Raises `Refused` with the message if it failed."""
    out = TextIOWrapper(BytesIO(), "utf-8", write_through=True)
    with patch.object(sys, "argv", ["ladder", *map(str, arguments)]), redirect_stdout(out):
        try:
            main()
        except SystemExit as ending:
            if ending.code:
                raise Refused(ending.code) from None
    return out.buffer.getvalue().decode()


def load(content, *options, guild=1):
    file = Path("results")
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return ladder("import", file, "--guild", guild, *options)


def standings(*options):
    return json.loads(ladder("standings", "--json", *options))
