"""A pose as an animator thinks of it: where the hips, feet and hands are, and which way the trunk faces."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator

from engine.core.arrays import Floats


class Stance:
    """Named controls, all in the model's axes: x to its left, y up, z ahead.

    Angles are (pitch, yaw, roll) in degrees: bowing, turning left, and tipping to the right.

    - `hips`: the move from standing, in leg lengths.
    - `pelvis`, `chest`, `head`: angles, each of the whole model's and not of the part below.
    - `crane`: degrees by which the neck juts forward. `jaw`: degrees open.
    - `left_foot`: the move from standing, in leg lengths. `left_sole`: its angles; pitch rocks it on its
      heel or its ball. `left_knee`: degrees by which the knee points left of the foot.
    - `left_hand`: the wrist from the shoulder, in arm lengths. `left_elbow`: the way the elbow points.
      `left_thumb`: the way the thumb points, and so a weapon. `left_wrist`: degrees bent toward the palm.
    - `right_`: likewise. `lantern`: its angles from hanging straight.
    """

    def __init__(self, controls: Mapping[str, ArrayLike]) -> None:
        self.controls = {name: np.array(value, float) for name, value in controls.items()}

    def __getitem__(self, name: str) -> Floats:
        return self.controls[name]

    def but(self, **changes: ArrayLike) -> "Stance":
        """This stance with some controls set anew."""
        return Stance(
            self.controls | {name: np.reshape(to, self[name].shape) for name, to in changes.items()}
        )

    def plus(self, **changes: ArrayLike) -> "Stance":
        """This stance with some controls moved."""
        return self.but(**{name: self[name] + np.asarray(by) for name, by in changes.items()})


STANDING = Stance(
    {
        **dict.fromkeys(("hips", "pelvis", "chest", "head", "lantern"), (0, 0, 0)),
        **dict.fromkeys(("left_foot", "right_foot", "left_sole", "right_sole"), (0, 0, 0)),
        **dict.fromkeys(("crane", "jaw", "left_knee", "right_knee", "left_wrist", "right_wrist"), 0),
        "left_hand": (0.2, -0.95, 0.1),
        "right_hand": (-0.2, -0.95, 0.1),
        "left_elbow": (0.4, -0.2, -1),
        "right_elbow": (-0.4, -0.2, -1),
        "left_thumb": (0, 0, 1),
        "right_thumb": (0, 0, 1),
    }
)


def through(keys: Mapping[float, Stance], shares: Floats) -> list[Stance]:
    """The stances at `shares` of a movement through `keys`. It eases at both ends and never overshoots."""
    times, stances = [-1.0, *keys, 2.0], [keys[0], *keys.values(), keys[1]]
    curves = {
        name: PchipInterpolator(times, [stance[name] for stance in stances])(shares)
        for name in STANDING.controls
    }
    return [Stance({name: curve[frame] for name, curve in curves.items()}) for frame in range(len(shares))]


def wave(phase: float, peak: float = 0.0, beats: int = 1) -> float:
    """A swing between -1 and 1, `beats` times in each cycle of `phase`, that is highest at `peak`."""
    return float(np.cos(2 * np.pi * beats * (phase - peak)))


def pulse(phase: float, peak: float, width: float) -> float:
    """A bump from 0 to 1 and back, once in each cycle, that lasts `width` either side of `peak`."""
    distance = abs((phase - peak + 0.5) % 1 - 0.5)
    return float(np.cos(np.pi / 2 * min(distance / width, 1)) ** 2)
