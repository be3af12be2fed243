"""The characters' movements, with one recipe for each character.

A recipe describes `Stance`s: cycles as functions of their phase, and actions as a few keys. `footwork`
places the feet, `puppet` bends the limbs to reach, and `studio` records the result as clips.
"""

from engine.assets.model import Clip, Mesh
from game.common.rig import Proportions
from game.forge.characters.clips import line_walker, master, random_walker, survivor
from game.forge.characters.clips.studio import Studio

RECIPES = {"survivor": survivor, "random": random_walker, "line": line_walker, "master": master}


def clips_for(name: str, body: Proportions, mesh: Mesh) -> tuple[Clip, ...]:
    """Every clip of the character `name`. Its skinned `mesh` shows where a falling body meets the floor."""
    return tuple(RECIPES[name].clips(Studio(body, mesh)))
