"""The people in sight, as a few instanced batches."""

import numpy as np
from numpy.typing import ArrayLike

from engine.anim.limbs import PLACE
from engine.core.arrays import Array, Floats, Ints
from engine.scene.batch import Batch
from engine.scene.sight import Sight
from engine.scene.sprites import Shape, sprites
from game.city.motion import joints
from game.city.motion.poser import Builds, Poser, roster_builds
from game.city.rules.land import Land
from game.city.rules.tables import PEOPLE
from game.city.view.crowd.casting import LEVEL_REACH, UNSEEN, bound, cast
from game.city.view.crowd.contact import BLOTS_EACH, FOOTFALL, touch_ground
from game.city.view.crowd.dressing import Instances, dress
from game.city.view.wardrobe import Wardrobe

TRIANGLE_BUDGET = 500_000  # at a detail of 1; it falls with the cube, to 13,500 at 0.3
CUT, RECOVERY, EASY = 0.85, 1.004, 0.75  # the reach is cut over budget, and recovers while the load is easy
MOST_CUTS = 12
LIFTED = 0.2  # metres, about the neck, over which a load passes from the arms to the shoulder
SHADOWED_WITHIN = 28.0  # metres; about as far as the one shadow map that holds figures reaches


class Crowd:
    """Draws a `people` table. It keeps what it needs from frame to frame, and notices jumps by itself.

    After `batches`, `sprites` holds that frame's contact shadows and `footfalls` its rows of `FOOTFALL`.
    """

    def __init__(self, detail: float, builds: Builds | None = None) -> None:
        """`detail` is 1 for the high preset and 0.3 for the low. By default, bodies are the roster's."""
        wardrobe, self._builds = Wardrobe(), builds or roster_builds()
        self.models, self._worn = wardrobe.models, wardrobe.worn(self._builds.bodies)
        self._costs = np.where(self._worn >= 0, wardrobe.triangles[self._worn], 0).sum(axis=-1)
        self._dyes = np.ascontiguousarray(self._builds.bodies["dyes"])
        self._ends = np.zeros(len(self.models), np.int64)
        self._is_coarsest = np.isin(np.arange(len(self.models)), self._worn[:, -1]).tolist()
        self._detail = self._reach = float(detail)
        self._poser = Poser(self._builds, PEOPLE.seats)  # it outlasts the table's growth, or all would twitch
        self._make_room(0)

    def batches(
        self, people: Array, land: Land, ticks: float, eye: ArrayLike, sight: Sight, hidden_id: int = 0
    ) -> list[Batch]:
        """Those in sight, posed for a time. `hidden_id` is posed but not drawn. The next call reuses the arrays."""
        if len(people) != len(self._levels):
            self._make_room(len(people))
        poser, levels, bodies = self._poser, self._levels, self._builds.bodies
        posed = self._cast(people, eye, sight, hidden_id)
        poser.pose(people, posed, land, ticks)
        self._ticks = ticks
        fits, instances = self._builds.fits, self._instances
        dress(people, posed, levels, poser.frames, self._worn, fits, self._dyes, instances, self._ends)
        shadows, falls = touch_ground(
            people, posed, levels, bodies, poser.poises, poser.feet, poser.frames, self._blots, self._falls
        )
        self.sprites, self.footfalls = self._blots[:shadows], self._falls[:falls]

        batches, start, (transforms, tints, palettes, dyes) = [], 0, instances
        all_cast = self._detail > 0.5 and LEVEL_REACH[-2] * self._reach < SHADOWED_WITHIN
        for model, end, is_coarsest in zip(self.models, self._ends.tolist(), self._is_coarsest, strict=True):
            if start < end:
                run, start, casts = slice(start, end), end, all_cast or not is_coarsest
                batches.append(
                    Batch(
                        model, transforms[run], tints[run], palettes[run], casts_shadow=casts, dyes=dyes[run]
                    )
                )
        return batches

    def is_posed(self, rows: ArrayLike) -> Array:
        """Whether some rows were posed in the last frame. If not, what they carry is out of sight too."""
        return self._poser.poises["ticks"][np.asarray(rows)] == self._ticks

    def loads(self, rows: ArrayLike) -> Floats:
        """Model-to-world `[n, 3, 4]` for what some posed rows carry: upright, about its middle."""
        return self._transforms(rows, joints.LOAD)

    def fists(self, rows: ArrayLike) -> Floats:
        """The same for what turns with the right hand, such as a stick, which runs through the fist along z."""
        return self._transforms(rows, joints.GRIPS[joints.RIGHT])

    def borne(self, rows: Ints) -> Floats:
        """How nearly each one's load rests on a shoulder or the head, from 0 to 1."""
        heights = self._poser.frames[rows, :, PLACE, 1]
        return np.clip((heights[:, joints.LOAD] - heights[:, joints.NECK]) / LIFTED + 0.5, 0, 1)

    def _transforms(self, rows: ArrayLike, joint: int) -> Floats:
        return np.ascontiguousarray(self._poser.frames[np.asarray(rows), joint].swapaxes(1, 2), np.float32)

    def _cast(self, people: Array, eye: ArrayLike, sight: Sight, hidden_id: int) -> Ints:
        bound(people, self._builds.bodies, self._cylinders)
        seen = sight.sees(self._cylinders, or_their_shadows=self._detail > 0.5)
        place, budget = tuple(np.asarray(eye, float).tolist()), TRIANGLE_BUDGET * self._detail**3
        for _ in range(MOST_CUTS):
            count, triangles = cast(
                people, seen, place, self._reach, int(hidden_id), self._costs, self._levels, self._posed
            )
            if triangles <= budget or self._reach < self._detail * CUT**MOST_CUTS:
                break
            self._reach *= CUT
        if triangles < budget * EASY:
            self._reach = min(self._reach * RECOVERY, self._detail)
        return self._posed[:count]

    def _make_room(self, rows: int) -> None:
        self._instances = Instances.with_room_for(rows)
        self._cylinders = np.zeros((rows, 5), np.float32)
        self._levels, self._posed = np.full(rows, UNSEEN, np.int64), np.zeros(rows, np.int64)
        self._blots = sprites(Shape.BLOT, np.zeros((rows * BLOTS_EACH, 3)), 0, 0, 0)
        self._falls = np.zeros(rows * len(joints.LEGS), FOOTFALL)
        self.sprites, self.footfalls, self._ticks = self._blots[:0], self._falls[:0], -np.inf
