"""`check` tells the three formats of map apart, sound or faulty, and the launcher's page lists them."""

import os

import pytest

from engine.input.bindings import Bindings
from engine.ui.menus import Menu
from engine.ui.prompts import Prompts
from game.shell.cli import main
from game.shell.file_kinds import FileKind, kind_of
from game.shell.pages.files import ROWS_A_PAGE, FileChooser

HOUSE, DOOM = "#####\n#P,R#\n#,,,E\n#####\n", "#####\n#PG.#\n#.E.#\n#####\n"
CRAWL = "****\n*00*\n****\n****\n*1$*\n****\n"


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (HOUSE, 0, "a house of 5 by 4 tiles"),
        (HOUSE.replace("R", "G"), 2, "line 2: unknown character 'G' at column 4"),
        (HOUSE.replace("P", ","), 2, "has no player"),
        (DOOM, 0, "a Dungeon of Doom map of 5 by 4 tiles"),
        (DOOM.replace("#.E.#", "#…#").replace("G.", "GE"), 0, "a Dungeon of Doom map of 5 by 4 tiles"),
        (DOOM.replace("G", "\u200b"), 2, "(zero width space) at column 3"),
        (DOOM.replace("E", "."), 2, "has no exit. Mark one or more"),
        (DOOM.replace("#.E", "#,E"), 2, "line 3: unknown character ',' at column 2"),
        ("name Room of * and O\nWIN x\n#.E#", 2, "line 2: `win` is not a number"),
        (
            "Title: Room of Doom\n" + DOOM,
            2,
            "line 1: unknown character 'T' at column 1. Use only the characters # . G",
        ),
        (DOOM + "3 gold here", 2, "line 5: unknown character '3' at column 1"),
        ("# run\n0 down w\n", 0, "an input script"),
        (CRAWL, 0, "a Hilly Dungeon of 4 by 3 cells"),
        (CRAWL.replace("$", "#"), 2, "line 5: unknown character '#' at column 3"),
        (CRAWL[:15], 2, "second grid is missing"),
    ],
)
def test_check_gives_each_format_its_own_message(tmp_path, capsys, text, status, message):
    (path := tmp_path / "map.txt").write_text(text)
    assert main(["check", str(path)]) == status
    assert message in capsys.readouterr()[bool(status)]


@pytest.mark.parametrize(
    ("name", "text", "status", "message"),
    [
        ("settings.json", '{"Volume": 0.5}\x1a', 0, "a player's settings"),
        ("settings.json", '{"volume": NaN}', 2, "$.volume"),
        ("settings.json", '{"version": 99}', 2, "a later version"),
        ("chair.FBX", "Kaydara", 2, "Export it as one of .dae"),
        ("run.rec", "", 2, "is not a recording"),
        ("wood.png", "", 2, "is an image"),
        pytest.param("log.txt", "#\n" * 100_001, 2, "more than 100,000 lines", id="long"),
    ],
)
def test_check_takes_no_other_file_for_a_map(tmp_path, capsys, name, text, status, message):
    (path := tmp_path / name).write_text(text)
    assert main(["check", str(path)]) == status
    assert message in capsys.readouterr()[bool(status)]
    assert [each.name for each in tmp_path.iterdir()] == [name]


def test_check_does_not_use_up_a_pipe(capsys):
    assert main(["check", os.devnull]) == 2
    assert "a pipe or a device" in capsys.readouterr().err


def test_a_map_that_suits_two_games_goes_to_the_one_that_asked(tmp_path):
    (path := tmp_path / "map.txt").write_text("####\n#P.E\n####")
    assert (kind_of(path), kind_of(path, FileKind.DOOM_MAP)) == (FileKind.HOUSE_MAP, FileKind.DOOM_MAP)


def test_the_chooser_lists_maps_in_natural_order_a_page_at_a_time(tmp_path, monkeypatch):
    for name in (*(f"level {number}.txt" for number in range(ROWS_A_PAGE + 1)), ".hidden", "photo.png"):
        (tmp_path / name).touch()
    (tmp_path / "attic").mkdir()
    monkeypatch.setattr(FileChooser, "_last_folder", tmp_path)
    menu, chosen = Menu(Prompts(Bindings({})), lambda cue: None), []
    FileChooser(menu, chosen.append).open()
    assert [each.label for each in menu.reading()[2:5]] == ["level 0.txt", "level 1.txt", "level 2.txt"]
    menu.page.widgets[-1].action()
    assert [each.label for each in menu.page.widgets[2:]] == [f"level {ROWS_A_PAGE}.txt", "attic"]
    menu.page.widgets[2].action()
    assert chosen == [tmp_path / f"level {ROWS_A_PAGE}.txt"]
