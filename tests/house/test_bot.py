import numpy as np
import pytest
from scipy.spatial.distance import pdist

from game.house.bots import Planner
from game.house.rules import HouseSimulation
from game.house.rules.actors import PAST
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


@pytest.mark.parametrize("seed", range(6))
def test_the_bot_finishes_generated_levels(seed):
    simulation = HouseSimulation(seed)
    finish(simulation, Planner(simulation))
    assert tuple(simulation.actors.position[0].astype(int)) == simulation.plan.exit


def test_one_level_leads_to_the_next():
    simulation = HouseSimulation(100)
    bot = Planner(simulation)
    for level in (1, 2, 3):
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
