import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import UserError
from game.house.plan import read_map_rows
from game.house.rules import HouseSimulation
from tests.house.plan_checker import pieces
from tests.house.playing import IDLE, SPRINT, WALK, angle_between, play, story

ROWS = ["###########", "#,,,#.R..o#", "#,P,,..L..E", "#,,,#....M#", "###########"]
CLEAN = "\n".join(ROWS) + "\n"


def read(folder, text):
    path = folder / "house.txt"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_map_rows(path)


def test_a_map_holds_exactly_what_is_drawn():
    simulation = HouseSimulation(1, 1, {"zombie_spawn": 1}, ROWS)
    header = simulation.trace_header()
    assert header["tiles"] == ["###########", "#,,,#....o#", "#,,,,.....E", "#,,,#.....#", "###########"]
    actors = [(actor["kind"], actor["x"], actor["y"]) for actor in header["actors"]]
    assert actors == [("player", 2.5, 2.5), ("random", 6.5, 1.5), ("line", 7.5, 2.5), ("master", 9.5, 3.5)]
    assert header["actors"][0]["heading"] == 0
    assert len(header["floors"]) == 2
    assert [pieces(simulation.plan.regions == wing) for wing in (0, 1)] == [1, 1]
    assert ((simulation.plan.regions >= 0) == simulation.plan.walkable).all()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("\n", "\n\n"),
        "\ufeff" + CLEAN,
        "\n\n" + CLEAN.rstrip(),
        CLEAN.lower(),
        CLEAN.upper(),
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == ROWS


def test_a_map_may_draw_plates_and_a_relic(tmp_path):
    plan = HouseSimulation(1, 1, {}, read(tmp_path, "########\n#P_.*._E\n########")).plan
    assert (plan.plates, plan.relic) == (((2.5, 1.5), (6.5, 1.5)), (4.5, 1.5))
    assert plan.rows[1] == "#,.....E"


def test_rows_may_be_ragged_if_the_walls_close_them(tmp_path):
    rows = read(tmp_path, "  ###\n###P###\n#.....E\n######\n")
    assert HouseSimulation(1, 1, {}, rows).plan.rows == ["#######", "###,###", "#.....E", "#######"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "house.txt: has no rows"),
        (CLEAN.replace("P", ","), "house.txt: has no player. Mark one with P"),
        (CLEAN.replace("E", "#"), "has no exit"),
        (CLEAN.replace("M", "P"), "line 4: a second player at column 10"),
        (CLEAN.replace("M#", ".E"), "line 4: a second exit at column 11"),
        ("\n" + CLEAN.replace("R", "Z"), "line 3: unknown character 'Z' at column 7"),
        (CLEAN.replace("R", "\t"), r"line 2: unknown character '\t' at column 7"),
        (CLEAN.replace("R", "é"), "unknown character 'é'"),
        (CLEAN.replace("M#", "M"), "line 4: the floor is open to the outside at column 10"),
        (CLEAN.replace("#,P", ",,P"), "line 3: the floor is open to the outside at column 1"),
        (CLEAN.replace("R", "_"), "has no relic. Mark one with *"),
        (CLEAN.replace("R", "*").replace("L", "_"), "line 2: 1 plate for the relic at column 7"),
        (CLEAN.replace("R", "*").replace("L", "*"), "line 3: a second relic at column 8"),
        ("#" * 513, "is 513 tiles wide"),
        (CLEAN.encode("utf-16"), "is not UTF-8"),
    ],
)
def test_faults_are_named_and_placed(tmp_path, text, message):
    with pytest.raises(UserError, match=re.escape(message)):
        read(tmp_path, text)


@given(st.lists(st.text("###..,,o RLMPEx", min_size=4, max_size=4), max_size=4))
def test_any_rows_are_refused_or_playable(inside):
    rows = ["######", "#P..E#", *(f"#{row}#" for row in inside), "######"]
    try:
        simulation = HouseSimulation(1, 1, {"zombie_decision_rate": 0.1}, rows)
    except UserError as error:
        assert "the map, line" in str(error)
    else:
        for actor in play(simulation, (20, WALK))[-1]["actors"]:
            assert rows[int(actor["y"])][int(actor["x"])] not in "#o "


def outside_map(outside_data, name, **settings):
    return HouseSimulation(1, 1, settings, read_map_rows(outside_data / "house" / name))


def test_the_outside_track(outside_data):
    walked = story(play(outside_map(outside_data, "track.txt"), (60, WALK)), 0)[-1]
    ran = story(play(outside_map(outside_data, "track.txt"), (60, SPRINT)), 0)[-1]
    assert (walked["x"], ran["x"], ran["stamina"]) == pytest.approx((4.5, 6.5, 4), abs=1e-4)


def test_the_outside_corner(outside_data):
    unaware = story(play(outside_map(outside_data, "corner.txt", zombie_smell=6), (120, IDLE)), 1)
    assert unaware[-1]["heading"] == unaware[0]["heading"]
    lines = play(outside_map(outside_data, "corner.txt"), (1800, IDLE))
    assert angle_between(lines[120]["actors"][1]["heading"], 230) < 10
    assert lines[-1]["life"] == 2
