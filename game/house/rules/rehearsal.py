"""Runs, on throwaway tables, the kernels that a first tick would not reach, so that none compiles in play."""

import numpy as np

from engine.sim.events import NOBODY, emit
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.bodies import fall
from game.house.rules.events import EXHAUSTED
from game.house.rules.feats import use_skills
from game.house.rules.level import Level
from game.house.rules.life import Life
from game.house.rules.past_selves import PastSelves


def rehearse(level: Level) -> None:
    """Reach the kernels of every level, whatever this one has by way of skills and plates."""
    life = Life(level, PastSelves(), has_relic=False)
    actors, bodies, masters, log = life.actors, life.bodies, life.masters, life.log
    level.horde.decide(1, np.empty(0, np.int64), actors, bodies, masters, log)
    level.horde.noses.scent(actors.position[:0], masters, 0.0)
    use_skills(masters, actors, bodies, level.ground, log)
    life.relic.feel(actors, log)
    fall(actors, bodies, PLAYER_ROW, NOBODY, log)
    emit(log, EXHAUSTED, PLAYER_ROW, NOBODY, 0.0)
