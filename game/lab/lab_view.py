"""Shows the lab's two pages: the room through a probe, or one specimen shaded in four ways."""

import colorsys
import math
from dataclasses import replace

import numpy as np

from engine.anim.inspection import swept_points
from engine.core.maths import direction, upright_transforms
from engine.scene.batch import Batch
from engine.scene.scene import Atmosphere, Scene, Viewport
from engine.scene.study import (
    DEPTH_RANGE,
    FAINT_GAIN,
    NOT_ON_LOW,
    OVERDRAW_COLOURS,
    PASSES,
    SHADINGS,
    Comparison,
    Probe,
    Reading,
)
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.canvas import CENTRE, Box, Canvas
from engine.ui.theme import BRASS, LABEL
from game.lab.captions import NAME, NOTE, Legend, draw_caption
from game.lab.framing import as_area, framing_camera, free_box
from game.lab.room import Room
from game.lab.shader_lab import Decorator, LabState, ShaderLab
from game.lab.specimens import specimen
from game.lab.stage import FACING_SOUTH, arrange
from game.lab.wording import say

_BACKDROP = Atmosphere(fog=(0.055, 0.058, 0.07))
_WHITE = np.array([(1, 1, 1, 0)], np.float32)
_SPIN = 12.0  # degrees a second
_TOP_SHARE, _LABEL_SHARE = 0.05, 0.19  # of a cell's height
_FACES = {"up": (1, 0), "west": (0, 1), "north": (1, 1), "east": (2, 1), "south": (3, 1), "down": (1, 2)}
_GREYS = np.linspace((1, 1, 1), (0, 0, 0), 32).tolist()


class LabView:
    """An `engine.app.game.View` of a `ShaderLab`."""

    def __init__(self, lab: ShaderLab, decorator: Decorator, detail: float) -> None:
        self._lab, self._room = lab, Room(decorator, detail)
        self._zombie = self._room.characters["random"]
        self._zombie_fit = arrange(swept_points(self._zombie.levels[1]), 1)
        self.models = [*self._room.models, self._zombie.levels[1]]
        self._room.scene(lab.state, 0.0, Viewport(1, 1))  # its kernels compile now, whichever page is open

    def observe(self, events: Events) -> None:
        """The lab has no events."""

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """The open page."""
        state = self._lab.state
        time = max(state.time - (1 - blend) * TICK * state.playing, 0)
        canvas = Canvas((viewport.width, viewport.height))
        if state.page == "shading":
            scene = self._shading_page(canvas, viewport, time)
        else:
            probe = Probe(PASSES[state.last_pass], state.target, as_area(_cross_box(viewport), viewport))
            scene = replace(self._room.scene(state, time, viewport), study=probe)
            _describe_probe(canvas, viewport, probe)
        return replace(scene, overlay=canvas.overlay() if viewport.hud else None)

    def _shading_page(self, canvas: Canvas, viewport: Viewport, time: float) -> Scene:
        state, cells = self._lab.state, _cells(viewport, canvas.mirrored)
        tiles = [
            (x, y + height * _TOP_SHARE, width, height * (1 - _TOP_SHARE - _LABEL_SHARE))
            for x, y, width, height in cells
        ]
        _label_cells(canvas, cells)
        if state.specimen == "zombie":
            model, animator = self._zombie.levels[1], self._zombie.animator
            palette = animator.play(0, [time % self._zombie.levels[0].clips[0].duration])
            batch = Batch(model, self._zombie_fit, _WHITE, palette)
        else:
            turned = upright_transforms([(0, 0, 0)], [FACING_SOUTH + _SPIN * time])
            batch = Batch(specimen(state.specimen, round(state.dials["segments"])), turned, _WHITE)
        camera = framing_camera(state, Viewport(math.ceil(tiles[0][2]), math.ceil(tiles[0][3])))
        study = _comparison(state, [as_area(tile, viewport) for tile in tiles])
        return Scene(camera, batches=[batch], atmosphere=_BACKDROP, study=study)


def _comparison(state: LabState, tiles: list[Box]) -> Comparison:
    dials = state.dials
    x, y, z = direction(FACING_SOUTH + dials["light_heading"], dials["light_height"]).tolist()
    return Comparison(
        tuple(tiles),
        (x, y, z),
        (dials["light_strength"],) * 3,
        colorsys.hsv_to_rgb(dials["hue"] / 360, 0.96, 0.62),
        *(dials[name] for name in ("ambient", "diffuse", "specular", "shininess")),
    )


def _cells(viewport: Viewport, mirrored: bool) -> list[Box]:
    """In pixels and in reading order: two by two, or in one row if that makes them larger."""
    x, y, width, height = free_box(viewport)
    columns = 4 if width / 4 > height * (1 - _LABEL_SHARE) / 2 * 1.2 else 2
    width, height = width / columns, height / (len(SHADINGS) // columns)
    places = (divmod(cell, columns) for cell in range(len(SHADINGS)))
    return [
        (x + width * (columns - 1 - column if mirrored else column), y + height * row, width, height)
        for row, column in places
    ]


def _label_cells(canvas: Canvas, cells: list[Box]) -> None:
    with canvas.unmirrored():
        for name, cell in zip(SHADINGS, cells, strict=True):
            x, y, width, height = (side / canvas.scale for side in cell)
            centre, top = x + width / 2, y + height - 54
            canvas.box((x, y + height - 1, width, 1), BRASS, 0.16)
            canvas.box((x + width - 1, y, 1, height), BRASS, 0.16)
            canvas.text(
                say(f"shading.{name}.name"), centre, NAME.baseline(top + 12), NAME, CENTRE, 1, width - 16
            )
            canvas.text(
                say(f"shading.{name}.note"), centre, NOTE.baseline(top + 36), NOTE, CENTRE, 0.8, width - 16
            )


def _cross_box(viewport: Viewport) -> Box:
    """The largest box of four squares by three, in pixels, that leaves room for a caption over it."""
    x, y, width, height = free_box(viewport)
    side = min(width * 0.96 / 4, height * (0.76 if viewport.hud else 1) / 3)
    return (
        x + (width - 4 * side) / 2,
        y + height * (0.98 if viewport.hud else 1) - 3 * side,
        4 * side,
        3 * side,
    )


def _describe_probe(canvas: Canvas, viewport: Viewport, probe: Probe) -> None:
    """Only the low preset has no shadow map, and it has no bloom or finish either."""
    shown, name, legend = probe.shown, probe.last_pass, None
    title = say("lab.after", number=PASSES.index(name) + 1, name=say(f"pass.{name}.name"))
    text = say(f"pass.{name}.note")
    if probe.reading != Reading.OUTPUT:
        title, text = say(f"target.{shown}.name"), say(f"target.{shown}.note", gain=FAINT_GAIN)
    if not viewport.shadows and shown in NOT_ON_LOW:
        text = say("lab.not_in_preset")
    elif not viewport.shadows and shown == Reading.OUTPUT and name in ("surfaces", "finish"):
        text = say(f"lab.on_low.{name}")
    elif shown in (Reading.DEPTH, Reading.SHADOW):
        legend = Legend(
            _GREYS, [say("lab.metres", metres=round(DEPTH_RANGE * half / 2)) for half in range(3)]
        )
    elif shown == Reading.OVERDRAW:
        most = len(OVERDRAW_COLOURS)
        legend = Legend(OVERDRAW_COLOURS, [*map(str, range(1, most)), f"{most}+"])
    if shown == Reading.SHADOW and viewport.shadows:
        _label_faces(canvas, _cross_box(viewport))
    draw_caption(canvas, viewport, title, text, legend)


def _label_faces(canvas: Canvas, cross: Box) -> None:
    x, y, width, _ = (side / canvas.scale for side in cross)
    side = width / 4
    with canvas.unmirrored():
        for face, (column, row) in _FACES.items():
            left, top = x + column * side, y + row * side
            canvas.box((left, top, side + 1, side + 1), BRASS, 0.5, outline=1)
            canvas.text(say(f"face.{face}"), left + 8, top + 18, LABEL._replace(capitals=True))
