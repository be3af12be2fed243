"""What the viewer hears: feet, switches and gold, the nearest lamp and treasure, and the night."""

import math

import numpy as np

from engine.core.arrays import Array
from engine.core.chance import stream
from engine.scene.sound import CUE, UNPLACED, Group, Soundscape
from engine.sim.events import JUMPED, Events
from game.common.sound_families import Bank, Family
from game.crawl import rules
from game.crawl.rules import CrawlSimulation
from game.crawl.view.treasures import launches_rocket

OWN_FAMILIES = (
    Family("coins", 3, gain=0.8),
    Family("fanfare", 1, gain=0.9),
    Family("firework", 3, gain=0.45),
    Family("kindle", 1, gain=0.6),
    Family("quench", 1, gain=0.6),
    Family("switch", 2, gain=0.5),
    Family("hum", 1, gain=0.35, channel=1, group=Group.AMBIENCE, loop=True),
    Family("twinkle", 1, gain=0.5, channel=2, group=Group.AMBIENCE, loop=True),
    Family("nocturne", 1, gain=0.3, channel=3, group=Group.MUSIC, loop=True),
)
BANK = Bank(
    (
        Family("step_gallery", 4, gain=0.36),  # marble
        Family("step_library", 4, gain=0.36),  # parquet
        Family("bump", 4, gain=0.4),
        Family("rewind", 2, gain=0.45),
        Family("outdoors", 1, gain=0.1, channel=4, group=Group.AMBIENCE, loop=True),
        *OWN_FAMILIES,
    )
)
OF_EVENTS = {
    rules.TAKEN: "coins",
    rules.ALL_TAKEN: "fanfare",
    rules.LAMP_LIT: "kindle",
    rules.LAMP_OUT: "quench",
    rules.HEADLIGHT_SWITCHED: "switch",
    rules.BLOCKED: "bump",
    rules.WAS_RESET: "rewind",
}
METRES_A_CELL, HEARING, REVERBERATION = 2.2, 13.0, 0.7
STRIDE = 0.7  # cells
LISTEN_TICKS = 15  # between searches for the nearest lamp and treasure


class CrawlSounds:
    """The same play gives the same sound. Its sources are the lights, and then the treasures."""

    def __init__(self, simulation: CrawlSimulation, effects: bool = True) -> None:
        self._simulation, self._effects, dungeon = simulation, effects, simulation.dungeon
        cells = np.concatenate((dungeon.lights, dungeon.treasures))
        self._places = (np.insert(cells + 0.5, 1, 0, axis=1) * METRES_A_CELL).astype(np.float32)
        self._cues: list[tuple[int, int, int, float, float]] = []
        self._begin()

    def hear(self, events: Events) -> Soundscape:
        """The sound of the tick that gave `events`."""
        state, kinds = self._simulation.state, events["kind"].tolist()
        self._cues.clear()
        if JUMPED in kinds or rules.WAS_RESET in kinds:
            self._begin()
        if kinds or state.ticks % LISTEN_TICKS == 0:
            self._nearby = self._nearest_sources()
        for name, source in (("nocturne", UNPLACED), ("outdoors", UNPLACED), *self._nearby):
            self._cue(name, source)
        if self._effects:
            self._cue_effects(kinds)
        return self._soundscape(np.array(self._cues, CUE))

    def silence(self) -> Soundscape:
        """A tick with no cue."""
        return self._soundscape(np.zeros(0, CUE))

    def _soundscape(self, cues: Array) -> Soundscape:
        state = self._simulation.state
        listener = (state.x * METRES_A_CELL, 0.0, state.y * METRES_A_CELL)
        return Soundscape(BANK.sounds, cues, self._places, listener, state.heading, HEARING, REVERBERATION)

    def _begin(self) -> None:
        state = self._simulation.state
        self._place, self._to_footfall, self._played = (state.x, state.y), STRIDE / 4, 0
        self._nearby = self._nearest_sources()

    def _cue_effects(self, kinds: list[int]) -> None:
        state = self._simulation.state
        names = [OF_EVENTS[kind] for kind in kinds if kind in OF_EVENTS] + ["firework"] * launches_rocket(
            state
        )
        self._to_footfall -= math.dist(self._place, (state.x, state.y))
        self._place = state.x, state.y
        if self._to_footfall <= 0:
            self._to_footfall += STRIDE
            names.append(
                "step_library"
                if self._simulation.dungeon.ramps[int(state.y), int(state.x)]
                else "step_gallery"
            )
        for name in names:
            self._played += 1
            self._cue(
                name, pitch=1.0 if name == "fanfare" else stream(self._played, name).uniform(0.97, 1.03)
            )

    def _cue(self, name: str, source: int = UNPLACED, pitch: float = 1.0) -> None:
        self._cues.append(BANK.cue(name, self._played, source, pitch=pitch))

    def _nearest_sources(self) -> list[tuple[str, int]]:
        state, lights = self._simulation.state, len(self._simulation.dungeon.lights)
        distances = np.hypot(*(self._places[:, ::2] - np.multiply((state.x, state.y), METRES_A_CELL)).T)
        distances[:lights][state.dark] = distances[lights:][state.taken] = np.inf
        return [
            (name, first + int(some.argmin()))
            for name, first, some in (("hum", 0, distances[:lights]), ("twinkle", lights, distances[lights:]))
            if some.min(initial=np.inf) < HEARING
        ]
