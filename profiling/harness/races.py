"""The races in `peers`, as scenes. A peer's library is imported only when its race is chosen."""

import importlib
import importlib.util
from dataclasses import replace
from pathlib import Path

from engine.core.errors import UserError
from harness.results import Race, printable
from harness.scene import UNDRAWN, Bench, Scene

INSTALL = "In the checkout, run: python -m pip install -e '.[peers]'"


def race_scenes(maps: list[Path], model: Path | None) -> list[Scene]:
    """With no `maps` they are generated, and with no `model` the crowd is of one of the game's zombies."""
    crowd = _scene("crowd", "A frame of 1,000 animated figures, beside Panda3D", "panda3d", model)
    return [
        _scene(
            "paths", "One path, beside pyastar2d and w9-pathfinding", "pyastar2d w9_pathfinding scipy", maps
        ),
        _scene("fields", "A whole distance field, beside dijkstra3d", "dijkstra3d scipy", maps),
        _scene("discs", "A tick of a packed horde, beside Box2D 3", "pyb2d3 scipy"),
        _scene("mixing", "A tick of 256 moving voices, beside OpenAL Soft", "cyal"),
        _scene("loading", "Loading a model, beside pycollada alone and trimesh", "collada trimesh"),
        replace(crowd, environment=UNDRAWN),
    ]


def _scene(name: str, about: str, needs: str, *inputs: list[Path] | Path | None) -> Scene:
    """`needs` are the modules that it imports, and `inputs` the arguments of its `races`."""

    def check() -> None:
        if missing := [module for module in needs.split() if not importlib.util.find_spec(module)]:
            raise UserError(f"The {name} race needs {' and '.join(missing)}, which cannot be found", INSTALL)
        for given in filter(None, inputs):
            _read(given)

    def measure(bench: Bench) -> None:
        for result in importlib.import_module(f"peers.{name}").races(*inputs):
            race = printable(result.name)
            while race in bench.findings.races:  # two maps of one name
                race += " again"
            bench.findings.races[race] = Race(result.peer, result.target, result.note)
            bench.record(f"{race}: ours", result.our_seconds * 1e3, "ms", "lower")
            bench.record(f"{race}: peer", result.peer_seconds * 1e3, "ms")
            bench.record(f"{race}: ratio", result.ratio, "\N{MULTIPLICATION SIGN}", "higher")

    return Scene(name, about, measure, check=check)


def _read(given: list[Path] | Path) -> None:
    if isinstance(given, Path):
        from peers.crowd import load_animated

        load_animated(given)
    else:
        from peers.maps import load_maps

        list(load_maps(given))
