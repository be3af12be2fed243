"""The recipes for the art and sound of The Well's games. Each is written into its game's own folder.

A game's module lists its `TOYS`, `PICTURES`, `SOUNDS` and `music`. A recipe's name is its file's.
"""

import importlib
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from engine.core.chance import stream
from engine.core.errors import UserError
from game.arcade.shelf import SHIPPED
from game.forge.sounds.mastering import write_sound
from game.forge.well.painting import save_picture
from game.forge.well.toys import Toy

GAMES = ("bricks", "chomp", "invaders", "blocks", "crates")
EFFECT_COMPRESSION, MUSIC_COMPRESSION = 0.85, 1.0


def build(names: Sequence[str]) -> None:
    """Write all, or those that are named: a game as `chomp`, or one file as `chomp/fox`."""
    jobs = {f"{game}/{name}": job for game in GAMES for name, job in _jobs(game)}
    if unknown := sorted(set(names) - {*jobs, *GAMES}):
        raise UserError(f"There is no recipe called {unknown[0]!r}", f"Use one of {', '.join(jobs)}")
    for name, job in jobs.items():
        if not names or name in names or name.partition("/")[0] in names:
            job(SHIPPED / name)
            print(f"{name}: written", file=sys.stderr)


def _jobs(game: str) -> Iterator[tuple[str, Any]]:
    module = importlib.import_module(f"game.forge.well.{game}")
    for recipes, write in ((module.TOYS, _toy), (module.PICTURES, _picture), (module.SOUNDS, _sound)):
        yield from ((recipe.__name__, partial(write, recipe)) for recipe in recipes)


def _toy(recipe: Any, path: Path) -> None:
    recipe(toy := Toy())
    toy.save(path.with_suffix(".zae"))


def _picture(recipe: Any, path: Path) -> None:
    save_picture(recipe(), path.with_suffix(".webp"))


def _sound(recipe: Any, path: Path) -> None:
    random = np.random.default_rng(stream(1, path.parent.name, path.name).getrandbits(64))
    loops = path.name == "music"
    compression = MUSIC_COMPRESSION if loops else EFFECT_COMPRESSION
    write_sound(recipe(random), loops, path.with_suffix(".ogg"), compression)
