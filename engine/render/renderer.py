"""Draws a scene: culls it, uploads what changed, and runs the passes in order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from engine.assets.model import Material, Model
from engine.core.timing import stopwatch
from engine.render.canvases import Canvases
from engine.render.counters import Counters, counters
from engine.render.device import Owner
from engine.render.draw_list import DrawList
from engine.render.level import GpuLevel
from engine.render.levels import Levels
from engine.render.library import ModelLibrary, Role
from engine.render.lights import MovingLights
from engine.render.materials import Materials
from engine.render.meshes import GpuModel
from engine.render.passes.order import Frame, Passes, Steps
from engine.render.passes.overlay import OverlayPass
from engine.render.placer import Placer, Placing
from engine.render.quality import Quality
from engine.render.reloading import Reloader
from engine.render.targets import Size, Target
from engine.render.timers import PassTimers
from engine.render.uniforms import FrameUniforms
from engine.scene.batch import Batch
from engine.scene.marks import MARK
from engine.scene.scene import Scene, Viewport
from engine.scene.sight import Sight, sight_of

if TYPE_CHECKING:
    from engine.render.outdoors.layers import Layers
    from engine.render.outdoors.passes import OutdoorPasses
    from engine.render.studies import Studies
    from engine.scene.outdoors.outdoors import Outdoors


class Renderer:
    """Owns every GL object. Only one may draw in a context at a time, since tables stay bound between frames."""

    def __init__(self, quality: Quality) -> None:
        self.quality = quality
        self._owner, self._canvas_owner = Owner(), Owner()
        self._canvases: Canvases | None = None

        owner = self._owner
        self.shaders = Reloader(owner, lambda: self._uniforms.follow_program())
        self.timers = PassTimers(owner)
        self._materials = Materials(owner, quality)
        self._library = ModelLibrary(owner, self._materials)
        self._placer = Placer(owner)
        self._levels = Levels(quality, self._materials, self._library)
        self._passes = Passes(owner, quality, self._materials)
        self._studies: Studies | None = None
        self._outdoors: OutdoorPasses | None = None
        self._layers: Layers | None = None
        self._overlay = OverlayPass(owner)
        self._uniforms = FrameUniforms(owner, self._passes.surface_program)
        self._lights = MovingLights(owner, self._uniforms)

    def viewport(self, size: Size) -> Viewport:
        """What views should know about a picture of that size from this renderer."""
        return Viewport(*size, self.quality.detail, self.quality.light_shadows)

    def draw(self, scene: Scene, target: Target, scale: float = 1.0) -> Counters:
        """Fill `target`, which needs a depth buffer. All but the overlay is drawn at `scale` of its size."""
        counters.draws = counters.triangles = counters.uploaded_bytes = 0
        level = self._levels.level_of(scene)
        sight = _sight_in(scene)
        self._describe(scene, level, sight)
        draw_list = self._gather(scene, level, sight)
        stopwatch.lap("culling")
        for name in self._steps(self._frame(scene, level, draw_list, target, scale)):
            self.timers.begin(name)
        self.timers.end_frame()
        stopwatch.lap("drawing")
        return counters

    def prepare(self, scene: Scene, models: Sequence[Model]) -> None:
        """Do all that needs no GL toward drawing a scene and those models. Another thread may, between draws."""
        self.expect(models, scene.outdoors.materials if scene.outdoors else ())
        self._materials.prefetch([scene.backdrop.material] if scene.backdrop else [])
        self._levels.prepare(scene.scenery).result().cells.runs_in(_sight_in(scene))
        if scene.outdoors and not self._outdoors:
            from engine.render.outdoors.passes import run_kernels

            run_kernels(scene.outdoors, scene.camera, self.quality)

    def expect(self, models: Sequence[Model] = (), outdoor_materials: tuple[Material, ...] = ()) -> None:
        """Start on the maps ahead of `prepare`, so that other threads decode them while a scene is being made."""
        self._library.prepare(models)
        if outdoor_materials and not self._layers:
            from engine.render.outdoors.layers import Layers

            self._layers = Layers(outdoor_materials, self.quality)

    def upload_prepared(self) -> None:
        """Upload what `prepare` has finished so far, which is a use for the time that another thread spends in it."""
        self._materials.upload_decoded()

    def rehearse(self, scene: Scene, models: Sequence[Model], target: Target) -> None:
        """Draw with every model and pass once, since drivers finish compiling a shader only when it first draws."""
        for model in models:
            self._library.get(model, Role.SOLID)
        ghosts = [replace(batch, ghost=True) for batch in scene.batches]
        unmoved, unseen = np.eye(3, 4, dtype=np.float32)[None], np.zeros((1, 4), np.float32)
        ghosts += [Batch(model, unmoved, unseen, ghost=True) for model in models if model.skeleton is None]
        if scene.outdoors:
            self._rehearse_outdoors(scene, scene.outdoors, models, target)
        effects = replace(scene.grade, rewind=1.0, wash=(0.0, 0.0, 0.0, 1.0))
        for grade in (effects, scene.grade):
            self.draw(replace(scene, batches=[*scene.batches, *ghosts], grade=grade), target)
        self._passes.draw_beams(np.eye(4, dtype=np.float32)[None])
        self._passes.marks.draw(np.zeros(1, MARK))

    def release(self) -> None:
        """Delete every GL object. The renderer cannot be used again."""
        for owner in (self._owner, self._levels.owner, self._canvas_owner):
            owner.release()

    def _frame(
        self, scene: Scene, level: GpuLevel, draw_list: DrawList, target: Target, scale: float
    ) -> Frame:
        width, height = (max(round(side * scale), 1) for side in target.size)
        canvases = self._canvases_of((width, height))
        # Finished colours go straight to the target, unless they have yet to be warped or stretched.
        stretched = canvases.size != target.size and not self.quality.high_dynamic_range
        finished = canvases.display if scene.grade.rewind or stretched else target
        lit = canvases.samples if self.quality.high_dynamic_range else finished
        return Frame(scene, level, draw_list, canvases, lit, finished, target)

    def _steps(self, frame: Frame) -> Steps:
        if study := frame.scene.study:
            from engine.render.studies import Studies

            self._studies = self._studies or Studies(self._owner, self._passes)
            yield from self._studies.steps(frame, study)
        elif outdoors := frame.scene.outdoors:
            yield from self._outdoor_passes(outdoors).whole(frame, outdoors)
        else:
            yield from self._passes.whole(frame)
        if frame.scene.overlay:
            yield "overlay"
            self._overlay.draw(frame.target, frame.scene.overlay)

    def _outdoor_passes(self, outdoors: "Outdoors") -> "OutdoorPasses":
        if not self._outdoors:
            from engine.render.outdoors.layers import Layers
            from engine.render.outdoors.passes import OutdoorPasses

            layers = self._layers or Layers(outdoors.materials, self.quality)
            self._outdoors = OutdoorPasses(self._owner, self._passes, self._uniforms, layers)
        return self._outdoors

    def _rehearse_outdoors(
        self, scene: Scene, outdoors: "Outdoors", models: Sequence[Model], target: Target
    ) -> None:
        from engine.render.outdoors.rehearsal import rehearsal_of

        for each in rehearsal_of(scene, outdoors, models):
            self.draw(each, target)

    def _canvases_of(self, size: Size) -> Canvases:
        if self._canvases is None or self._canvases.size != size:
            self._canvas_owner.release()
            self._canvases = Canvases(self._canvas_owner, size, self.quality)
        return self._canvases

    def _gather(self, scene: Scene, level: GpuLevel, sight: Sight) -> DrawList:
        props = level.props_in(sight, self.quality.light_shadows)
        solids: list[GpuModel] = []
        ghosts: list[GpuModel] = []
        casters: list[GpuModel] = []
        settled: list[GpuModel] = []
        placings: list[Placing] = []
        for batch in scene.batches:
            if len(batch.transforms):
                model = self._library.get(batch.model, Role.GHOST if batch.ghost else Role.SOLID)
                placings.append((model, batch))
                (ghosts if batch.ghost else solids).append(model)
                if batch.casts_shadow and not batch.ghost:
                    casters.append(model)
                    if batch.settled:
                        settled.append(model)
        self._placer.place(placings)
        casters += [model for model in props if not model.is_flat]
        sprites = np.concatenate((scene.sprites, level.flames_in(sight)))
        return DrawList(solids + props, ghosts, casters, level.surfaces_in(sight), sprites, settled)

    def _describe(self, scene: Scene, level: GpuLevel, sight: Sight) -> None:
        self._uniforms.describe(scene)
        self._lights.update(scene.lights, scene.scenery.walls)
        if scene.outdoors and not scene.study:
            return  # it has no lamps or windows of a level, and its passes send the uniforms
        level.dim_lamps(scene.lamp_levels)
        level.beams.choose(sight, scene.camera.eye, self._uniforms)
        if self.quality.key_shadows:
            level.key_lamps.choose(sight, scene.camera.eye, scene.time)
            self._uniforms.set(key_lamps=level.key_lamps.slots, key_strengths=level.key_lamps.strengths)
        self._uniforms.send()


def _sight_in(scene: Scene) -> Sight:
    return scene.outdoors.sight(scene.camera) if scene.outdoors else sight_of(scene.camera, scene.scenery)
