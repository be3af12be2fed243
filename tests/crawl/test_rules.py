import msgspec
import numpy as np
import pytest

from engine.input.bindings import FIRST, rebind
from engine.input.events import Lean
from game.crawl import rules
from game.crawl.controls import BINDINGS
from game.crawl.dungeon_file import dungeon_from_rows, read_dungeon
from game.crawl.guide import Guide
from game.crawl.launch import shipped_path
from game.crawl.view.eye import eye_height
from game.crawl.view.measures import EYE, RISE
from tests.crawl.walking import HILLS, Walker, drawn

HALL = drawn("/".join(["." * 7] * 7))
KEYS = [("8", "2", "4", "6"), ("kp_8", "kp_2", "kp_4", "kp_6"), ("up", "down", "left", "right"), "wsad"]


@pytest.mark.parametrize("keys", KEYS)
def test_held_keys_move_and_turn_at_a_fixed_rate(keys):
    walker, (forward, back, left, right) = Walker(HALL), keys
    assert walker.pose == (7.5, 7.5, 90)
    assert np.diff([line["y"] for line in walker.hold(forward, 80)]) == pytest.approx(-1.5 / 60, abs=1e-5)
    walker.hold(back, 40)
    walker.hold(left, 90)
    walker.hold(right, 45)
    walker.wait(10)
    assert walker.pose == pytest.approx((7.5, 6.5, 180), abs=1e-3)


def test_a_stick_walks_as_far_as_it_leans_and_a_spare_key_yields_to_a_binding():
    walker = Walker(HALL)
    walker.controls.bindings = rebind(BINDINGS, "headlight", FIRST, "w")
    walker.hold("w", 20)
    assert (walker.pose, walker["headlight"]) == ((7.5, 7.5, 90), False)
    walker.controls.feed(Lean("pad_left_stick_up", 0.6))
    walker.wait(40)
    assert 6.8 < walker["y"] < 7.2


@pytest.mark.parametrize("keys", KEYS)
def test_a_step_is_one_cell_or_a_quarter_turn_smoothly_in_half_a_second(keys):
    walker, (forward, back, left, right) = Walker(HALL, stepping=True), keys
    assert abs(np.diff([line["y"] for line in walker.press(forward)])).max() < 0.1
    assert walker.pose == (7.5, 6.5, 90)
    assert abs(np.diff([line["heading"] for line in walker.press(left)])).max() < 9
    walker.hold(forward, 100)
    walker.wait(1)
    assert walker.pose == (6.5, 6.5, 180)
    walker.press(right, back, right, right)
    assert walker.pose == (6.5, 7.5, 270)


def test_quick_presses_are_all_taken():
    walker = Walker(HALL, stepping=True)
    for key in "88488":
        walker.hold(key, 1)
        walker.wait(1)
    walker.wait(120)
    assert walker.pose == (5.5, 5.5, 180)


@pytest.mark.parametrize("blocker", "*c")
def test_walls_and_crates_block(blocker):
    stepper, walker = (Walker(drawn(f"../.{blocker}/.."), stepping) for stepping in (True, False))
    assert {(line["x"], line["y"]) for line in stepper.press("8", "2")} == {(2.5, 3.5)}
    walker.hold("8", 120)
    assert walker.pose == pytest.approx((2.5, 3.3, 90), abs=0.01)


def test_treasures_go_when_entered_and_the_last_is_celebrated():
    walker = Walker(drawn("$/./$/."))
    for line in walker.hold("8", 130):
        assert line["treasures_left"] == (line["y"] >= 2) + (line["y"] >= 4)
    assert walker.kinds == [rules.TAKEN, rules.TAKEN, rules.ALL_TAKEN]
    assert not walker.simulation.finished


def test_switches_and_reset():
    walker = Walker(drawn("$/1/2/."), stepping=True)
    start = walker.simulation.trace_state()
    assert (start["headlight"], start["lights_on"]) == (True, 2)
    counts = [
        walker.press(key)[-1]["lights_on"]
        for key in ("mouse_left", "8", "mouse_left", "8", *["mouse_left"] * 2)
    ]
    assert counts == [2, 2, 1, 1, 0, 1]
    assert {line["headlight"] for line in walker.hold("l", 30)} == {False}
    walker.press("8", "4")
    assert walker["treasures_left"] == 0
    assert walker.press("r")[0] == start
    walker.press("q")
    assert walker.simulation.finished


def test_the_eye_is_a_fixed_height_above_floors_and_ramps():
    dungeon = dungeon_from_rows(HILLS)
    for y in np.linspace(1.4, 7.6, 90):
        assert eye_height(dungeon, 8.4, y) == pytest.approx(np.interp(y, (3, 6), (2, 0)) * RISE + EYE)


def test_the_eye_climbs_steps_smoothly_and_is_never_in_one():
    dungeon, random = dungeon_from_rows(drawn(".../.../...", "091/308/950")), np.random.default_rng(1)
    for x, y in random.uniform(1.3, 3.7, (1500, 2)):
        height = eye_height(dungeon, x, y)
        assert height >= dungeon.floor_at(x, y) * RISE + EYE - 1e-9
        assert (
            height > max(dungeon.floor_at(x + dx, y + dy) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1)) * RISE
        )
        assert abs(eye_height(dungeon, x + 0.018, y + 0.018) - height) < 0.2
    assert eye_height(dungeon, 2.5, 2.5) == EYE


def test_a_snapshot_in_mid_step_goes_on_the_same_way():
    first, second = Walker(HILLS, True), Walker(HILLS, True)
    first.hold("8", 7)
    second.simulation.restore(first.simulation.snapshot())
    assert first.wait(30) == second.wait(30)
    assert second.pose == (9.5, 6.5, 90)


@pytest.mark.parametrize(
    "fault",
    [
        {"x": 0.5},
        {"y": 1e9},
        {"dark": [6]},
        {"taken": [1, 1]},
        {"waiting": [3]},
        {"step": {"start": [9.5, 7.5, 90], "change": [1, 0, 0]}},
    ],
)
def test_a_faulty_snapshot_is_refused(fault):
    simulation = Walker(HILLS).simulation
    with pytest.raises(ValueError, match=r"floor|lacks|unknown"):
        simulation.restore({"state": msgspec.json.encode(msgspec.to_builtins(simulation.state) | fault)})


def test_the_guide_finds_every_treasure_and_starts_again():
    simulation = rules.CrawlSimulation(read_dungeon(shipped_path("courts")))
    guide = Guide(simulation)
    kinds = [kind for _ in range(5000) for kind in simulation.step(guide.command())["kind"]]
    assert kinds[:9] == [rules.TAKEN] * 7 + [rules.ALL_TAKEN, rules.WAS_RESET]
