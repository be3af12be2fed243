import json

import numpy as np
import soundfile

from game.shell.cli import main
from tests.crawl.walking import HILLS

SCRIPT = "0 down kp_8\n1 up kp_8\n30 down mouse_left\n31 up mouse_left\n40 down left\n41 up left\n"


def test_a_run_is_traced_heard_recorded_and_ended_by_q(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dungeon.dat").write_text("\n".join(HILLS))
    (tmp_path / "keys").write_text(SCRIPT + "99 down q\n")
    words = "crawl --step --headless --ticks 500 --input keys --trace t --wav w.wav --record r.rec"
    assert main(words.split()) == 0
    _, first, *_, last = map(json.loads, (tmp_path / "t").read_text().splitlines())
    assert first == {
        "tick": 0,
        "x": 9.5,
        "y": 7.5,
        "floor": 0,
        "heading": 90,
        "headlight": True,
        "lights_on": 6,
        "treasures_left": 3,
    }
    assert last == first | {"tick": 100, "y": 6.5, "heading": 180, "lights_on": 5}
    sound, _ = soundfile.read(tmp_path / "w.wav")
    assert len(sound) == 100 * 800 and not sound[:800].any() and 0.05 < np.abs(sound).max() < 0.95

    (tmp_path / "dungeon.dat").unlink()
    assert main(["replay", "r.rec", "--verify"]) == 0
    assert main(["replay", "r.rec", "--headless", "--trace", "again"]) == 0
    assert (tmp_path / "again").read_text() == (tmp_path / "t").read_text()


def test_with_no_file_it_is_the_first_shipped_dungeon(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["crawl", "--headless", "--ticks", "0", "--trace", "t"]) == 0
    assert json.loads((tmp_path / "t").read_text().splitlines()[1])["treasures_left"] == 7


def test_a_missing_model_is_a_mistake(capsys):
    assert main(["crawl", "--headless", "--ticks", "0", "--crate", "absent.dae"]) == 2
    assert "absent.dae" in capsys.readouterr().err
