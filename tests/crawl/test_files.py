import numpy as np
import pytest
from scipy import ndimage

from engine.core.errors import UserError
from game.crawl.dungeon_file import dungeon_from_rows, read_dungeon
from game.crawl.launch import SHIPPED, shipped_path
from tests.crawl.walking import HILLS, drawn, ringed


def test_hills():
    dungeon = dungeon_from_rows(HILLS)
    assert (dungeon.start, len(dungeon.lights), len(dungeon.treasures), len(dungeon.crates)) == (
        (9, 7),
        6,
        3,
        2,
    )
    assert dungeon.light_colours.tolist() == [0, 1, 2, 3, 4, 5]
    assert [dungeon.floor_at(8.5, y) for y in (6.0, 5.5, 4.5, 3.5, 3.0)] == pytest.approx(
        [0, 1 / 3, 1, 5 / 3, 2]
    )
    assert [dungeon.floor_at(x, 7.2) for x in (4.0, 4.25, 6.5)] == pytest.approx([3, 2.75, 0.5])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_how_a_file_was_saved_changes_nothing(tmp_path, line_end, encoding):
    lines = ["", *(f"{row}  " for row in HILLS[:9]), " ", "", *(row.upper() for row in HILLS[9:]), "", ""]
    (tmp_path / "d.dat").write_bytes(line_end.join(lines).encode(encoding))
    assert read_dungeon(tmp_path / "d.dat").rows == HILLS


def changed(line, column, character):
    rows = [*HILLS]
    rows[line - 1] = rows[line - 1][: column - 1] + character + rows[line - 1][column:]
    return rows


@pytest.mark.parametrize(
    ("rows", "line", "column", "cause"),
    [
        (drawn("   /** /** ", "1  /** /**0"), 2, 4, "ramp bends"),
        (drawn("   ", "1  "), 2, 4, "dead end"),
        (drawn("   /   ", "1 2/1 2"), 2, 3, "lacks a wall"),
        (HILLS[:9], 10, 1, "second grid is missing"),
        (ringed(["12", "34"]), 5, 1, "second grid is missing"),
        (ringed(["12"] * 30), 33, 1, "second grid is missing"),
        (changed(12, 4, "*"), 12, 4, "disagree"),
        (changed(14, 6, " "), 14, 6, "disagree"),
        (HILLS[:12] + HILLS[13:], 17, 1, "disagree"),
        (changed(3, 2, "x"), 3, 2, "unknown character 'x'"),
        (changed(3, 2, "$"), 3, 2, "unknown character '$'"),
        (changed(11, 3, "7"), 11, 3, "unknown character '7'"),
        (changed(1, 4, "5"), 1, 4, "ring of walls"),
        (changed(9, 4, "5"), 9, 4, "ring of walls"),
        (changed(2, 11, ""), 2, 11, "ring of walls"),
        (drawn("c"), 1, 1, "nowhere to stand"),
    ],
)
def test_a_fault_is_named_by_line_and_column(rows, line, column, cause):
    with pytest.raises(UserError) as refusal:
        dungeon_from_rows(rows)
    assert cause in refusal.value.cause
    assert f"line {line}:" in str(refusal.value)
    assert refusal.value.cause.endswith(f"column {column}")


@pytest.mark.parametrize(("things", "start"), [("../.*", (1, 2)), ("../cc", (2, 1)), (".../***/**c", (3, 1))])
def test_a_blocked_start_moves_to_the_nearest_free_cell(things, start):
    assert dungeon_from_rows(drawn(things)).start == start


@pytest.mark.parametrize("name", SHIPPED)
def test_all_of_a_shipped_dungeon_can_be_reached(name):
    dungeon = read_dungeon(shipped_path(name))
    assert ndimage.label(dungeon.free)[1] == 1
    assert np.unique(dungeon.light_colours).size == 6
