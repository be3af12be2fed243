"""How the whole picture reacts: to a hurt, a win, a death, and a life being given up."""

import math

from engine.scene.scene import Grade
from engine.ui.audience import audience
from game.house.rules import HouseSimulation

HURT_COLOUR, VICTORY_COLOUR = (0.45, 0.01, 0.01), (0.8, 1.0, 0.86)
HURT_SECONDS, REWIND_FADES_SECONDS, VICTORY_FADES_SECONDS = 0.5, 0.45, 0.9
REWIND_BEGINS = 0.45  # as a share of the pause after a death, so that the fall is seen first


class Grading:
    """Red closes in on a hurt, a win floods with the exit's light, and a death winds the picture back.

    For a player who has turned flashes off, behind a menu, and in a playback, the picture only fades out and in.
    """

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self._hurt_at = self._began_at = -math.inf
        self._was_won = self._was_playback = self._follows_win = self._follows_playback = False

    def observe(self, began: bool, jumped: bool, hurt: bool, time: float) -> None:
        """Follow a tick that ended at `time` seconds, on which a life `began`, or the state `jumped`."""
        simulation = self._simulation
        if began or jumped:
            self._hurt_at, self._began_at = -math.inf, -math.inf if jumped else time
            self._follows_win, self._follows_playback = self._was_won, self._was_playback
        elif hurt:
            self._hurt_at = time
        self._was_won, self._was_playback = simulation.won, simulation.playing_back

    def grade(self, time: float, is_backdrop: bool) -> Grade:
        """The grade of the frame at `time`."""
        simulation, age = self._simulation, time - self._began_at
        victory = _fading(age, VICTORY_FADES_SECONDS) if self._follows_win else 0.0
        rewind = 0.0 if self._follows_win else _fading(age, REWIND_FADES_SECONDS)
        if simulation.won:
            victory = max(victory, simulation.ending)
        else:
            rewind = max(rewind, (simulation.ending - REWIND_BEGINS) / (1 - REWIND_BEGINS))

        saturation = Grade.saturation * (1 - simulation.giving_up)
        is_playback = simulation.playing_back if simulation.ending else self._follows_playback and victory > 0
        if is_backdrop or is_playback or not audience.flashes:
            return Grade(Grade.exposure * (1 - max(victory, rewind)) ** 2, saturation)
        hurt = 0.24 * _fading(time - self._hurt_at, HURT_SECONDS) * (not simulation.playing_back)
        wash = (*VICTORY_COLOUR, victory**2) if victory else (*HURT_COLOUR, hurt)
        return Grade(saturation=saturation, wash=wash, rewind=rewind)


def _fading(age: float, seconds: float) -> float:
    return min(max(1 - age / seconds, 0.0), 1.0)
