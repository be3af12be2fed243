"""Every model that has been uploaded. Each is kept for as long as the renderer, to serve later levels too."""

from collections.abc import Iterable
from enum import IntEnum, auto

from engine.assets.model import Model
from engine.core.arrays import Floats
from engine.render.device import Owner
from engine.render.materials import Materials
from engine.render.meshes import GpuModel
from engine.render.tangents import tangents_of


class Role(IntEnum):
    """A model's copies are placed once a frame, so it is uploaded apart for each role that it plays."""

    PROP = auto()
    SOLID = auto()
    GHOST = auto()


class ModelLibrary:
    """Uploads a model on first use, or sooner if told."""

    def __init__(self, owner: Owner, materials: Materials) -> None:
        self._owner, self._materials = owner, materials
        self._tangents: dict[Model, list[Floats]] = {}
        self._uploaded: dict[tuple[Model, Role], GpuModel] = {}

    def prepare(self, models: Iterable[Model]) -> None:
        """Do the part that needs no GL."""
        for model in models:
            if model not in self._tangents:
                self._materials.prefetch(part.material for part in (*model.parts, *model.lines))
                self._tangents[model] = [tangents_of(part.mesh) for part in model.parts]

    def has(self, model: Model, role: Role) -> bool:
        """Whether `get` has nothing left to upload."""
        return (model, role) in self._uploaded

    def get(self, model: Model, role: Role) -> GpuModel:
        """The model on the GPU."""
        if (uploaded := self._uploaded.get((model, role))) is None:
            self.prepare([model])
            self._materials.upload_prefetched()
            uploaded = self._uploaded[model, role] = GpuModel(self._owner, model, self._tangents[model])
        return uploaded
