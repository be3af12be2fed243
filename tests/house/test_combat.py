import pytest

from engine.sim.tick import Command
from game.house.rules.events import FELL, HURT
from game.house.settings import Settings
from tests.house.playing import IDLE, SWING, WALK, drawn, hall, kinds_of_events, place, play, story

DEFAULTS = Settings()


def brawl(marks, **settings):
    """The player at (5, 5) among zombies that face it, and stay where they are."""
    simulation = hall(9, 9, marks={(5, 5): "P", **marks}, zombie_decision_rate=1000, **settings)
    for row, (x, y) in enumerate(simulation.actors.position.tolist()[1:], 1):
        simulation.actors.heading[row] = 180 if x > 5.5 else 0 if x < 5.5 else 90 if y > 5.5 else 270
    return simulation


def losses(simulation, *spells):
    lines = play(simulation, *spells)
    return [
        old["health"] - new["health"]
        for old, new in zip(lines[0]["actors"], lines[-1]["actors"], strict=True)
    ]


@pytest.mark.parametrize(("letter", "kind"), [("R", "random"), ("L", "line"), ("M", "master")])
def test_each_kind_has_its_own_health_and_deals_its_own_damage_tick_by_tick(letter, kind):
    simulation = brawl({(6, 5): letter}, player_damage=12, **{f"{kind}_health": 77, f"{kind}_damage": 30})
    lines = play(simulation, (60, SWING))
    assert [state["health"] for state in story(lines, 0)] == pytest.approx(
        [100 - tick / 2 for tick in range(61)]
    )
    assert [state["health"] for state in story(lines, 1)] == pytest.approx(
        [77 - tick / 5 for tick in range(61)]
    )
    assert all(actor["attacking"] for line in lines[1:] for actor in line["actors"])


def test_damage_adds_up_and_zombies_never_hurt_one_another():
    simulation = brawl({(4, 5): "R", (6, 5): "L", (7, 5): "R", (5, 6): "M"})
    expected = DEFAULTS.random_damage + DEFAULTS.line_damage + DEFAULTS.master_damage
    assert losses(simulation, (60, IDLE)) == [pytest.approx(expected), 0, 0, 0, 0]


def test_the_player_attacks_only_while_the_button_is_held_and_nothing_heals():
    simulation = brawl({(6, 5): "M"}, master_damage=0)
    assert losses(simulation, (30, SWING), (60, IDLE)) == [0, pytest.approx(DEFAULTS.player_damage / 2)]


@pytest.mark.parametrize(("reach", "is_hurt"), [(2, True), (1.99, False)])
def test_reach_is_between_centres(reach, is_hurt):
    assert [loss > 0 for loss in losses(brawl({(7, 5): "L"}, reach=reach), (5, SWING))] == [is_hurt] * 2


@pytest.mark.parametrize(
    ("turn", "is_hurt"), [(59, True), (-59, True), (61, False), (-61, False), (180, False)]
)
def test_attacks_keep_to_an_arc_ahead(turn, is_hurt):
    simulation = brawl({(6, 5): "L"})
    simulation.actors.heading[1] += turn
    assert [loss > 0 for loss in losses(simulation, (1, Command(turn=turn)), (5, SWING))] == [is_hurt] * 2


@pytest.mark.parametrize("solid", "#o")
def test_nothing_reaches_through_a_wall(solid):
    assert losses(brawl({(6, 5): solid, (7, 5): "L"}, reach=3), (5, SWING)) == [0, 0]


def test_a_fallen_zombie_stops_moving_blocking_and_hurting():
    simulation = drawn("######## #PL....# ######E#", line_health=20, zombie_decision_rate=0.1)
    happened = kinds_of_events(simulation, 30, SWING)
    assert happened[-2:] == [HURT, FELL] and happened.count(FELL) == 1
    lines = play(simulation, (120, WALK))
    assert story(lines, 1) == [lines[0]["actors"][1]] * 121
    assert (lines[0]["actors"][1]["health"], lines[0]["actors"][1]["attacking"]) == (0, False)
    assert place(lines[-1]["actors"][0]) == pytest.approx((5.5, 1.5), abs=1e-3)
    assert lines[-1]["actors"][0]["health"] == lines[0]["actors"][0]["health"]


def test_one_zombie_is_easy_three_are_dangerous_and_the_master_wins():
    assert losses(brawl({(6, 5): "L"}), (120, SWING)) == [pytest.approx(8, abs=3), DEFAULTS.line_health]
    turning = [(100, SWING), (1, Command(turn=90))] * 3
    assert 50 < losses(brawl({(6, 5): "L", (5, 4): "R", (4, 5): "L"}), *turning)[0] < 100
    player_loss, master_loss = losses(brawl({(6, 5): "M"}), (300, SWING))
    assert player_loss == 100 and DEFAULTS.master_health / 2 < master_loss < DEFAULTS.master_health
