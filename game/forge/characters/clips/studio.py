"""Records stances as clips, keeping feet within reach and falling bodies out of the floor."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from engine.anim import Animator, posed_positions
from engine.assets.model import Clip, Mesh
from engine.core.arrays import Floats
from game.common.motion import DIRECTIONS, directed
from game.common.rig import JOINTS, SIDES, Proportions
from game.forge.characters.clips.puppet import Puppet
from game.forge.characters.clips.stance import Stance, through

KEYS_PER_CYCLE = 32
KEYS_PER_SECOND = 40
SETTLING_ROUNDS = 12
FLESH_GIVES = 0.008  # metres that a lying body sinks, so that it is seen to touch


class Studio:
    """Makes clips for one body."""

    def __init__(self, body: Proportions, mesh: Mesh) -> None:
        if mesh.joints is None:
            raise ValueError("the mesh has no skin")
        self.body, self._mesh, self._puppet = body, mesh, Puppet(body)
        self._unused = ~np.isin(range(len(JOINTS)), mesh.joints) & np.isin(JOINTS, ("weapon", "lantern"))
        # Which control lifts each vertex off the floor, and the metres in one unit of that control.
        owners = np.array(JOINTS)[mesh.joints[:, 0]]
        self._lifts = {}
        for side, held in zip(SIDES, ("weapon", "lantern"), strict=True):
            calf = (owners == f"shin_{side}") & (mesh.positions[:, 1] < body.ankle_height + body.shin * 0.7)
            self._lifts[f"{side}_foot"] = calf | np.isin(owners, (f"foot_{side}", f"toe_{side}")), body.leg
            hand = np.isin(owners, (f"forearm_{side}", f"hand_{side}", held))
            self._lifts[f"{side}_hand"] = hand, body.upper_arm + body.forearm
        self._lifts["hips"] = ~np.any([vertices for vertices, _ in self._lifts.values()], axis=0), body.leg

    def cycle(self, name: str, seconds: float, stance_at: Callable[[float], Stance]) -> Clip:
        """A looping clip, from the stance at each phase from 0 to 1."""
        stances = self._within_reach([stance_at(key / KEYS_PER_CYCLE) for key in range(KEYS_PER_CYCLE)])
        return self._record(name, seconds, [*stances, stances[0]])

    def gait(
        self, name: str, stride: float, speed: float, stance_at: Callable[[float, float], Stance]
    ) -> Clip:
        """A cycle that covers `stride` metres at `speed`. `stance_at` takes that in leg lengths, and a phase."""
        return self.cycle(name, stride / speed, partial(stance_at, stride / self.body.leg))

    def gaits(
        self, name: str, stride: float, speed: float, stance_at: Callable[[int, float, float], Stance]
    ) -> list[Clip]:
        """A `gait` for each direction of travel, whose number `stance_at` takes first."""
        return [
            self.gait(directed(name, way), stride, speed, partial(stance_at, way))
            for way in range(DIRECTIONS)
        ]

    def action(self, name: str, seconds: float, keys: Mapping[float, Stance]) -> Clip:
        """A clip that passes through key stances, by their share of its time."""
        return self._record(name, seconds, self._within_reach(through(keys, _shares(seconds))))

    def fall(self, seconds: float, keys: Mapping[float, Stance]) -> Clip:
        """Like `action`, but nothing passes through the floor: aim a part below it, and it lies on it."""
        return self._record("fall", seconds, [self._settled(key) for key in through(keys, _shares(seconds))])

    def _record(self, name: str, seconds: float, stances: Sequence[Stance]) -> Clip:
        poses = np.array([self._puppet.pose(stance) for stance in stances])
        poses[:, self._unused] = self._puppet.skeleton.rest[self._unused]  # so that they need no keys
        return Clip(name, np.linspace(0, seconds, len(poses), dtype=np.float32), poses)

    def _within_reach(self, stances: Sequence[Stance]) -> list[Stance]:
        """Sinks the hips wherever a foot would be out of reach, easing into and out of the dip."""
        needed = maximum_filter1d([self._puppet.overreach(stance) for stance in stances], 5, mode="wrap")
        dips = uniform_filter1d(needed, 5, mode="wrap")
        return [stance.plus(hips=(0, -dip, 0)) for stance, dip in zip(stances, dips, strict=True)]

    def _settled(self, stance: Stance) -> Stance:
        """Finds how little each control must be raised for its vertices to clear the floor."""
        raised = dict.fromkeys(self._lifts, 0.0)
        settled = stance
        for _ in range(SETTLING_ROUNDS):
            still = Clip("", np.zeros(1), self._puppet.pose(settled)[None])
            heights = posed_positions(self._mesh, Animator(self._puppet.skeleton, [still]).play(0, [0])[0])[
                :, 1
            ]
            if settled is stance and heights.min() > -FLESH_GIVES:
                break
            for control, (vertices, unit) in self._lifts.items():
                raised[control] = max(
                    raised[control] - 0.8 * (heights[vertices].min() + FLESH_GIVES) / unit, 0
                )
            settled = stance.plus(**{control: (0, lift, 0) for control, lift in raised.items()})
        return settled


def _shares(seconds: float) -> Floats:
    return np.linspace(0, 1, round(seconds * KEYS_PER_SECOND) + 1)
