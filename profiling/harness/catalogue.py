"""Which scenes a command line offers, and which of them it asks for."""

import importlib
import pkgutil
from argparse import Namespace
from dataclasses import replace

import scenes
from engine.core.errors import UserError
from harness.scene import Scene


def offered_scenes(arguments: Namespace, module: str = "") -> list[Scene]:
    """For `run`, those of every file in the `scenes` folder, or of one `module` there.

    A worker imports only its own, so that no other game is in the memory that it measures.
    """
    if arguments.command == "demo":
        from harness.demos import demo_scene

        return [demo_scene(path, arguments) for path in dict.fromkeys(arguments.files)]
    if arguments.command == "peers":
        from harness.races import race_scenes

        return race_scenes(arguments.maps, arguments.model)
    names = [module] if module else [file.name for file in pkgutil.iter_modules(scenes.__path__, "scenes.")]
    found = [replace(scene, module=name) for name in names for scene in importlib.import_module(name).SCENES]
    return sorted(found, key=lambda scene: scene.opt_in)


def chosen_scenes(offered: list[Scene], names: list[str], quick: bool) -> list[Scene]:
    """A name picks the scene of that name, or else all that begin with it. No names pick the usual ones."""
    if not names:
        return [scene for scene in offered if not scene.opt_in and not (quick and scene.slow)]
    chosen: list[Scene] = []
    for name in names:
        matches = [scene for scene in offered if scene.name.startswith(name.lower())]
        if not matches:
            cure = f"Choose from {', '.join(scene.name for scene in offered)}"
            raise UserError(f"Nothing to measure is called {name!r}", cure)
        chosen += [scene for scene in matches if scene.name == name.lower()] or matches
    return [scene for scene in offered if scene in chosen]
