from statistics import median

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from game.house.bots import Collector, Flailer, Loner, Planner, Runner, Sprinter
from game.house.bots.trials import play_level
from game.house.rules import HouseSimulation
from game.house.rules.actors import PAST
from game.house.settings import level_settings
from tests.house.playing import SPRINT, drawn, hall

PATIENCE = 5 * 60 * 60  # ticks


def finish(simulation, bot):
    for _ in range(PATIENCE):
        command = bot.command()
        assert abs(command.turn) <= 4
        simulation.step(command)
        if simulation.finished:
            return
    pytest.fail(f"the bot is still in level {simulation.level} of seed {simulation.seed}")


def worst_overlap(simulation):
    """How far any standing body is inside another, or inside a solid tile."""
    actors = simulation.actors
    places = actors.position[(actors.health > 0) & (actors.kind != PAST)].astype(float)
    tiles = np.floor(places)[:, None] + np.mgrid[-1:2, -1:2].reshape(2, -1).T
    columns, rows = tiles.astype(int).transpose(2, 0, 1) + 1
    solid = ~np.pad(simulation.plan.walkable, 1)[rows, columns]
    gaps = np.linalg.norm(np.clip(places[:, None], tiles, tiles + 1) - places[:, None], axis=2)
    return max(0.6 - pdist(places).min(), 0.3 - gaps[solid].min(initial=1))


def outcomes(kind, level, seeds, most_lives=1, **settings):
    return [play_level(kind, HouseSimulation(seed, level, settings), most_lives) for seed in seeds]


def wins(*arguments, **settings):
    return sum(outcome.won for outcome in outcomes(*arguments, **settings))


@pytest.mark.parametrize("kind", [Sprinter, Flailer, Runner])
def test_running_wins_the_first_level_and_not_the_third(kind):
    assert wins(kind, 1, range(5)) >= 3
    assert wins(kind, 3, range(5)) == 0


@pytest.mark.parametrize("level", [3, 4, 10])
def test_past_lives_win_where_one_life_does_not(level):
    most_lives = level_settings(level, {}).par_lives + 2
    planned = outcomes(Planner, level, range(3), most_lives)
    assert all(outcome.won for outcome in planned)
    assert 35 < median(life for outcome in planned for life in outcome.lives) < 90
    assert wins(Loner, level, range(3)) <= 1


def test_an_armoured_keeper_takes_a_decoy_and_a_charging_one_only_a_dodge():
    empty = {"zombie_spawn": 0, "rooms": 5}
    assert wins(Loner, 4, range(3), **empty) == 0
    assert [(o.won, len(o.lives)) for o in outcomes(Planner, 4, range(3), 5, **empty)] == [(True, 2)] * 3
    assert wins(Loner, 3, (0, 2, 3), **empty) == 3


@pytest.mark.parametrize(("level", "plates"), [(1, 2), (2, 2), (6, 3)])
def test_relics_can_be_won_with_a_life_for_each_plate(level, plates):
    (outcome,) = outcomes(Collector, level, [1], 8)
    assert outcome.won and outcome.relic and len(outcome.lives) >= plates


def test_a_bot_changes_nothing_but_through_its_commands():
    played, copy = HouseSimulation(2, 3), HouseSimulation(2, 3)
    bot = Planner(played)
    while played.life < 2 or played.life_ticks < 600:
        command = bot.command()
        played.step(command)
        copy.step(command)
    assert played.snapshot() == copy.snapshot()


def test_one_level_leads_to_the_next():
    simulation = HouseSimulation(100)
    bot = Planner(simulation)
    for level in (1, 2):
        finish(simulation, bot)
        assert simulation.level == level
        while simulation.finished:
            simulation.step(bot.command())


def test_the_bot_fights_through_a_blocked_passage():
    simulation = drawn("########### #P..L.R...E ###########")
    finish(simulation, Planner(simulation))
    assert simulation.actors.health[1:3].tolist() == [0, 0]


@pytest.mark.parametrize("speed", [0.5, 4])
def test_bodies_never_overlap_when_a_horde_crushes_the_player(speed):
    horde = {(x, y): "RL"[x % 2] for x in range(3, 10) for y in range(1, 8)}
    settings = {"zombie_speed": speed, "zombie_decision_rate": 0.5, "player_health": 1e9}
    simulation = hall(9, 7, marks=horde | {(1, 1): "P", (5, 2): "o", (4, 4): "M"}, **settings)
    overlaps = []
    for tick in range(600):
        simulation.step(SPRINT._replace(forward=1 if tick > 300 else 0))
        overlaps.append(worst_overlap(simulation))
    assert 0 < max(overlaps) <= 0.05
