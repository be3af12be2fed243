"""`load_model`, the first time and the second, against pycollada alone and trimesh."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import collada
import trimesh

from engine.assets import load_model, model_cache
from engine.assets.model import Model
from harness.grid_models import SIZES, write_grid
from peers.race import Result, Runner, race

SECOND_LOAD_TARGET = 10.0
PYCOLLADA_NOTE = "pycollada only parses: it builds no vertices to draw with"
_TRIANGLES_A_LAP, _MOST_LOADS = (
    50_000,
    20,
)  # small files are loaded many times a lap, to be long enough to time


def races() -> Iterator[Result]:
    """Three races at each size. The files are in the system's cache, and ours has a folder of its own."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.object(model_cache, "FOLDER", f"{folder}/cache"):
        for size in SIZES:
            yield from _races_on(*write_grid(Path(folder), size))


def _races_on(path: Path, triangles: int) -> Iterator[Result]:
    loads = min(max(_TRIANGLES_A_LAP // triangles, 1), _MOST_LOADS)

    def runner(name: str, load: Callable[[], Any], count: Callable[[Any], int]) -> Runner:
        return Runner(name, lambda: [load() for _ in range(loads)], lambda got: count(got[-1]) == triangles)

    def load_anew() -> Model:
        shutil.rmtree(model_cache.FOLDER, ignore_errors=True)
        return load_model(path)

    def count_ours(model: Model) -> int:
        return sum(len(part.mesh.triangles) for part in model.parts)

    first, second = (
        runner("first", load_anew, count_ours),
        runner("second", lambda: load_model(path), count_ours),
    )
    parser = runner(
        "pycollada", lambda: collada.Collada(str(path)), lambda file: len(file.geometries[0].primitives[0])
    )
    mesher = runner(
        "trimesh",
        lambda: trimesh.load_scene(path),
        lambda scene: sum(len(mesh.faces) for mesh in scene.geometry.values()),
    )
    of = f"load of {triangles:,} triangles"
    yield race(f"First {of}, beside pycollada", first, [parser], None, PYCOLLADA_NOTE, laps=3, units=loads)
    yield race(f"First {of}, beside trimesh", first, [mesher], None, laps=3, units=loads)
    yield race(f"Second {of}", second, [parser], SECOND_LOAD_TARGET, PYCOLLADA_NOTE, laps=3, units=loads)
