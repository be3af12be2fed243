"""Runs the real passes as far as it is asked to, and makes a picture of one of their targets."""

import itertools
from dataclasses import replace

from OpenGL import GL

from engine.render.buffers import Quads
from engine.render.canvases import Canvases
from engine.render.device import Owner
from engine.render.passes.order import Frame, Passes, Steps
from engine.render.pipeline import COVERING
from engine.render.shaders import Program
from engine.render.studies.plate import Plate
from engine.render.textures import Texture, Unit
from engine.scene.study import DEPTH_RANGE, FAINT_GAIN, OVERDRAW_COLOURS, PASSES, TERMS, Probe, Reading

_BACKGROUND = (0.03, 0.025, 0.028, 1.0)


class ProbePass:
    """A target that the preset lacks is left blank."""

    def __init__(self, owner: Owner, passes: Passes) -> None:
        constants = passes.constants | {"DEPTH_RANGE": DEPTH_RANGE}
        self._light, self._depth, self._shadow, self._paint = (
            Program(owner, constants, "screen.vert", f"probe/{name}.frag")
            for name in ("light", "depth", "shadow_cube", "paint")
        )
        self._passes, self._screen = passes, Quads(owner)
        self._plate: tuple[Canvases, Plate] | None = None

    def steps(self, frame: Frame, probe: Probe) -> Steps:
        """In place of `Passes.whole`."""
        passes, shown = self._passes, probe.shown
        if shown == Reading.OUTPUT and probe.last_pass == PASSES[-1]:
            yield from passes.whole(frame)
            return
        plate = self._plate_for(frame.canvases)
        frame = replace(frame, lit=plate)
        if shown in TERMS:
            steps = passes.solids(frame, TERMS.index(shown) + 1)
        else:
            steps = itertools.chain(passes.solids(frame), passes.effects(frame))
        last = PASSES.index("shadows") if shown == Reading.SHADOW else max(PASSES.index(probe.last_pass), 1)
        if shown == Reading.OVERDRAW:
            plate.start_counting()
        yield from itertools.takewhile(lambda name: PASSES.index(name) <= last, steps)

        yield "probe"
        if shown == Reading.OVERDRAW:
            self._paint_counts(plate)
        if shown != Reading.SHADOW:
            plate.resolve()
        if shown == Reading.BLOOM and passes.quality.high_dynamic_range:
            passes.bloom.draw(plate.resolved, frame.canvases.bloom)
        self._show(frame, plate, probe)

    def _plate_for(self, canvases: Canvases) -> Plate:
        if self._plate is None or self._plate[0] is not canvases:
            self._plate = canvases, Plate(canvases.owner, canvases.size, self._passes.quality.samples)
        return self._plate[1]

    def _paint_counts(self, plate: Plate) -> None:
        """A stencil cannot be read as a texture in OpenGL 3.3, so each count is painted through it in turn."""
        COVERING.apply()
        self._paint.use()
        for count, colour in enumerate([(0, 0, 0), *OVERDRAW_COLOURS]):
            plate.draw_only_where_counted(count)
            GL.glUniform3f(self._paint.at["paint_display"], *colour)
            self._screen.draw()
        plate.stop_counting()

    def _show(self, frame: Frame, plate: Plate, probe: Probe) -> None:
        quality, shadows, camera = self._passes.quality, self._passes.shadows, frame.scene.camera
        frame.target.bind()
        COVERING.apply()
        GL.glClearColor(*_BACKGROUND)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        match probe.shown:
            case Reading.DEPTH:
                self._depth.use()
                GL.glUniform2f(self._depth.at["near_and_far"], camera.near, camera.far)
                self._cover_with(plate.depth)
            case Reading.SHADOW if shadows:
                frame.target.narrow_to(probe.area)
                self._shadow.use()
                self._cover_with_depths(shadows.light_map.texture)
            case Reading.BLOOM if quality.high_dynamic_range:
                self._cover_with_light(frame.canvases.bloom[0].texture)
            case Reading.AMBIENT | Reading.SPECULAR:
                self._cover_with_light(plate.resolved.texture, FAINT_GAIN)
            case Reading.DIFFUSE:
                self._cover_with_light(plate.resolved.texture)
            case Reading.OUTPUT if quality.high_dynamic_range:
                self._cover_with_light(plate.resolved.texture)
            case Reading.OUTPUT | Reading.NORMALS | Reading.ALBEDO | Reading.OVERDRAW:
                plate.resolved.copy_to(frame.target)  # these are display colours already

    def _cover_with_light(self, texture: Texture, gain: float = 1.0) -> None:
        self._light.use()
        GL.glUniform1f(self._light.at["gain"], gain)
        self._cover_with(texture)

    def _cover_with(self, texture: Texture) -> None:
        texture.bind(Unit.SOURCE)
        self._screen.draw()

    def _cover_with_depths(self, texture: Texture) -> None:
        """A shadow map answers only "nearer or further?", until it is told to give its depths."""
        texture.bind(Unit.SOURCE)
        GL.glTexParameteri(texture.kind, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_NONE)
        self._screen.draw()
        GL.glTexParameteri(texture.kind, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
