"""Loading the assets, and making houses of several sizes."""

import tracemalloc
from functools import partial

from engine.assets import load_model
from engine.assets.sound import load_sound
from engine.core.files import asset_path
from engine.render.maps import colour_recipe, surface_recipe
from game.house.plan import generate_plan
from game.house.settings import Settings
from game.house.view.scenery import dress
from harness.budgets import linear_budget
from harness.grid_models import SIZES, write_grid
from harness.results import Point
from harness.scene import Bench, Scene

ROOM_COUNTS = (10, 30, 100, 300)
LINEAR = (
    linear_budget("Time to parse a model", "Parsing a model"),
    linear_budget("Memory to parse a model", "Memory in parsing"),
)


def _assets(bench: Bench) -> None:
    from engine.assets.reading import read_model  # late, or it would add to every scene's memory

    survivor = asset_path("models", "characters", "survivor.dae")
    models, sounds = sorted(asset_path("models").rglob("*.dae")), sorted(asset_path("sounds").glob("*.ogg"))
    material = load_model(survivor).parts[0].material
    maps = colour_recipe(material), surface_recipe(material)
    bench.time("the survivor, parsed", lambda: read_model(survivor))
    bench.time("the survivor, from the cache", lambda: load_model(survivor))
    bench.time("the survivor's textures, decoded", lambda: [recipe.mipmaps(1) for recipe in maps])
    bench.time("every model, from the cache", lambda: [load_model(path) for path in models])
    bench.time("every sound, decoded", lambda: [load_sound(path) for path in sounds])
    bench.record("models", len(models), "")
    bench.record("sounds", len(sounds), "")


def _models(bench: Bench) -> None:
    from engine.assets.reading import read_model

    for size in SIZES[:-1] if bench.quick else SIZES:
        path, triangles = write_grid(bench.folder, size)
        parse = partial(read_model, path)
        bench.time(
            f"{triangles:,} triangles, parsed", parse, Point("Parsing a model", triangles, "triangles")
        )
        tracemalloc.start()
        parse()
        peak, point = tracemalloc.get_traced_memory()[1], Point("Memory in parsing", triangles, "triangles")
        tracemalloc.stop()
        bench.record(f"{triangles:,} triangles, most allocated", peak / 1e6, "MB", "lower", point)


def _houses(bench: Bench) -> None:
    for rooms in ROOM_COUNTS:
        generate = partial(generate_plan, bench.seed, 1, Settings(rooms=rooms))
        plan = generate()
        bench.time(f"plan of {rooms} rooms", generate, Point("Planning a house", len(plan.rooms), "rooms"))
        furnish = partial(dress, plan, detailed=True)
        bench.time(f"scenery of {rooms} rooms", furnish, Point("Dressing a house", len(plan.rooms), "rooms"))


SCENES = [
    Scene("assets", "Models, textures and sounds, read from files that the system has cached", _assets),
    Scene("models", "Parsing COLLADA files of up to a million triangles", _models, LINEAR, once=True),
    Scene("houses", "A house's plan and its scenery, at several sizes", _houses),
]
