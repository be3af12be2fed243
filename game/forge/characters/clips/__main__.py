"""Rewrites a character's clips without sculpting it again, or photographs them as strips of frames."""

import argparse
from dataclasses import replace
from pathlib import Path

from engine.assets import load_model
from engine.core.files import asset_path
from game.common.rig import skeleton_for
from game.forge.characters import recipe_for
from game.forge.characters.clips import RECIPES, clips_for
from game.forge.characters.clips.strips import VIEWS, photograph_strips
from game.forge.collada_writer import write_collada

MAIN_CLIPS = ("idle", "walk", "run", "attack", "flinch", "fall")


def main() -> None:
    """Make one character's clips afresh from its recipe, for the body that is already in its file."""
    parser = argparse.ArgumentParser(prog="python -m game.forge.characters.clips", description=main.__doc__)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("--strips", type=Path, metavar="FILE.png", help="photograph them, and write no model")
    parser.add_argument("--view", choices=VIEWS, default="side")
    parser.add_argument("--clips", nargs="+", default=MAIN_CLIPS, metavar="CLIP", help="those to photograph")
    arguments = parser.parse_args()

    path = asset_path("models", "characters", f"{arguments.name}.dae")
    body = recipe_for(arguments.name).body
    sculpted = load_model(path)
    clips = clips_for(arguments.name, body, sculpted.parts[0].mesh)
    model = replace(sculpted, skeleton=skeleton_for(body), clips=clips)
    if arguments.strips is None:
        write_collada(model, path)
    elif set(arguments.clips) <= set(names := [clip.name for clip in clips]):
        photograph_strips(model, arguments.clips, arguments.view).save(arguments.strips)
    else:
        parser.error(f"the clips are {', '.join(names)}")


if __name__ == "__main__":
    main()
