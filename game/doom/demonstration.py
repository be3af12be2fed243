"""The careful player, playing round after round by itself behind the launcher."""

from dataclasses import replace

from engine.app.game import Game
from engine.sim.events import Events
from engine.sim.tick import Command
from game.doom.launch import AGAIN, game_on
from game.doom.players import careful, played
from game.doom.rules import GameLogic, Map
from game.doom.simulation import DoomSimulation, Fingers
from game.doom.view.sounds import DoomSounds

_HEAD_START = 50  # moves, so that there is a board to see from the first frame


class Autoplayer:
    """An `engine.sim.tick.CommandSource`. It talks to a twin of the simulation's game, and presses what it says."""

    def __init__(self, simulation: DoomSimulation) -> None:
        self._simulation = simulation
        self._begin(simulation.logic.seed)

    def command(self) -> Command:
        """The next tick's."""
        if not self._fingers.is_done:
            return self._fingers.command()
        self._begin(self._simulation.logic.seed + 1)
        return Command(buttons=AGAIN)

    def _begin(self, seed: int) -> None:
        twin = GameLogic(self._simulation.map, seed, self._simulation.bot_name)
        self._fingers = Fingers(played(careful(), twin), ticks_a_move=14)


class _SelfPlaying(DoomSimulation):
    def __init__(self, dungeon: Map, seed: int) -> None:
        super().__init__(dungeon, seed, "hunter")
        self._player = Autoplayer(self)
        while self.logic.moves < _HEAD_START and not self.finished:
            self.step(Command())

    def step(self, command: Command) -> Events:
        return super().step(self._player.command())


def backdrop(dungeon: Map, seed: int) -> Game:
    """A game that needs no commands, with only its music and ambience."""
    return replace(
        game_on(dungeon, seed),
        start=lambda: _SelfPlaying(dungeon, seed),
        make_sounds=lambda simulation: DoomSounds(simulation, effects=False),
    )
