"""Where the feet go in a walk or a run. A planted foot moves back exactly as fast as the body goes on."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator

from engine.assets.transforms import rotation_matrices, turn_about
from game.common.rig import SIDES
from game.forge.characters.clips.stance import Stance

HALF_HIP_WIDTH = 0.115  # in leg lengths, near enough for keeping turned feet apart
TURNING_SWING, TURNING_LIFT = 0.45, 0.045  # a share of the cycle, and leg lengths
LEGS_FACE = (0, 36, 64, -36, 0, 36, -64, -36)  # degrees to the left, for each direction of travel
BACKWARD = (3, 4, 5)


@dataclass(frozen=True)
class Step:
    """One foot's cycle, which starts as it lands. Lengths are in leg lengths and angles in degrees."""

    planted: float  # the share of the cycle spent on the floor
    lift: float  # at the top of the swing
    highest: float = 0.4  # when that is, as a share of the swing
    early: float = 0.7  # the share of the lift reached in half that time
    strike: float = -15  # the sole's pitch as it lands: toes up
    push: float = 40  # and as it leaves: heel up
    carry: float = 15  # and in the middle of the swing
    behind: float = 0.0  # how far behind the hips the middle of its time on the floor is
    wide: float = 0.0  # how far outside its hip it lands
    arc: float = 0.0  # how far outward it swings
    kick: float = 0.0  # how far it is flung onward at the top of the swing
    splay: float = 6  # toes out

    def at(self, phase: float, stride: float) -> tuple[float, float, float, float]:
        """How far the foot is outward, up and onward, and its pitch."""
        lands = self.planted * stride / 2 - self.behind
        if phase < self.planted:
            pitch = _curve(phase / self.planted, {0: self.strike, 0.2: 0, 0.55: 0, 1: self.push})
            return self.wide, 0.0, lands - phase * stride, pitch
        swing, top = (phase - self.planted) / (1 - self.planted), self.highest
        # It leaves and meets the floor moving nearly with it, so that it does not skid.
        ground_speed = -0.85 * stride * (1 - self.planted)
        path = CubicHermiteSpline((0, 1), (lands - self.planted * stride, lands), (ground_speed,) * 2)
        pitches = {0: self.push, 0.15: self.push * 1.25, 0.55: self.carry, 0.9: self.strike, 1: self.strike}
        return (
            self.wide + self.arc * np.sin(np.pi * swing) ** 2,
            self.lift * _curve(swing, {0: 0, top / 2: self.early, top: 1, 0.88: 0.35, 1: 0}),
            float(path(swing)) + _curve(swing, {0: 0, top / 3: 0, top: self.kick, 1: 0}),
            _curve(swing, pitches),
        )


def _curve(share: float, keys: dict[float, float]) -> float:
    return float(PchipInterpolator(list(keys), list(keys.values()))(share))


def stepping(
    stance: Stance,
    phase: float,
    stride: float,
    steps: tuple[Step, Step],
    travel: float = 0,
    facing: float = 0,
) -> Stance:
    """The stance with its feet `phase` through a `stride`, in leg lengths, of a left and a right step.

    The body moves `travel` degrees to the left of ahead, on feet that point `facing` degrees to the left.
    """
    onward = np.array((np.sin(np.radians(travel)), 0, np.cos(np.radians(travel))))
    leftward = np.array((np.cos(np.radians(facing)), 0, -np.sin(np.radians(facing))))
    feet = {}
    for (side, sign), step, delay in zip(SIDES.items(), steps, (0, 0.5), strict=True):
        outward, up, along, pitch = step.at((phase - delay) % 1, stride)
        turned_lane = sign * HALF_HIP_WIDTH * (leftward - (1, 0, 0))
        feet[f"{side}_foot"] = onward * along + leftward * sign * outward + (0, up, 0) + turned_lane
        feet[f"{side}_sole"] = (pitch, facing + sign * step.splay, 0)
    return stance.but(**feet)


def turning(stance: Stance, phase: float, degrees: float) -> Stance:
    """The stance stepping round on the spot, as the body turns `degrees` to the left in each cycle."""
    feet = {}
    for (side, sign), delay in zip(SIDES.items(), (0, 0.5), strict=True):
        since_lifting = (phase - delay) % 1
        swing = min(since_lifting / TURNING_SWING, 1)
        yaw = degrees * (swing * swing * (3 - 2 * swing) - since_lifting - (1 - TURNING_SWING) / 2)
        lane = np.array((sign * HALF_HIP_WIDTH, 0, 0))
        place = rotation_matrices(turn_about((0, 1, 0), yaw)) @ (lane + stance[f"{side}_foot"]) - lane
        feet[f"{side}_foot"] = np.add(place, (0, TURNING_LIFT * np.sin(np.pi * swing), 0))
        feet[f"{side}_sole"] = np.add(stance[f"{side}_sole"], (12 * np.sin(np.pi * swing), yaw, 0))
    return stance.but(**feet)
