"""The numbers that `--set` changes: their defaults, units, ranges and meanings, and each level's own."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from engine.core.errors import UserError
from game.house.campaign import difficulty_factors, level_changes

MAX_LEVEL = 1_000_000


class About(NamedTuple):
    """What a setting means, and the values that it takes, both ends included."""

    unit: str
    least: float
    most: float
    meaning: str
    whole: bool


def _setting(default: float, unit: str, least: float, most: float, meaning: str) -> Any:
    about = About(unit, least, most, meaning, isinstance(default, int))
    return field(default=default, metadata={"about": about})


def _health(default: float, whose: str) -> Any:
    return _setting(default, "points", 0.001, 1e9, f"{whose} starting health")


def _damage(default: float, who: str) -> Any:
    return _setting(default, "points/s", 0, 1e9, f"What {who} deals to each enemy in reach")


@dataclass(frozen=True)
class Settings:
    """One level's settings. The defaults are those of level 1; a tile is a metre."""

    player_speed: float = _setting(2.0, "tiles/s", 0, 100, "Walking speed; running doubles it")
    player_stamina: float = _setting(5.0, "s", 0, 1e6, "How long a rested player can run")
    player_regen: float = _setting(0.2, "stamina/s", 0, 1e6, "Stamina regained while not running")
    wall_slide: int = _setting(1, "switch", 0, 1, "0 stops the player dead at a wall")
    player_hearing: float = _setting(20.0, "tiles", 0, 1e6, "How far zombies are heard, in a straight line")
    zombie_speed: float = _setting(0.5, "tiles/s", 0, 100, "Every zombie's speed")
    zombie_decision_rate: float = _setting(2.0, "s", 0.001, 1e6, "Time between a zombie's decisions")
    zombie_smell: float = _setting(15.0, "tiles", 0, 1e6, "How far zombies smell, by the shortest path")
    zombie_spawn: float = _setting(0.03, "chance", 0, 1, "A zombie on each free room tile")
    rooms: int = _setting(10, "count", 0, 2000, "The least number of rooms")
    hallways: int = _setting(4, "count", 0, 500, "The least number of hallways")
    obstacles: int = _setting(24, "count", 0, 10_000, "The least number of obstacles")
    chokepoints: int = _setting(0, "switch", 0, 1, "1 joins each wing to the next by a single doorway")
    porch: float = _setting(14.0, "tiles", 0, 100, "From the spawn to the first doorway, where there is room")
    reach: float = _setting(1.2, "tiles", 0, 20, "How far an attack reaches, between centres")
    player_health: float = _health(100.0, "The player's")
    player_damage: float = _damage(40.0, "the player, or a past self,")
    random_health: float = _health(16.0, "A random walker's")
    random_damage: float = _damage(10.0, "a random walker")
    line_health: float = _health(24.0, "A line walker's")
    line_damage: float = _damage(12.0, "a line walker")
    master_health: float = _health(320.0, "The master's")
    master_damage: float = _damage(22.0, "the master")
    master_charge: int = _setting(0, "switch", 0, 1, "1 lets the master charge, after a warning")
    master_armour: int = _setting(0, "switch", 0, 1, "1 gives the master armour in front")
    master_spores: int = _setting(0, "switch", 0, 1, "1 lets the master's spores sharpen the others' smell")
    plates: int = _setting(2, "count", 0, 3, "Floor plates that open the relic's case; 0 for no relic")
    relic_depth: float = _setting(0.0, "share", 0, 1, "How far in the relic lies; 0 is beside the spawn")
    par_lives: int = _setting(2, "count", 1, 1000, "The lives that a good player needs")
    par_time: float = _setting(150.0, "s", 0, 1e6, "The time that a good player needs, over all lives")

    def __post_init__(self) -> None:
        for name in ABOUT:
            _checked(name, getattr(self, name))


ABOUT: dict[str, About] = {setting.name: setting.metadata["about"] for setting in fields(Settings)}


def level_settings(level: int, overrides: Mapping[str, float], difficulty: str = "normal") -> Settings:
    """The settings of a level, counted from 1. `overrides` win over the level and the difficulty."""
    if not 1 <= level <= MAX_LEVEL:
        raise UserError(f"There is no level {level}", f"Choose one from 1 to {MAX_LEVEL:,}")
    values = level_changes(level).copy()
    for name, factor in difficulty_factors(difficulty).items():
        values[name] = round(
            values.get(name, getattr(Settings, name)) * factor, 0 if ABOUT[name].whole else 6
        )
    return Settings(**{name: _checked(name, value) for name, value in {**values, **overrides}.items()})


def parse_overrides(assignments: Iterable[str]) -> dict[str, float]:
    """The values of `--set NAME=VALUE` options, checked. Where a name is set twice, the last wins."""
    overrides = {}
    for assignment in assignments:
        name, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise UserError(f"--set {assignment} has no value", "Write NAME=VALUE, such as rooms=31")
        name = name.lower().replace("-", "_")
        try:
            overrides[name] = _checked(name, float(text))
        except ValueError:
            raise _refusal(name, text) from None
    return overrides


def _about(name: str) -> About:
    if name not in ABOUT:
        nearest = difflib.get_close_matches(name, ABOUT, n=1)
        cure = f"Use {nearest[0]}, if you meant that" if nearest else f"Use one of {', '.join(ABOUT)}"
        raise UserError(f"There is no setting called {name!r}", cure)
    return ABOUT[name]


def _checked(name: str, value: float) -> Any:
    """The value as the setting's own type, int or float."""
    about = _about(name)
    if not about.least <= value <= about.most or (about.whole and value % 1):  # NaN is in no range
        raise _refusal(name, f"{value:.12g}")
    if name == "plates" and value == 1:
        raise UserError("The setting plates cannot be '1'", "Give 2 or 3, or 0 for no relic")
    return int(value) if about.whole else float(value)


def _refusal(name: str, text: str) -> UserError:
    about = _about(name)
    number = "whole number" if about.whole else "number"
    return UserError(
        f"The setting {name} cannot be {text!r}",
        f"Give a {number} from {about.least:.12g} to {about.most:.12g} ({about.unit})",
    )
