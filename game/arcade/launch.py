"""A definition as the engine runs it: its set-up, and how to make its rules, view and sounds."""

import functools
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec

from engine.app.game import Game, Sounds, View
from engine.core.errors import UserError
from engine.sim.tick import TICKS_PER_SECOND
from game.arcade.controls import BINDINGS
from game.arcade.shelf import SHIPPED, only_definition_in

if TYPE_CHECKING:
    from engine.rules.definition import Definition
    from game.arcade.guarded import GuardedPlay

MOST_TRIED = 50  # levels


class WellSetup(msgspec.Struct, frozen=True):
    """All that a run depends on, besides its commands. Recordings keep it, and so outlast edits to the file."""

    seed: int
    source: bytes  # the XML
    file: str  # whose folder has its pictures and sounds: absolute, or else among the shipped games
    level: Annotated[int, msgspec.Meta(ge=1)] = 1

    @property
    def path(self) -> Path:
        """Where the definition is, or was."""
        return SHIPPED / self.file


def file_name(path: Path) -> str:
    """What recordings and scores call a definition's file. A shipped game's is the same on every machine."""
    path = Path(os.path.abspath(path))  # noqa: PTH100, as a link's folder and not its target's has the assets
    name = path.relative_to(SHIPPED).as_posix() if path.is_relative_to(SHIPPED) else str(path)
    return name.encode(errors="replace").decode()


def read_game(path: Path) -> "Definition":
    """A definition, checked together with the files that it names. A folder stands for its only one."""
    from engine.rules.definition import read_definition
    from game.arcade.assets import check_assets

    check_assets(definition := read_definition(only_definition_in(path) or path))
    return definition


def game_of(definition: "Definition", seed: int, level: int = 1) -> Game:
    """The game of a definition that has been read, not yet started."""
    if not definition.levels:
        raise UserError("has no <level>", "Add one, with a row or more of symbols", definition.path)
    if not 1 <= level <= len(definition.levels):
        cure = f"Choose from 1 to {len(definition.levels)}"
        raise UserError(f"has no level {level}", cure, definition.path)

    def start() -> "GuardedPlay":
        from game.arcade.guarded import GuardedPlay

        return GuardedPlay(definition, seed, level)

    setup = msgspec.to_builtins(WellSetup(seed, definition.source, file_name(definition.path), level))
    make_sounds = functools.partial(sounds_of, effects=True)
    return Game("play", definition.title, setup, BINDINGS, start, _make_view, make_sounds)


def try_levels(definition: "Definition") -> None:
    """Play each level's first second with no key down, which finds most that run away. Raises `UserError`."""
    from engine.rules.play import Play

    for level in range(1, min(len(definition.levels), MOST_TRIED) + 1):
        Play(definition, 0, level).hold(ticks=TICKS_PER_SECOND)


def well_game(setup: WellSetup) -> Game:
    """The game of a recording. What is missing of its pictures and sounds is left out."""
    from engine.rules.definition import parse_definition

    if "\0" in setup.file:
        raise UserError("The recording has a faulty set-up", "Give a file that --record wrote")
    return game_of(parse_definition(setup.source, setup.path, check_files=False), setup.seed, setup.level)


def sounds_of(play: "GuardedPlay", effects: bool) -> Sounds:
    """Without `effects`, only the music."""
    from game.arcade.view.sounds import WellSounds

    return WellSounds(play, effects)


def _make_view(play: "GuardedPlay", detail: float) -> View:
    from game.arcade.assets import check_assets
    from game.arcade.view.view import WellView

    check_assets(play.definition)  # a recording's have not been
    return WellView(play, detail)
