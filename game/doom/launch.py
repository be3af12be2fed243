"""Dungeon of Doom as the engine runs it: its set-up, its keys, and how to make its rules, view and sounds."""

import functools
from typing import TYPE_CHECKING

import msgspec

from engine.app.attendant import Attendant
from engine.app.game import Game, Sounds, View
from engine.input.bindings import Bindings, Slots
from game.doom.choices import BotName, Order

if TYPE_CHECKING:
    from game.doom.rules import Map
    from game.doom.simulation import DoomSimulation

BUTTONS = {order: 1 << bit for bit, order in enumerate(Order)}
AGAIN = 1 << len(BUTTONS)
BINDINGS = Bindings(
    inputs={
        "north": Slots("w", "up", "pad_dpad_up"),
        "south": Slots("s", "down", "pad_dpad_down"),
        "west": Slots("a", "left", "pad_dpad_left"),
        "east": Slots("d", "right", "pad_dpad_right"),
        "pickup": Slots("space", "p", "pad_a"),
        "look_around": Slots("l", pad="pad_x"),
        "gold": Slots("g", pad="pad_y"),
        "hello": Slots("h", pad="pad_left_bumper"),
        "quit": Slots("delete", "backspace", "pad_back"),
    },
    buttons={**{order.action: bit for order, bit in BUTTONS.items()}, "again": AGAIN},
    spares={
        "north": ("pad_left_stick_up", "kp_8"),
        "south": ("pad_left_stick_down", "kp_2"),
        "west": ("pad_left_stick_left", "kp_4"),
        "east": ("pad_left_stick_right", "kp_6"),
    },
    degrees_per_count=0.0,
    drag="mouse_left",  # nothing turns the view, but this keeps the pointer free for the panel
)


class DoomSetup(msgspec.Struct, frozen=True):
    """All that a run depends on, besides its commands. Recordings keep it, and so need no map file."""

    seed: int
    file_name: str
    lines: list[str]
    bot: BotName = "hunter"


def game_on(dungeon: "Map", seed: int, bot: BotName = "hunter") -> Game:
    """The game on a map that has been read."""
    return doom_game(DoomSetup(seed, dungeon.file_name, list(dungeon.lines), bot), dungeon)


def doom_game(setup: DoomSetup, dungeon: "Map | None" = None) -> Game:
    """The game, not yet started. Given the set-up's `dungeon`, it does not read that again."""

    @functools.cache
    def its_map() -> "Map":
        from game.doom.rules import Map

        return dungeon or Map(setup.lines, setup.file_name)

    def start() -> "DoomSimulation":
        from game.doom.simulation import DoomSimulation

        return DoomSimulation(its_map(), setup.seed, setup.bot)

    plain = msgspec.to_builtins(setup)
    return Game("doom", "Dungeon of Doom", plain, BINDINGS, start, _make_view, _make_sounds, _make_panel)


def _make_view(simulation: "DoomSimulation", detail: float) -> View:
    from game.doom.view.view import DoomView

    return DoomView(simulation, detail)


def _make_sounds(simulation: "DoomSimulation") -> Sounds:
    from game.doom.view.sounds import DoomSounds

    return DoomSounds(simulation)


def _make_panel() -> Attendant:
    from game.doom.view.pointing import Pointing

    return Pointing()
