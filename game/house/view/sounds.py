"""What the player hears of Zombie House: the actors' `noises`, under the `score`."""

import numpy as np

from engine.core.chance import stream
from engine.scene.sound import CUE, CueSheet, Soundscape
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from game.house.plan import STYLES
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.view.gait import Gaits
from game.house.view.noises import MOST_HEARD, Stage, make_noises
from game.house.view.performers import THROAT
from game.house.view.score import calm_mood, cue_score, follow_mood
from game.house.view.sound_bank import BANK

MOST_CUES = 4 * MOST_HEARD
REVERBERATION = {
    "parlour": 0.4,
    "library": 0.3,
    "kitchen": 0.6,
    "bedroom": 0.2,
    "gallery": 0.85,
    "cellar": 1.0,
}
ROOM_CHANGE_TIME = 0.5  # seconds


class HouseSounds:
    """Follows a simulation through its lives and levels. The same seed and play give the same sound.

    The listener stands where the player does, and faces the way the camera does. Everything is heard at floor
    level, so that the hearing range is the straight line on the plan.
    """

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self._gaits = Gaits()
        self._tick, self._reverberation = 0, 0.0
        self._begin()

    def hear(self, events: Events) -> Soundscape:
        """The sound of the tick that gave `events`, valid until the next call. Call it after every tick."""
        simulation, actors = self._simulation, self._simulation.actors
        self._tick += 1
        if afresh := self._gaits.advance(actors, events):
            self._stage = self._new_stage()
            if JUMPED in events["kind"]:
                self._begin()
        stage, hearing = self._stage, simulation.settings.player_hearing

        # The score goes first, so that a sheet filled by a horde cannot restart the music.
        cue_score(stage.sheet, self._mood, len(actors.kind), self._seed, self._tick)
        heard = make_noises(stage, actors, self._gaits.strides, events, hearing, self._seed, self._tick)
        follow_mood(self._mood, actors, stage.nearest[:heard], stage.distances, simulation.ending > 0)

        x, y = actors.position[PLAYER_ROW].tolist()
        self._reverberation += (self._room_around(x, y) - self._reverberation) * TICK / ROOM_CHANGE_TIME
        heading = float(actors.heading[PLAYER_ROW])
        return Soundscape(
            BANK.sounds,
            stage.sheet.drain(),
            stage.places,
            (x, 0.0, y),
            heading,
            hearing,
            self._reverberation,
            afresh,
        )

    def _begin(self) -> None:
        """Forget all that was heard before, and fade in from silence."""
        self._seed = stream(self._simulation.seed, "sounds").getrandbits(60)
        self._mood, self._stage, self._tick = calm_mood(), self._new_stage(), 0
        self._reverberation = self._room_around(*self._simulation.actors.position[PLAYER_ROW].tolist())

    def _room_around(self, x: float, y: float) -> float:
        return REVERBERATION[STYLES[self._stage.floors[int(y), int(x)]]]

    def _new_stage(self) -> Stage:
        plan, count = self._simulation.plan, len(self._simulation.actors.kind)
        places = np.zeros((count + 1, 3), np.float32)
        places[count, ::2] = np.add(plan.exit, 0.5)
        styles = np.array([STYLES.index(floor) for floor in plan.floors], np.uint8)
        return Stage(
            sheet=CueSheet.with_room_for(MOST_CUES, CUE),
            places=places,
            throats=np.zeros(count, THROAT),
            nearest=np.zeros(MOST_HEARD, np.int64),
            distances=np.zeros(MOST_HEARD),
            floors=styles[plan.regions],
        )
