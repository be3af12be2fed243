"""A character's recipe, and writing its model files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.assets.model import Model
from engine.core.files import asset_path
from game.common.rig import Proportions, skeleton_for
from game.forge.characters.anatomy import bones_for
from game.forge.characters.clips import RECIPES as ANIMATED
from game.forge.characters.clips import clips_for
from game.forge.collada_writer import write_collada
from game.forge.sculpt.figure import Detail, Figure
from game.forge.sculpt.forms import Form

DETAILS = (
    Detail(level=0, atlas=1280, normal_atlas=1024, reach=4),
    Detail(level=1, atlas=768, normal_atlas=384, reach=6),
    Detail(level=2, atlas=256, normal_atlas=128, reach=9, oversampling=2),
)
GEAR_DETAILS = (
    Detail(level=0, atlas=768, normal_atlas=640, reach=4),
    Detail(level=1, atlas=384, normal_atlas=128, reach=6),
)


@dataclass(frozen=True)
class Recipe:
    """A skeleton's proportions, and the function that sculpts forms on it."""

    body: Proportions
    sculpt: Callable[[], list[Form]]
    details: Sequence[Detail] = DETAILS

    def write(self, name: str) -> None:
        """Write NAME.dae, with any clips, the coarser NAME_1.dae and so on, and the maps of each."""
        models, textures = asset_path("models", "characters"), asset_path("textures", "characters")
        for folder in (models, textures):
            folder.mkdir(parents=True, exist_ok=True)
        figure = Figure(self.sculpt(), bones_for(self.body))
        for detail in self.details:
            stem = f"{name}_{detail.level}" if detail.level else name
            part = figure.part(detail, textures / stem)
            clips = () if detail.level or name not in ANIMATED else clips_for(name, self.body, part.mesh)
            draft = models / f"{stem}.part"
            write_collada(Model((part,), skeleton=skeleton_for(self.body), clips=clips), draft)
            draft.replace(draft.with_suffix(".dae"))
