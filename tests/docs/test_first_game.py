"""Runs the very text of `docs/first-game.md`."""

import math
import re
import runpy
import sys

import numpy as np
import pytest
from PIL import Image

from game.shell import games
from tests.running import ROOT, json_lines

(SOURCE,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "first-game.md").read_text(), re.DOTALL)


@pytest.fixture
def lamps(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lamps.py").write_text(SOURCE)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["lamps.py", *line.split()])
        with pytest.raises(SystemExit) as stop:
            runpy.run_path("lamps.py", run_name="__main__")
        return stop.value.code, *capfd.readouterr()

    yield run
    del games.GAMES["Lamps"], games.GUESTS["Lamps"]


def test_who_stands_still_is_caught(lamps):
    assert len([line for line in SOURCE.splitlines() if line]) <= 60
    status, output, _ = lamps("--seed 1 --headless --ticks 600 --trace -")
    last = json_lines(output)[-1]
    assert status == 0
    assert last["tick"] == pytest.approx((math.hypot(3, 4) - 0.6) / 2.0 * 60, abs=1)
    assert last["lamps"]


def test_keys_gather_a_lamp_and_the_run_replays(lamps, tmp_path):
    first = json_lines(lamps("--seed 1 --headless --ticks 0 --trace -")[1])[-1]
    x, y = min(first["lamps"], key=lambda lamp: lamp[1])
    down, across = round(-y / 3.5 * 60), round(abs(x) / 3.5 * 60)
    side = "d" if x > 0 else "a"
    (tmp_path / "keys").write_text(f"0 down s\n{down} up s\n{down} down {side}\n{down + across} up {side}\n")
    last = json_lines(lamps("--seed 1 --headless --input keys --trace - --record a.rec")[1])[-1]
    assert [x, y] not in last["lamps"]
    assert last["you"][:2] == pytest.approx((x, y), abs=0.1)
    assert lamps("replay a.rec --verify") == (0, "", f"a.rec: all {last['tick']} ticks match.\n")


def test_it_draws_a_red_rug(lamps):
    assert lamps("--headless --ticks 5 --quality low --size 320x180 --screenshot a.png")[0] == 0
    red, green, blue = np.asarray(Image.open("a.png"))[70:150, 110:210].mean(axis=(0, 1))
    assert red > 1.3 * max(green, blue) > 20


def test_a_mistake_is_one_message(lamps):
    status, _, errors = lamps("--headless")
    assert (status, errors.count("\n")) == (2, 1)
