"""Keeps the scene's level on the GPU, and gets the next one ready a little at a time."""

from engine.core.errand import Errand
from engine.render.device import Owner
from engine.render.level import GpuLevel
from engine.render.library import ModelLibrary, Role
from engine.render.materials import Materials
from engine.render.prepared_level import PreparedLevel
from engine.render.quality import Quality
from engine.scene.scene import Scene
from engine.scene.scenery import Scenery


class Levels:
    """Only one level's surfaces are on the GPU at a time. Textures and props stay, for later levels."""

    def __init__(self, quality: Quality, materials: Materials, library: ModelLibrary) -> None:
        self._quality, self._materials, self._library = quality, materials, library
        self.owner = Owner()
        self._current: GpuLevel | None = None
        self._next: tuple[Scenery, Errand[PreparedLevel]] | None = None

    def prepare(self, scenery: Scenery) -> Errand[PreparedLevel]:
        """Start on the work that needs no GL, unless that has been done."""
        if self._next is None or self._next[0] is not scenery:
            self._next = scenery, Errand(lambda: self._prepare(scenery))
        return self._next[1]

    def level_of(self, scene: Scene) -> GpuLevel:
        """The scene's level, uploaded now if need be. Each call also takes one step toward its `upcoming`."""
        if self._current is None or self._current.scenery is not scene.scenery:
            prepared, self._next = self.prepare(scene.scenery).result(), None
            props = [self._library.get(model, Role.PROP) for model in prepared.prop_models]
            self.owner.release()
            self._current = GpuLevel(self.owner, prepared, props)
            self._materials.upload_prefetched()
        elif scene.upcoming and (errand := self.prepare(scene.upcoming)).is_done():
            self._upload_a_little(errand.result())
        return self._current

    def _prepare(self, scenery: Scenery) -> PreparedLevel:
        self._materials.prefetch(part.material for part in scenery.surfaces)
        self._materials.prefetch([scenery.sky] if scenery.sky else [])
        self._library.prepare(props.model for props in scenery.props)
        return PreparedLevel(scenery, self._quality)

    def _upload_a_little(self, prepared: PreparedLevel) -> None:
        if self._materials.is_prefetching:
            self._materials.upload_decoded(most=1)
        elif missing := [model for model in prepared.prop_models if not self._library.has(model, Role.PROP)]:
            self._library.get(missing[0], Role.PROP)
