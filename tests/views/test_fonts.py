"""The host's fonts, which may change after matplotlib has listed them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.font_manager import findSystemFonts

DRAW = "from bot.charts.fonts import drawable; print(ascii(drawable('\\u674e', 30)[0]))"


@pytest.mark.skipif(
    not any("NotoSansCJK" in file for file in findSystemFonts()), reason="needs fonts-noto-cjk"
)
def test_a_font_installed_after_the_first_run_is_found(tmp_path):
    def drawn(**settings):
        env = os.environ | {"MPLCONFIGDIR": str(tmp_path), **settings}
        root = Path(__file__).parents[2]
        return subprocess.check_output([sys.executable, "-c", DRAW], env=env, cwd=root, text=True)

    assert drawn(MPL_IGNORE_SYSTEM_FONTS="1") == "''\n"
    assert drawn() == "'\\u674e'\n"
