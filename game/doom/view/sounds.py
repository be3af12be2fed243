"""What the dungeon sounds like. The bot is heard only while it is in view, so the ear learns no more than `LOOK`."""

import numpy as np

from engine.scene.sound import CUE, UNPLACED, Group, Soundscape
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from engine.ui.captions import Caption, Captions
from game.common.sound_families import Bank, Family
from game.doom.rules import Ending
from game.doom.simulation import ASKED, BEGAN, BUMPED, ENDED, FUMBLED, PICKED, WALKED, DoomSimulation
from game.doom.wording import say

BANK = Bank(
    (
        Family("run_cellar", 4, 0.45),
        Family("bump", 4, 0.5),
        Family("coins", 3, 0.7),
        Family("unlock", 1, 0.7),
        Family("menu_move", 1, 0.4),
        Family("menu_refuse", 1, 0.35),
        Family("tread_master", 4, 1.4),
        Family("snarl_master", 2, 1.6),
        Family("maul", 3, 0.9),
        Family("death", 2, 0.8),
        Family("escape", 2, 0.9),
        Family("surrender", 1, 0.8),
        Family("house", 1, 0.14, 1, Group.AMBIENCE, loop=True),
        Family("drone", 1, 0.18, 2, Group.MUSIC, loop=True),
        Family("pulse", 1, 0.6, 3, Group.MUSIC, loop=True),
    )
)
_OF_EVENTS = {
    WALKED: "run_cellar",
    BUMPED: "bump",
    PICKED: "coins",
    FUMBLED: "menu_refuse",
    ASKED: "menu_move",
}
_LATER = {  # after so many ticks
    WALKED: ((7, "run_cellar"),),
    Ending.ESCAPED: ((0, "escape"),),
    Ending.CAUGHT: ((30, "maul"), (34, "death")),
    Ending.QUIT: ((0, "surrender"),),
}
_THE_BOTS = ("tread_master", "snarl_master")
_CAPTIONED = (*_THE_BOTS, "unlock", "coins", "bump")
_DANGER_ONSET, _DANGER_RELEASE, _FADE_IN = 0.4, 3.0, 2.0  # seconds


def doom_captions() -> Captions:
    """Captions for the soundscapes of `DoomSounds`."""
    return Captions(
        [Caption(f"sound.{name}", BANK.sounds_of[name]) for name in _CAPTIONED], len(BANK.sounds), say
    )


class DoomSounds:
    """An `engine.app.game.Sounds`. Without `effects`, as behind the launcher, it is only music and ambience."""

    def __init__(self, simulation: DoomSimulation, effects: bool = True) -> None:
        self._simulation, self._effects = simulation, effects
        self._tick, self._saw_bot, self._danger = 0, False, 0.0
        self._due: list[tuple[int, str]] = []
        self._places = np.zeros((1, 3), np.float32)  # the bot's

    def hear(self, events: Events) -> Soundscape:
        """The sound of the tick that has just run."""
        logic, self._tick = self._simulation.logic, self._tick + 1
        for kind in events["kind"].tolist():
            if kind in (JUMPED, BEGAN):
                self._due.clear()
            elif self._effects:
                self._due += [(self._tick + delay, name) for delay, name in self._sounds_of(kind)]
            self._saw_bot = logic.sees_bot
        is_chased = self._saw_bot and not logic.ending
        self._danger += (is_chased - self._danger) * TICK / (_DANGER_ONSET if is_chased else _DANGER_RELEASE)
        presence = min(self._tick * TICK / _FADE_IN, 1.0)
        gains = {name: 1.0 for tick, name in self._due if tick == self._tick}
        gains |= {"house": presence, "drone": presence, "pulse": self._danger}
        self._due = [due for due in self._due if due[0] > self._tick]
        if logic.bot and self._saw_bot:
            self._places[0, ::2] = logic.map.tile(logic.bot.place)
        x, z = logic.map.tile(logic.player)
        cues = np.array([self._cue(name, gain) for name, gain in gains.items()], CUE)
        return Soundscape(BANK.sounds, cues, self._places, (float(x), 0.0, float(z)), reverberation=0.6)

    def _sounds_of(self, kind: int) -> list[tuple[int, str]]:
        logic = self._simulation.logic
        if kind == ENDED:
            return [*_LATER[logic.ending]] if logic.ending else []
        sounds = [(0, _OF_EVENTS[kind]), *_LATER.get(kind, ())]
        if kind == PICKED and logic.gold == logic.map.gold_needed:
            sounds.append((20, "unlock"))
        if kind in (WALKED, BUMPED) and logic.sees_bot:
            sounds += [(4, "tread_master")] + [(2, "snarl_master")] * (not self._saw_bot)
        return sounds

    def _cue(self, name: str, gain: float) -> tuple[int, int, int, float, float]:
        return BANK.cue(name, self._tick, 0 if name in _THE_BOTS else UNPLACED, gain)
