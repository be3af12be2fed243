"""Every motion's controls over its length, sampled once from the keys in `people.toml` and `goats.toml`."""

import math
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Floats
from engine.sim.tick import TICK
from game.city.motion import acts
from game.city.motion import controls as c

DEGREE = math.radians(1)
_PLAIN, _ANGLES = (1.0, 1.0, 1.0), (DEGREE,) * 3
_TRACKS: dict[str, tuple[int, tuple[float, ...]]] = {  # the first control of each, and its units
    "shift": (c.SHIFT, _PLAIN),
    "hips": (c.HIPS_TURN, _ANGLES),
    "chest": (c.CHEST_TURN, _ANGLES),
    "head": (c.HEAD_TURN, _ANGLES),
    "neck": (c.NECK_PITCH, (DEGREE,)),
    "jaw": (c.JAW_PITCH, (DEGREE,)),
    "watch": (c.WATCH, (1.0,)),
    "aim": (c.AIM, (1.0, 1.0)),
    "hold": (c.HOLD, (1.0,)),
    "left": (c.ARMS[0], (*_PLAIN, *_ANGLES, 1.0)),
    "right": (c.ARMS[1], (*_PLAIN, *_ANGLES, 1.0)),
    "clearance": (c.CLEARANCE, _PLAIN),
    "load": (c.LOAD_PLACE, _PLAIN),
    "left_foot": (c.FEET[0], (1.0, 1.0)),
    "right_foot": (c.FEET[1], (1.0, 1.0)),
}


class Repertoire(NamedTuple):
    """By species, and then by motion."""

    samples: Floats  # [.., SAMPLES + 1, CONTROLS]
    takes_over: Floats  # [.., CONTROLS]: 1 where the motion replaces those before it, 0 where it adds to them
    loops: Floats  # the seconds that a lasting motion takes to repeat; 0 if it keeps time with the stride


@cache
def repertoire() -> Repertoire:
    """What a species has no keys for leaves its body as it is."""
    shape = 2, acts.MOTIONS
    made = Repertoire(
        np.zeros((*shape, c.SAMPLES + 1, c.CONTROLS)), np.zeros((*shape, c.CONTROLS)), np.zeros(shape)
    )
    for species, file in ((c.PEOPLE, "people.toml"), (c.GOATS, "goats.toml")):
        for name, tracks in tomllib.loads(Path(__file__).with_name(file).read_text("utf-8")).items():
            _add(made, (species, getattr(acts, name.upper())), tracks)
    return made


def _add(made: Repertoire, index: tuple[int, int], tracks: dict[str, Any]) -> None:
    made.loops[index], adds = tracks.pop("seconds", 0.0), tracks.pop("adds", False)
    is_act = index[1] < acts.ACTS
    length = acts.LENGTH[index[1]] * TICK if is_act else made.loops[index] or 1.0
    for name, keys in tracks.items():
        first, units = _TRACKS[name]
        values = _curve(np.array(keys), length, not is_act) if isinstance(keys[0], list) else np.array(keys)
        given = values.shape[-1]  # numbers left off the end are 0
        made.samples[index][:, first : first + given] = values * units[:given]
        made.takes_over[index][first : first + len(units)] = name in ("left", "right") and not adds
    made.takes_over[index][c.CLEARANCE : c.CLEARANCE + 3] = made.takes_over[index][c.ARMS[1]]


def _curve(keys: Floats, length: float, loops: bool) -> Floats:
    """A cubic through rows of a time and its values, which never overshoots one (Fritsch and Butland, 1984)."""
    times, values = keys[:, 0], keys[:, 1:]
    if loops:
        times, values = np.concatenate((times - length, times, times + length)), np.tile(values, (3, 1))
    spans = np.diff(times)[:, None]
    rates = np.diff(values, axis=0) / spans
    slopes = np.zeros(values.shape)
    product = rates[:-1] * rates[1:]
    np.divide(2 * product, rates[:-1] + rates[1:], out=slopes[1:-1], where=product > 0)
    places = np.interp(np.linspace(0, length, c.SAMPLES + 1), times, np.arange(len(times)))
    key = np.minimum(places.astype(int), len(spans) - 1)
    t = (places - key)[:, None]
    bulge = t * (1 - t) * ((slopes[key] - rates[key]) * (1 - t) - (slopes[key + 1] - rates[key]) * t)
    return values[key] + spans[key] * (rates[key] * t + bulge)
