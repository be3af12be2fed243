import json
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image

from tests.running import ROOT, json_lines

IN_CORRIDOR = "house --headless --map corridor.txt --input in.txt"


def test_a_trace_has_a_header_the_start_and_a_line_for_each_tick(game):
    Path("in.txt").write_text("0 down w\n60 up w\n60 mouse -600 0\n")
    status, output, _ = game(f"{IN_CORRIDOR} --seed 4 --ticks 70 --trace -")
    header, *ticks = json_lines(output)
    assert (status, header["seed"]) == (0, 4)
    assert [line["tick"] for line in ticks] == list(range(71))
    player = ticks[-1]["actors"][0]
    assert (player["x"], player["y"], player["heading"]) == pytest.approx((4.5, 2.5, 90), abs=1e-3)


def test_no_ticks_gives_only_the_start_and_no_limit_ends_with_the_script(game):
    Path("in.txt").write_text("9 down w")
    assert len(json_lines(game(f"{IN_CORRIDOR} --ticks 0 --trace -")[1])) == 2
    assert json_lines(game(f"{IN_CORRIDOR} --trace -")[1])[-1]["tick"] == 10


def test_a_run_stops_at_the_exit(game):
    ticks = json_lines(game("house --headless --map corridor.txt --bot --ticks 5000 --trace -")[1])[1:]
    assert [line["won"] for line in ticks] == [False] * (len(ticks) - 1) + [True]


def test_a_seed_gives_the_same_run_and_no_seed_a_new_house(game):
    runs = [
        game(f"house --headless --bot --ticks 300 --trace - {seed}")[1]
        for seed in ("--seed 7", "--seed 7", "", "")
    ]
    assert runs[0] == runs[1]
    assert len({str(json_lines(run)[0]["tiles"]) for run in runs}) == 3


def test_plans_are_the_headers_of_consecutive_seeds(game):
    plans = json_lines(game("house --seed 20 --plans 3 --set rooms=4")[1])
    assert plans[2] == json_lines(game("house --headless --seed 22 --set rooms=4 --ticks 0 --trace -")[1])[0]
    assert [plan["seed"] for plan in plans] == [20, 21, 22]


def test_a_screenshot_and_a_wav_have_the_asked_size_and_something_in_them(game):
    Path("in.txt").write_text("0 down w")
    assert (
        game(f"{IN_CORRIDOR} --ticks 90 --wav a.wav --screenshot a.png --size 320x200 --quality low")[0] == 0
    )
    sound, rate = soundfile.read("a.wav")
    assert (rate, sound.shape) == (48_000, (72_000, 2))
    assert np.abs(sound).max() > 0.005
    with Image.open("a.png") as picture:
        assert picture.size == (320, 200)
        assert np.asarray(picture).std() > 10


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("hose", "invalid choice"),
        ("house --ticks -1", "whole number"),
        ("house --size 1280", "1280x720"),
        ("house --set zombie_sped=1", "zombie_speed"),
        ("house --level 0", "no level 0"),
        ("house --map missing.txt", "missing.txt"),
        ("house --headless", "--ticks"),
        ("house --headless --ticks 1 --screenshot a.bmp", ".png"),
        ("house --headless --ticks 1 --trace nowhere/a", "folder that does not exist"),
        ("house --headless --ticks 1 --map corridor.txt --trace corridor.txt", "overwrite"),
        ("house --headless --ticks 1 --input in.txt", "in.txt"),
        ("replay corridor.txt", "not a recording"),
        ("view corridor.txt --info", "corridor.txt"),
        ("check .", "cannot be read"),
    ],
)
def test_a_mistake_exits_2_with_one_line(game, line, said):
    status, output, message = game(line)
    assert (status, output, message.count("\n")) == (2, "", 1)
    assert said in message


def test_check_tells_the_kinds_of_file_apart(game):
    Path("in.txt").write_text("# walk\n0 down w\n")
    assert "a house of 30 by 5" in game("check corridor.txt")[1]
    assert "input script of 1 events" in game("check in.txt")[1]
    assert "a model of" in game(f"check {ROOT / 'models/characters/survivor.dae'}")[1]


def test_view_measures_and_animates_another_exporters_model(game, outside_data):
    model = outside_data / "collada/cesium_man/CesiumMan.dae"
    info = json.loads(game(f"view {model} --info --time 0.5")[1])
    assert (info["triangles"], info["joints"], info["duration"]) == (4672, 19, 2.0)
    pictures = []
    for options in ("--ticks 0", "--ticks 30", "--ticks 9 --time 0.5"):
        game(f"view {model} --headless --size 200x200 --screenshot a.png {options}")
        with Image.open("a.png") as picture:
            pictures.append(np.asarray(picture, float))
    assert np.abs(pictures[0] - pictures[1]).mean() > 1
    assert np.abs(pictures[1] - pictures[2]).mean() < 0.05


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize("outputs", ["--trace full --wav a.wav", "--wav full --trace t", "--record full"])
def test_a_full_disk_is_named_in_one_line_and_the_recording_is_kept(game, outputs, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Path("full").symlink_to("/dev/full")
    status, _, message = game(f"house --headless --map corridor.txt --ticks 60 --record a.rec {outputs}")
    assert (status, message.count("\n")) == (2, 1)
    assert message.startswith("full: No space left")
    kept = message.split("recording from ")[1].rstrip(".\n") if "record" in outputs else "a.rec"
    assert game(f"replay {kept} --verify")[0] == 0
