"""Hordes for scenes and races: a crowded house as the game makes it, and one hall in which no wall hides any."""

import math

import numpy as np

from engine.app.game import Game
from engine.sim.tick import TICK, Command
from game.house.launch import HouseSetup, house_game
from game.house.plan import ROOM
from game.house.rules import HouseSimulation
from game.house.rules.buttons import ATTACK

ZOMBIES_A_ROOM = 20
TILES_A_ZOMBIE = 2
CLEAR_COLUMNS = 4  # at the player's end
PILLAR_SPACING = 7
MOST_HEALTH = 1e9
ENDLESS_FIGHT = {
    "zombie_smell": 1e6,
    "zombie_speed": 1.5,
    "player_health": MOST_HEALTH,
    "random_health": MOST_HEALTH,
    "line_health": MOST_HEALTH,
}
STURDY = {"player_health": MOST_HEALTH, "random_health": 50.0, "line_health": 65.0}
SWEEP_DEGREES, SWEEP_SECONDS = 20.0, 4.0


def crowded_house_game(zombies: int, seed: int) -> Game:
    """A generated house with about that many zombies, which are near from the start. The player cannot fall."""
    overrides = {"rooms": max(zombies // ZOMBIES_A_ROOM, 1), "porch": 0, **STURDY}
    free_tiles = np.count_nonzero(HouseSimulation(seed, 1, overrides).plan.tiles == ROOM)
    return house_game(HouseSetup(seed, 1, overrides | {"zombie_spawn": zombies / int(free_tiles)}))


def hall_game(zombies: int, seed: int) -> Game:
    """The player faces the horde from one end of a square, pillared hall. All of it hunts, and nobody can fall."""
    side = math.ceil(math.sqrt(zombies * TILES_A_ZOMBIE)) + CLEAR_COLUMNS
    tiles = np.full((side, side), ".")
    tiles[PILLAR_SPACING // 2 :: PILLAR_SPACING, PILLAR_SPACING::PILLAR_SPACING] = "o"
    random, far_part = np.random.default_rng(seed), tiles[:, CLEAR_COLUMNS:]
    rows, columns = random.choice(np.argwhere(far_part == "."), zombies, replace=False).T
    far_part[rows, columns] = random.choice(["R", "L"], zombies)
    tiles[side // 2, 2] = "P"
    walled = np.pad(tiles, 1, constant_values="#")
    walled[1, 0] = "E"
    return house_game(HouseSetup(seed, 1, ENDLESS_FIGHT, ["".join(row) for row in walled]))


class LastStand:
    """A player who stands and swings, and looks from side to side."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation

    def command(self) -> Command:
        """What to do on the next tick."""
        step = math.tau * TICK / SWEEP_SECONDS
        return Command(
            turn=SWEEP_DEGREES * step * math.cos(step * self._simulation.life_ticks), buttons=ATTACK
        )
