"""Lets a bot play one level to its end, and notes how it went."""

from typing import NamedTuple

from engine.sim.tick import TICK, TICKS_PER_SECOND
from game.house.bots.bot import Bot
from game.house.bots.fighter import SHOWDOWN
from game.house.rules import HouseSimulation

LONGEST_LIFE = 5 * 60 * TICKS_PER_SECOND  # a bot that lives longer is stuck, and has lost
SPARE_LIVES = 2  # over par, within which the planner is to win


class Outcome(NamedTuple):
    """How one level went."""

    won: bool
    lives: list[float]  # the seconds that each lasted
    relic: bool
    got_through: bool  # whether the last life ended near the exit, and so past the horde


def play_level(kind: type[Bot], simulation: HouseSimulation, most_lives: int) -> Outcome:
    """Let a new bot play until it wins, or has spent `most_lives`."""
    bot, lives = kind(simulation), []
    while True:
        while not simulation.ending and simulation.life_ticks < LONGEST_LIFE:
            simulation.step(bot.command())
        lives.append(simulation.life_ticks * TICK)
        if simulation.won or not simulation.ending or len(lives) == most_lives:
            got_through = bot.routes.distance(bot.senses.place, bot.routes.exit) < SHOWDOWN
            return Outcome(simulation.won, lives, simulation.relic.is_taken, got_through)
        while simulation.ending:
            simulation.step(bot.command())
