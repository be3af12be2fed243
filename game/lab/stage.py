"""Shows the viewer's model, or a crowd of it, scaled to fit a small lit stage."""

import functools
import math
from dataclasses import replace

import numpy as np

from engine.anim.animator import LAYER, Animator
from engine.anim.inspection import swept_points
from engine.core.arrays import Floats
from engine.core.maths import direction, upright_transforms
from engine.scene.batch import Batch
from engine.scene.overlay import Overlay
from engine.scene.scene import Atmosphere, Camera, Grade, Light, Scene, Viewport
from engine.scene.sprites import Shape, no_sprites, sprites
from engine.scene.study import Anatomy
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.canvas import Canvas
from engine.ui.phrasebook import number
from game.common.framing import beside_menu
from game.lab.captions import Legend, draw_caption
from game.lab.framing import framing_camera
from game.lab.joints import FULLY_WEIGHTED, GOLDEN, UNWEIGHTED, draw_skeleton, joint_paints
from game.lab.viewer import ALL_JOINTS, Viewer
from game.lab.wording import say

FACING_SOUTH = 270.0
_NORMAL_LENGTH = 0.035  # of the stage's radius, at a zoom of 1
_STUDIO = Atmosphere(
    (0.08, 0.08, 0.09), (0.17, 0.185, 0.21), fog=(0.035, 0.04, 0.05), fog_density=0, dust=False
)
_LOW_STUDIO = replace(
    _STUDIO, fog=(0.15, 0.17, 0.21)
)  # that preset shows the background with no tone mapping
_GRADE = Grade(exposure=1, saturation=0.9, bloom=0.02)
_POOL = ((0.05, 0.052, 0.06), (0, 0, 0))
_WEIGHT_COLOURS = np.linspace(UNWEIGHTED, FULLY_WEIGHTED, 32).tolist()


class Stage:
    """The copies stand in a square, and all through the clip they fit a sphere of radius 1 about the origin."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._model = viewer, viewer.model
        self.models = [self._model]
        count, skeleton = viewer.setup.count, self._model.skeleton
        self._animator = Animator(skeleton, self._model.clips) if skeleton else None
        rows = len(skeleton.palette_joints) if skeleton else 0
        self._palettes = np.empty((count, rows, 3, 4), np.float32) if rows else None
        self._layers = np.zeros((count, 1), LAYER)
        self._layers["weight"] = 1
        self._phases = np.arange(count) * GOLDEN % 1
        self._tints = np.tile(np.array((1, 1, 1, 0), np.float32), (count, 1))
        self._places = functools.lru_cache(64)(self._place)
        self._paints = functools.lru_cache(1)(joint_paints)

    def observe(self, events: Events) -> None:
        """The viewer has no events."""

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """Every copy, posed anew. The lights turn with the camera."""
        state = self._viewer.state
        time = max(state.time - (1 - blend) * TICK * state.speed * state.playing, 0)
        camera = viewport.camera or framing_camera(
            state, beside_menu(viewport) if viewport.cinematic else viewport
        )
        transforms, floor = self._places(state.clip)
        key = Light(direction(state.heading + 220, 40) * 4, (14, 13, 11.5), reach=12)
        fill = Light(direction(state.heading + 110, 10) * 4, (3, 3.6, 4.8), reach=12)
        return Scene(
            camera,
            batches=[Batch(self._model, transforms, self._tints, self._pose(time))],
            lights=[key, fill],
            sprites=floor if camera.eye[1] > floor[:, 1].max(initial=-1) else no_sprites(),
            overlay=None if viewport.cinematic else self._overlay(viewport, camera, transforms[0], time),
            atmosphere=_STUDIO if viewport.shadows else _LOW_STUDIO,
            grade=_GRADE,
            study=None if viewport.cinematic else self._anatomy(),
        )

    def _place(self, clip: int) -> tuple[Floats, Floats]:
        """The copies' transforms, and for a single one a pool of light with its shadow, so that it stands."""
        points = swept_points(self._model, clip)
        transforms = arrange(points, len(self._tints))
        if len(transforms) > 1:
            return transforms, no_sprites()
        staged = points @ transforms[0, :, :3].T + transforms[0, :, 3]
        foot, spread = (0, staged[:, 1].min() - 0.005, 0), np.abs(staged[:, ::2]).max()
        return transforms, sprites(Shape.BLOT, [foot, foot], (spread + 0.7, 0.9 * spread), _POOL, (0, 0.7))

    def _pose(self, time: float) -> Floats | None:
        if self._animator and self._palettes is not None:
            duration = self._viewer.duration
            times = time + self._phases * duration
            self._layers["clip"] = self._viewer.state.clip
            self._layers["time"][:, 0] = np.where(times > duration, times % (duration or 1), times)
            self._animator.pose(self._layers, self._palettes)
        return self._palettes

    def _anatomy(self) -> Anatomy | None:
        state, skeleton = self._viewer.state, self._model.skeleton
        if not (state.wireframe or state.normals or state.weights):
            return None
        paints = self._paints(skeleton, state.joint) if state.weights and skeleton else None
        length = _NORMAL_LENGTH / math.sqrt(state.zoom * len(self._tints))
        return Anatomy(state.wireframe, length * state.normals, paints)

    def _overlay(self, viewport: Viewport, camera: Camera, transform: Floats, time: float) -> Overlay | None:
        """The skeleton is the first copy's."""
        state, skeleton = self._viewer.state, self._model.skeleton
        has_legend = viewport.hud and state.weights and state.joint != ALL_JOINTS
        if not (skeleton and self._animator and (state.skeleton or has_legend)):
            return None
        canvas = Canvas((viewport.width, viewport.height))
        if state.skeleton:
            joints_model = self._animator.joint_places(state.clip, time)[..., 3]
            joints_world = joints_model @ transform[:, :3].T + transform[:, 3]
            joints_clip = joints_world @ camera.world_to_clip[:, :3].T + camera.world_to_clip[:, 3]
            draw_skeleton(canvas, skeleton, joints_clip, state.joint)
        if has_legend:
            legend = Legend(_WEIGHT_COLOURS, [number(quarter / 4, "g") for quarter in range(5)])
            draw_caption(
                canvas, viewport, say("viewer.weight_of", joint=skeleton.names[state.joint]), "", legend
            )
        return canvas.overlay()


def arrange(points: Floats, count: int) -> Floats:
    """Transforms for copies of a model that has those points, which together fit the stage."""
    low, high = points.min(axis=0).astype(float), points.max(axis=0).astype(float)
    size, middle, columns = high - low, (low + high) / 2, math.ceil(math.sqrt(count))
    row, column = np.divmod(np.arange(count), columns)
    places = np.column_stack((column - column.max() / 2, np.zeros(count), row - row.max() / 2))
    places *= 1.1 * (size[::2].max() or size[1])
    own_radius, furthest = (np.linalg.norm(each, axis=1).max() for each in (points - middle, places))
    radius = min(own_radius + furthest, np.linalg.norm(np.ptp(places, axis=0) + size) / 2) or 1
    return upright_transforms((places - middle) / radius, np.full(count, FACING_SOUTH), 1 / radius)
