"""`ThingsExhibit`: every thing in sight as a few instanced batches, with its shadow, glint or burning fuse."""

import numpy as np

from engine.core.arrays import Array, Floats
from engine.rules.vocabulary.cues import Burst
from engine.scene.batch import Batch
from engine.scene.particles import Particles, Spray
from engine.scene.sprites import LIGHT, Shape, sprites
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from game.city.client import CityClient
from game.city.rules.tables import THINGS
from game.city.rules.things.events import CUED
from game.city.rules.things.kinds import DEFINITION, KINDS, LOOKS, RESTING
from game.city.view.shot import Shot
from game.city.view.things.placing import LEVELS, UNSEEN, Grips, Staging, gather, place
from game.city.view.townscape.objects import object_model

SPARKS = Spray(Shape.SPECK, 2, 0.012, (14.0, 6.0, 1.5), 0.0, 3.0, 3.0, 0.45)
FUSE_SMOKE = Spray(Shape.HALO, 1, 0.12, (0.25, 0.25, 0.23), 0.25, 0.3, -0.9, 1.2)
FUSE_TIP = 0.2  # metres above a keg's middle
GLINT = np.array((1.6, 2.0, 1.9))
_IS_LOOSE, _IS_BURNING = ~KINDS["fixed"] & ~KINDS["lies"] & ~KINDS["cuts"], KINDS["burning"].copy()
_GLINTS = KINDS["cuts"] & ~KINDS["fixed"]


class ThingsExhibit:
    """An `Exhibit`."""

    def __init__(self, client: CityClient, detail: float) -> None:
        self._client, self._detail = client, float(detail)
        self._models = [look and object_model(look, level == 0) for look in LOOKS for level in range(LEVELS)]
        self.models = list({id(model): model for model in self._models if model}.values())
        self._staging, self._ends = Staging.with_room_for(THINGS.seats), np.zeros(len(self._models), np.int64)
        self._tints = np.tile(np.array((1, 1, 1, 0), np.float32), (THINGS.seats, 1))
        self._sparks, self._ticks, self._fuses = Particles(512), 0.0, np.empty((0, 3))
        self._bits = Particles(512)  # which the sky lights, where sparks shine by themselves
        self._sparks.burst(SPARKS, self._fuses, 0.0)

    def observe(self, events: Events) -> None:
        """Let off the XML's bursts, and the sparks of fuses."""
        seconds = self._client.tick * TICK
        if len(self._fuses):
            self._sparks.burst(SPARKS, self._fuses, seconds)
            self._bits.burst(
                FUSE_SMOKE, self._fuses[: len(self._fuses) * (self._client.tick % 5 < 1)], seconds
            )
        for event in events:
            if event["kind"] == JUMPED:
                self._sparks.clear()
                self._bits.clear()
            elif event["kind"] == CUED:
                self._burst(DEFINITION.cues[event["other"] % len(DEFINITION.cues)], event, seconds)

    def show(self, shot: Shot) -> None:
        """Add those that are in sight."""
        things, staging = self._client.things_at(shot.blend), self._staging
        count = gather(
            things, KINDS, tuple(np.asarray(shot.camera.eye, float).tolist()), self._detail, staging
        )
        seen = shot.sight.sees(staging.cylinders[:count], or_their_shadows=self._detail > 0.5)
        passed, self._ticks = abs(shot.ticks - self._ticks), shot.ticks
        place(things, KINDS, shot.people, seen, _grips(shot), float(passed), staging, self._ends)
        start = 0
        for index, (model, end) in enumerate(zip(self._models, self._ends.tolist(), strict=True)):
            if start < end and model:
                casts = self._detail > 0.5 and index % LEVELS == 0
                shot.batches.append(
                    Batch(model, staging.transforms[start:end], self._tints[start:end], casts_shadow=casts)
                )
            start = end
        models = staging.models[:count]
        self._adorn(shot, things.take(staging.rows[:count][(models != UNSEEN) & (models % LEVELS == 0)]))
        self._fuses = staging.cylinders[:count, :3][_IS_BURNING[models // LEVELS] & (models != UNSEEN)]
        if len(self._fuses):
            self._fuses[:, 1] += FUSE_TIP
            shot.sprites.append(
                sprites(Shape.HALO, self._fuses, 0.11 + 0.03 * np.sin(shot.ticks), (6, 2.4, 0.5), 0)
            )
        bits = self._bits.sprites_at(shot.ticks * TICK)
        bits[:, LIGHT] *= shot.sky.on_dust
        shot.sprites += self._sparks.sprites_at(shot.ticks * TICK), bits

    def _adorn(self, shot: Shot, near: Array) -> None:
        """A shadow sets a thing on the ground, and a glint lets a shard be found."""
        near = near[near["state"] == RESTING]
        if len(loose := near[_IS_LOOSE[near["kind"]]]):
            kinds = KINDS.take(loose["kind"])
            shot.sprites.append(
                sprites(Shape.BLOT, _places(loose, 0.012 - kinds["rise"]), 0.85 * kinds["width"], 0, 0.5)
            )
        if len(glass := near[_GLINTS[near["kind"]]]):
            twinkle = np.sin(shot.ticks / 25 + glass["id"] * 2.4)[:, np.newaxis] ** 16
            shot.sprites.append(sprites(Shape.HALO, _places(glass, 0.03), 0.06, GLINT * (0.1 + twinkle), 0))

    def _burst(self, cue: object, event: Array, seconds: float) -> None:
        if isinstance(cue, Burst):
            light = np.power(cue.colour or (1, 1, 1), 2.2)
            scatter = (cue.life / 4,) * 3
            spray = Spray(
                Shape.SPECK,
                cue.amount,
                cue.size / 2,
                tuple(light),
                1.0,
                cue.speed,
                cue.gravity,
                cue.life,
                scatter,
            )
            self._bits.burst(spray, _places(event, 0.0), seconds)


def _grips(shot: Shot) -> Grips:
    rows = np.flatnonzero(shot.people["holding"])
    rows = rows[shot.crowd.is_posed(rows)]
    crowd = shot.crowd
    return Grips(shot.people["holding"][rows], crowd.loads(rows), crowd.fists(rows), crowd.borne(rows))


def _places(rows: Array, above: Floats | float) -> Floats:
    return np.column_stack((rows["x"], rows["y"] + above, rows["z"]))
