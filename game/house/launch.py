"""Zombie House as the engine runs it: its set-up, its keys, and how to make its rules, view and sounds."""

import msgspec

from engine.app.game import Game, Sounds, View
from engine.input.bindings import USUAL_INPUTS, Bindings, Slots
from game.house.rules import HouseSimulation, buttons
from game.house.wording import say

BINDINGS = Bindings(
    inputs={
        **USUAL_INPUTS,
        "run": Slots("left_shift", "right_shift", "pad_left_trigger"),
        "attack": Slots("mouse_left", pad="pad_right_trigger"),
        "give_up": Slots("r", pad="pad_y"),
        "map": Slots("tab", "m", "pad_back"),
        "scent": Slots("q", pad="pad_left_bumper"),
    },
    buttons={
        "run": buttons.RUN,
        "attack": buttons.ATTACK,
        "give_up": buttons.GIVE_UP,
        "map": buttons.MAP,
        "scent": buttons.SCENT,
        "next_level": buttons.NEXT_LEVEL,
        "restart_level": buttons.RESTART_LEVEL,
    },
)


class HouseSetup(msgspec.Struct, frozen=True):
    """All that a run depends on, besides its commands. Recordings keep it."""

    seed: int
    level: int = 1
    overrides: dict[str, float] = msgspec.field(default_factory=dict)
    map_rows: list[str] | None = None
    difficulty: str = "normal"


def house_game(setup: HouseSetup) -> Game:
    """The game, not yet started."""

    def start() -> HouseSimulation:
        return HouseSimulation(setup.seed, setup.level, setup.overrides, setup.map_rows, setup.difficulty)

    return Game("house", say("title"), msgspec.to_builtins(setup), BINDINGS, start, _make_view, house_sounds)


def _make_view(simulation: HouseSimulation, detail: float) -> View:
    from game.house.view.view import HouseView

    return HouseView(simulation, detail)


def house_sounds(simulation: HouseSimulation) -> Sounds:
    """What there is to hear of a simulation."""
    from game.house.view.sounds import HouseSounds

    return HouseSounds(simulation)
