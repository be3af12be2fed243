"""`play` and `check`, with files as people bring them."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from game.arcade.launch import read_game
from game.arcade.reloading import Watch
from game.arcade.shelf import SHIPPED, copy_for_editing, games_folder, listings
from tests.arcade.conftest import TINY
from tests.arcade.scripting import NAMES
from tests.running import ROOT


def test_the_list_has_the_shipped_games_and_then_the_players(run):
    (games_folder() / "Moles").mkdir(parents=True)
    for name in ("Moles/game.xml", "bricks.XML", "broken.xml", "notes.txt", ".hidden.xml"):
        (games_folder() / name).write_text("<game" if "broken" in name else TINY)
    assert run("play", "--list") == (0, "\n".join((*NAMES, "bricks-2", "broken", "moles", "")), "")
    assert run("play", "MOLES", "--headless", "--ticks", 1)[0] == 0


def test_a_copied_game_runs_by_itself_under_a_name_of_its_own(run):
    copies = [copy_for_editing(listings()["crates"]) for _ in range(2)]
    assert [listings()[name].path for name in ("my-crates", "my-crates-2")] == copies
    assert "Cold Harbour" in run("check", copies[1])[1]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["brick"], "The nearest is 'bricks'"),
        (["nowhere.xml"], "nowhere.xml: cannot be read"),
        ([], "one of blocks, bricks"),
        (["crates", "--level", 99], "has no level 99. Choose from 1 to 11"),
    ],
)
def test_a_mistake_is_one_message(run, words, told):
    status, output, errors = run("play", *words, "--headless", "--ticks", 1)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert told in errors


def test_no_output_overwrites_the_definition(run, tiny):
    assert run("play", tiny, "--headless", "--ticks", 1, "--trace", tiny)[0] == 2
    assert tiny.read_text() == TINY


@pytest.mark.parametrize(
    ("layer", "told"),
    [
        ('<sprite file="junk.png"/>', "'junk.png' is damaged"),
        ('<model file="junk.dae"/>', "'junk.dae'"),
        ('<model file="fox.zae" clip="mvoe"/>', "The nearest is 'move'"),
        ('<model file="far.obj"/>', "outside the game's folder"),
        ('<shape size="0"/>', "not above 0"),
        ('<shape size="1 2 3 4"/>', "one, two or three numbers"),
        ('<sprite file="junk.png" frames="0"/>', "from 1 to 64"),
        ('</look><start><sound file="junk.ogg"/></start><look name="other">', "cannot be read as a sound"),
    ],
)
def test_a_faulty_layer_or_file_is_told_with_its_line(run, tmp_path, layer, told):
    (folder := tmp_path / "game").mkdir()
    for name in ("junk.png", "junk.dae", "junk.ogg"):
        (folder / name).write_text("junk")
    shutil.copy(SHIPPED / "chomp" / "fox.zae", folder)
    Image.new("RGB", (4, 4)).save(tmp_path / "far.png")
    (folder / "far.mtl").write_text("newmtl a\nmap_Kd ../far.png\n")
    (folder / "far.obj").write_text(
        "mtllib far.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
    )
    (file := folder / "a.xml").write_text(TINY.replace("<shape/>", layer))
    status, _, errors = run("check", file)
    assert (status, f"{file}, line 6: " in errors) == (2, True)
    assert told in errors


def test_check_finds_a_later_level_that_runs_away(run, tiny):
    tiny.write_text(TINY.replace("<look>", '<always if="game.level = 2"><spawn type="dot"/></always><look>'))
    status, _, errors = run("check", tiny)
    assert (status, "line 6" in errors) == (2, True)


def test_check_takes_a_games_folder_and_passes_on_its_warnings(run, tiny):
    tiny.write_text(TINY.replace('symbol="o"', 'symbol="dot"'))
    status, told, _ = run("check", tiny.parent)
    assert (status, "a game called 'Tiny'" in told, "line 6: each letter of 'dot'" in told) == (0, True, True)


def test_a_recording_outlasts_its_file_and_that_files_pictures(run, tiny, tmp_path):
    Image.new("RGB", (4, 4)).save(picture := tmp_path / "dot.png")
    tiny.write_text(TINY.replace("<shape/>", '<sprite file="dot.png"/>'), encoding="utf-16")
    assert run("play", tiny, "--headless", "--ticks", 9, "--record", tmp_path / "a.rec")[0] == 0
    tiny.unlink(), picture.unlink()
    assert run("replay", tmp_path / "a.rec", "--verify")[0] == 0
    picturing = ("--headless", "--size", "160x90", "--quality", "low", "--screenshot", tmp_path / "a.png")
    assert run("replay", tmp_path / "a.rec", *picturing)[0] == 0


def test_listing_the_games_reads_no_definition():
    code = """import sys; from unittest.mock import Mock; from game.shell.entries.well.entry import WellEntry
print([each.title() for each in WellEntry(Mock()).offers()][2], "engine.rules.definition" in sys.modules)"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, timeout=400)
    assert done.stdout == "Pearl Diver False\n"


def test_a_game_is_found_as_people_name_it(run, tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("AFTERIMAGE_HOME", str(tmp_path / "home"))
    (folder := tmp_path / "home" / "games" / "Cafe\N{COMBINING ACUTE ACCENT}").mkdir(parents=True)
    tiny.rename(folder / "a.xml")
    for name in ("CAF\N{LATIN CAPITAL LETTER E WITH ACUTE}", f"{folder.name}.xml", folder):
        assert '"game":"Tiny"' in run("play", name, "--headless", "--ticks", 0, "--trace", "-")[1]


def test_a_save_that_lacked_a_file_is_reloaded_when_that_arrives(tiny):
    watch = Watch(read_game(tiny))

    def polled():
        return watch.poll(1, 0, 1) or watch.poll(1, 0, 1)

    tiny.write_text(tiny.read_text().replace("<has", '<stage demo="keys.txt"/><has'))
    os.utime(tiny.parent, (0, 0))
    assert not polled()
    assert "no file 'keys.txt'" in str(watch.fault)
    tiny.with_name("keys.txt").write_text("0 down space")
    assert polled()
