"""The host's fonts, and what writing in them loads."""

import subprocess
import sys
from pathlib import Path

import pytest

from bot.charts import fonts


def test_an_unreadable_font_is_passed_over(tmp_path, monkeypatch):
    (broken := tmp_path / "NotoSansBroken-Regular.ttf").write_text("not a font")
    monkeypatch.setattr(fonts, "_fallbacks", lambda: [broken])
    assert fonts.legible("Ann \U0010fff0") == "Ann"


@pytest.mark.parametrize(("name", "is_loaded"), [("Zoë ★ Дима 😀 🔥", False), ("مرحبا", True)])
def test_only_letters_that_join_need_matplotlib(name, is_loaded):
    code = (
        "import sys; from bot.charts import audit, canvas, fonts, ranks, ratings, small;"
        "import bot.charts.brackets.drawing;"
        f"width = canvas.Canvas(9, 9).text(0, 0, fonts.legible({name!a}), 20);"
        "print(width > 20, 'matplotlib' in sys.modules)"
    )
    root = Path(__file__).parents[2]
    said = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert said == f"True {is_loaded}\n"
