"""From a description, such as `woman, 80y, 1.60m, herder, limping`, to a row of `BODY`."""

import difflib
import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from engine.assets.colours import from_display
from engine.core.chance import stream
from engine.core.errors import UserError
from game.city.body.row import BODY, DYES, LENGTHS, NAMED, NOTHING, TRAITS
from game.city.body.skeleton import GOAT_HEIGHT, GOAT_JOINTS, SCULPTED

LONGEST = 200  # characters in a description
HEIGHTS = (0.7, 1.3)  # the least and most that a body may be, as shares of what is usual at its age
RADIUS = 0.15  # of a person's disc, as a share of the height
GOAT_RADIUS = 0.42

_MEASURE = re.compile(r"(\d{1,3}(?:\.\d{1,3})?) ?(y|m|cm)", re.ASCII)
_UNITS = {"y": ("age", 1.0), "m": ("height", 1.0), "cm": ("height", 0.01)}
_SEED = re.compile(r"#(\d{1,9})", re.ASCII)
_WORD = re.compile(r"[\d.]+ (?:y|m|cm)\b|[^\s,]+")

Traits = dict[str, Any]


@cache
def vocabulary() -> dict[str, Any]:
    """The tables of `words.toml`."""
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def describe(text: str) -> np.void:
    """The body that some words describe. Later words override earlier ones, trait by trait.

    Raises `UserError` for an unknown word, or for an age or a height that no such body has.
    """
    if len(text) > LONGEST:
        raise UserError(f"The description is longer than {LONGEST} characters", "Use fewer words")
    said: Traits = {}
    for word in _WORD.findall(text.lower()):
        said |= _meaning(word)
    seed, settled = said.pop("seed", 0), vocabulary()["ordinary"] | said
    usual = _usual(settled["kind"], settled["age"])
    traits = _varied(usual, said, seed)
    least, most = (round(usual["height"] * share, 2) for share in HEIGHTS)
    if not least <= traits["height"] <= most:
        cause = f"No {traits['kind']} of {traits['age']:g} is {traits['height']:g} m tall"
        raise UserError(cause, f"Give a height from {least:.2f}m to {most:.2f}m, or another age")
    return _row(traits)


def _meaning(word: str) -> Traits:
    words = vocabulary()["words"]
    if word in words:
        return words[word]
    if measure := _MEASURE.fullmatch(word):
        trait, factor = _UNITS[measure[2]]
        return {trait: float(measure[1]) * factor}
    if seed := _SEED.fullmatch(word):
        return {"seed": int(seed[1])}
    if re.search(r"\d", word):
        raise UserError(f"{word!r} is no age, height or variant", "Write these as 35y, 1.72m and #17")
    nearest = difflib.get_close_matches(word, words, n=1, cutoff=0)[0]
    raise UserError(f"{word!r} describes no body", f"The nearest word is {nearest!r}")


@lru_cache(128)
def _usual(kind: str, age: float) -> Traits:
    """The traits of a kind of body at an age, before any other word."""
    growth = vocabulary()["growth"]
    traits = vocabulary()["ordinary"] | {"kind": kind, "age": age}
    own = {"years": growth["any"]["years"]} | growth[kind]
    if not own["years"][0] <= age <= own["years"][-1]:
        cure = f"Give an age from {own['years'][0]}y to {own['years'][-1]}y"
        raise UserError(f"No {kind} in the city is {age:g} years old", cure)
    for table in (growth["any"], own):
        nearest = np.abs(np.subtract(table["years"], age)).argmin()
        for name, values in table.items():
            is_name = isinstance(values[0], str)
            traits[name] = values[nearest] if is_name else float(np.interp(age, table["years"], values))
    return traits


def _varied(usual: Traits, said: Traits, seed: int) -> Traits:
    """Each trait takes one draw, whatever was said, so that changing a word disturbs no other trait."""
    chance, choices, spread = stream(seed, "body"), vocabulary()["choices"], vocabulary()["spread"]
    traits = {}
    for name, value in usual.items():
        draw = chance.random() if seed else 0
        if seed and name in spread:
            value *= 1 + spread[name] * (2 * draw - 1)
        given = said.get(name, value)
        if given in choices:
            given = choices[given][int(draw * len(choices[given]))]
        elif isinstance(given, str) and given.startswith("x"):
            given = value * float(given[1:])
        traits[name] = given
    return traits


def _row(traits: Traits) -> np.void:
    if traits["kind"] == "goat":  # nothing that people wear would fit
        traits |= {
            name: vocabulary()["words"]["goat"][name] for name in ("role", "outfit", "face", "headgear")
        }
    elif "goat" in (traits["role"], traits["outfit"]) or traits["face"] == NOTHING:
        raise UserError("A goat cannot become a person", "Leave out 'goat', or put it last")
    height, girth = traits["height"], traits["girth"]
    numbers = {
        **{name: traits[name] for name in TRAITS},
        **{name: min(traits[name], 1) for name in ("liveliness", "sociability", "courage")},
        **{name: names.index(traits[name]) for name, names in NAMED.items()},
        **(_goat_lengths(height) if traits["kind"] == "goat" else _lengths(traits)),
        "mass": traits["density"] * height**3 * girth**2,
        "radius": height * girth * (GOAT_RADIUS if traits["kind"] == "goat" else RADIUS),
        "dyes": [[_linear(traits[name]) for name in slot] for slot in DYES],
    }
    return np.array([tuple(numbers[name] for name in BODY.names or ())], BODY)[0]


def _goat_lengths(height: float) -> dict[str, float]:
    def span(first: str, second: str) -> float:
        return float(np.linalg.norm(GOAT_JOINTS[first] - GOAT_JOINTS[second])) * height / GOAT_HEIGHT

    hoof = GOAT_JOINTS["foot_left"][1] * height / GOAT_HEIGHT
    return dict.fromkeys(("ankle_height", "hand", "foot"), hoof) | {
        "shin": span("shin_left", "foot_left"),
        "thigh": span("thigh_left", "shin_left"),
        "torso": span("hips", "neck"),
        "neck": span("neck", "head"),
        "head": span("neck", "head") * 0.7,
        "hip_width": span("thigh_left", "thigh_right"),
        "shoulder_width": span("upper_arm_left", "upper_arm_right"),
        "upper_arm": span("upper_arm_left", "forearm_left"),
        "forearm": span("forearm_left", "hand_left"),
    }


def _lengths(traits: Traits) -> dict[str, float]:
    """Legs, torso, neck and head add up to the height. Arms, hands and feet keep pace with the legs."""
    height, breadth = traits["height"], traits["height"] * traits["girth"] ** 0.5
    limbs = height * traits["legs"] / (SCULPTED.ankle_height + SCULPTED.leg)
    lengths = {name: getattr(SCULPTED, name) * limbs for name in LENGTHS}
    return lengths | {
        "head": height * traits["head"],
        "neck": height * traits["neck"],
        "torso": height * (1 - traits["legs"] - traits["neck"] - traits["head"]),
        "shoulder_width": traits["shoulders"] * breadth,
        "hip_width": traits["hips"] * breadth,
        "foot": (SCULPTED.heel + SCULPTED.ball + SCULPTED.toes) * limbs,
    }


@cache
def _linear(colour: str) -> list[float]:
    return from_display(np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255).tolist()
