"""Shows the viewer's model, or a crowd of it, scaled to fit a small lit stage."""

import math

import numpy as np

from engine.anim.animator import LAYER, Animator
from engine.anim.inspection import posed_positions
from engine.core.arrays import Floats
from engine.core.maths import direction, upright_transforms
from engine.scene.batch import Batch
from engine.scene.overlay import Overlay
from engine.scene.scene import Atmosphere, Camera, Grade, Light, Scene, Viewport
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.canvas import Canvas
from engine.ui.theme import BODY
from game.lab.viewer import Viewer

_FACING_SOUTH = 270.0
_FIELD_OF_VIEW = 35.0
_GOLDEN = (5**0.5 - 1) / 2  # multiples of it spread the copies' phases evenly
_STUDIO = Atmosphere((0.1, 0.1, 0.11), (0.22, 0.24, 0.28), fog=(0.035, 0.04, 0.05), fog_density=0, dust=False)


class Stage:
    """The copies stand in a square, and together fit a sphere of radius 1 about the origin."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._model = viewer, viewer.model
        self.models = [self._model]
        count, skeleton = viewer.setup.count, self._model.skeleton
        self._animator = Animator(skeleton, self._model.clips) if skeleton else None
        self._palettes = (
            np.empty((count, len(skeleton.palette_joints), 3, 4), np.float32) if skeleton else None
        )
        self._layers = np.zeros((count, 1), LAYER)
        self._layers["weight"] = 1
        self._phases = np.arange(count) * _GOLDEN % 1
        self._transforms = _arrange(self._swept_points(), count)
        self._tints = np.tile(np.array((1, 1, 1, 0), np.float32), (count, 1))

    def observe(self, events: Events) -> None:
        """The viewer has no events."""

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """Every copy, posed anew. The lights turn with the camera."""
        viewer, aspect = self._viewer.state, viewport.width / viewport.height
        forward = direction(viewer.heading, viewer.pitch)
        half_view = math.atan(math.tan(math.radians(_FIELD_OF_VIEW / 2)) * min(aspect, 1))
        distance = 1 / math.sin(half_view) / viewer.zoom
        camera = Camera(-forward * distance, forward, aspect, _FIELD_OF_VIEW, distance / 50, distance + 2)
        key = Light(direction(viewer.heading + 220, 40) * 4, (24, 22, 19), reach=12)
        fill = Light(direction(viewer.heading + 110, 10) * 4, (5, 6, 8), reach=12)
        batch = Batch(
            self._model,
            self._transforms,
            self._tints,
            self._pose(viewer.time - (1 - blend) * TICK * viewer.playing),
        )
        overlay = self._overlay(viewport)
        return Scene(
            camera,
            batches=[batch],
            lights=[key, fill],
            overlay=overlay,
            atmosphere=_STUDIO,
            grade=Grade(exposure=1, saturation=0.9, bloom=0.02),
        )

    def _pose(self, time: float) -> Floats | None:
        if self._animator and self._palettes is not None:
            duration = self._duration()
            times = max(time, 0) + self._phases * duration
            self._layers["clip"] = self._viewer.state.clip
            self._layers["time"][:, 0] = np.where(times > duration, times % (duration or 1), times)
            self._animator.pose(self._layers, self._palettes)
        return self._palettes

    def _duration(self) -> float:
        return self._model.clips[self._viewer.state.clip].duration if self._model.clips else 0.0

    def _swept_points(self) -> Floats:
        """The vertices at moments all through the first clip shown."""
        meshes = [part.mesh for part in self._model.parts]
        if not self._animator:
            return np.concatenate([mesh.positions for mesh in meshes])
        palettes = self._animator.play(self._viewer.state.clip, np.linspace(0, self._duration(), 7))
        return np.concatenate([posed_positions(mesh, palette) for palette in palettes for mesh in meshes])

    def _overlay(self, viewport: Viewport) -> Overlay:
        canvas = Canvas((viewport.width, viewport.height))
        if self._model.clips:
            clips, number = self._model.clips, self._viewer.state.clip
            canvas.text(f"{clips[number].name[:60]}  ({number + 1} of {len(clips)})", 32, 44, BODY)
        return canvas.overlay()


def _arrange(points: Floats, count: int) -> Floats:
    low, high = points.min(axis=0), points.max(axis=0)
    size, columns = high - low, math.ceil(math.sqrt(count))
    row, column = np.divmod(np.arange(count), columns)
    places = (
        np.column_stack((column - column.max() / 2, np.zeros(count), row - row.max() / 2))
        * 1.1
        * size[::2].max()
    )
    scale = 2 / (np.linalg.norm(np.ptp(places, axis=0) + size) or 1)
    return upright_transforms((places - (low + high) / 2) * scale, np.full(count, _FACING_SOUTH), scale)
