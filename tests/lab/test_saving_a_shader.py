"""In a real window, on a copy of the shaders."""

import queue
import shutil
import subprocess
import threading
import time

import numpy as np
from PIL import ImageGrab

from tests.lab.test_viewer import BANNER
from tests.running import ROOT, command, environment

PATIENCE = 400  # seconds, for a first start that compiles every kernel
LAST_LINE = "    if (SHOWN_TERM != 0)"


def test_the_picture_follows_each_good_save_and_outlives_a_bad_one(display, tmp_path):
    shaders = shutil.copytree(ROOT / "shaders", tmp_path / "shaders")
    words = command(
        "view", BANNER, "--time", "0", "--ticks", "999999", "--size", "640x360", "--quality", "low"
    )
    env, told = environment(DISPLAY=display, AFTERIMAGE_SHADERS=str(shaders)), queue.Queue()

    def save_by_rename(file, text):
        (shaders / "new.tmp").write_text(text, encoding="utf-8-sig", newline="\r\n")
        (shaders / "new.tmp").replace(file)

    def wait_for(colour, least):
        """Until that many pixels are near that colour."""
        deadline = time.monotonic() + PATIENCE
        while (
            np.abs(np.asarray(ImageGrab.grab(xdisplay=display), int) - colour).max(axis=2) < 30
        ).sum() < least:
            assert time.monotonic() < deadline and process.poll() is None
            time.sleep(0.1)

    with subprocess.Popen(words, cwd=ROOT, env=env, stderr=subprocess.PIPE, text=True) as process:
        try:
            threading.Thread(target=lambda: [*map(told.put, process.stderr)], daemon=True).start()
            wait_for((38, 43, 54), 100_000)  # the stage
            wait_for((255, 184, 82), 10)  # the panel, so the game is under way
            surface, material = shaders / "surface_low.frag", shaders / "lib" / "material.glsl"
            good = material.read_text()
            save_by_rename(material, f"{good}uniform vec4 mine = vec4(0, 1, 0, 1);\n")
            save_by_rename(
                surface, surface.read_text().replace(LAST_LINE, f"display_out = mine;\n{LAST_LINE}")
            )
            wait_for((0, 255, 0), 5000)

            save_by_rename(material, f"{good}uniform vec4 mine = purple;\n")
            while "purple" not in (message := told.get(timeout=60)):
                assert message == "Shaders reloaded.\n"
            assert message.startswith(f"{material}, line {len(good.splitlines()) + 1}: ")
            wait_for((209, 41, 33), 5)  # the cross beside the error
            wait_for((0, 255, 0), 5000)

            save_by_rename(material, f"{good}uniform vec4 mine = vec4(1, 0, 1, 1);\n")
            wait_for((255, 0, 255), 5000)
        finally:
            process.kill()
