"""The passes that an outdoor frame has in place of a level's shadows, surfaces and sky."""

import math
from dataclasses import replace

import numpy as np
from OpenGL import GL

from engine.core.arrays import Floats
from engine.render.device import Owner
from engine.render.outdoors.cascades import Cascades
from engine.render.outdoors.cell_table import CellTable, Draw
from engine.render.outdoors.chunks import ChunkStore
from engine.render.outdoors.dome import DomePass
from engine.render.outdoors.lamps import Lamps, lamps_of
from engine.render.outdoors.layers import MOST_LAYERS, Layers
from engine.render.passes.order import Frame, Passes, Steps
from engine.render.pipeline import SOLID
from engine.render.quality import Quality
from engine.render.shaders import Program
from engine.render.uniforms import FrameUniforms
from engine.scene.outdoors.lamplight import lamplight_map
from engine.scene.outdoors.outdoors import Outdoors
from engine.scene.outdoors.relief import SIDE, relief_around
from engine.scene.outdoors.sky import LAMPLIGHT
from engine.scene.scene import Camera

LONGEST_STEP = 3.0  # metres a frame; past that the camera has cut, and levels of detail change with no fade


def run_kernels(outdoors: Outdoors, camera: Camera, quality: Quality) -> None:
    """Each once, so that none compiles in play. It needs no GL."""
    table = CellTable(quality.detail_ranges)
    table.draws_in(outdoors.sight(camera), camera.eye, True)
    table.casters(np.eye(4, dtype=np.float32), None)
    lamplight_map(relief_around((), camera.eye), lamps_of(()))


class OutdoorPasses:
    """Owns what the outdoors keeps on the GPU. Models, effects and developing are `shared` with the indoors."""

    def __init__(self, owner: Owner, shared: Passes, uniforms: FrameUniforms, layers: Layers) -> None:
        self._shared, self._uniforms, self._layers, quality = shared, uniforms, layers, shared.quality
        constants = shared.constants | {
            "CASCADE_COUNT": len(quality.cascade_radii),
            "CASCADE_SIZE": quality.cascade_size,
            "LAMPLIGHT_SIDE": float(SIDE),
            "MOST_LAYERS": MOST_LAYERS,
            "BY_DAY": False,
            "BY_NIGHT": False,
            "FADING": False,
            "SKINNED": False,
        }
        suffix = "" if quality.high_dynamic_range else "_low"
        placing = "surface.vert" if quality.high_dynamic_range else "outdoors/model_low.vert"
        self._models, self._special = shared.passes_with(constants, placing, f"outdoors/model{suffix}.frag")
        files = f"outdoors/chunk{suffix}.vert", f"outdoors/chunk{suffix}.frag"
        self._at_dusk, self._by_day, self._fading = (
            Program(owner, constants | changes, *files)
            for changes in ({}, {"BY_DAY": True}, {"FADING": True})
        )
        self._by_night = self._at_dusk
        if not quality.high_dynamic_range:
            self._by_night = Program(owner, constants | {"BY_NIGHT": True}, *files)
        self._store = ChunkStore(owner, quality.detail_ranges)
        self._cascades = Cascades(owner, constants, quality, self._store)
        self._lamps, self._dome = Lamps(owner), DomePass(owner, constants)
        self._eye: Floats = np.zeros(3)
        layers.upload(owner)

    def whole(self, frame: Frame, outdoors: Outdoors) -> Steps:
        """Every pass, from uploads to the picture."""
        scene, sky, patient = frame.scene, outdoors.sky, outdoors.patient
        camera, draw_list, sight = scene.camera, frame.draw_list, outdoors.sight(scene.camera)
        yield "chunks"
        was_busy = self._store.update(outdoors.chunks, patient)
        has_cut, self._eye = math.dist(camera.eye, self._eye) > LONGEST_STEP, camera.eye.copy()
        draws = self._store.table.draws_in(sight, camera.eye, at_once=has_cut or (patient and was_busy))
        if sky.lamps:
            self._lamps.update(outdoors.chunks, camera.eye, patient)
            halos = self._lamps.halos_in(sight, sky.lamps)
            frame.draw_list = replace(draw_list, sprites=np.concatenate((draw_list.sprites, halos)))
        yield "shadows"
        self._cascades.draw(camera, sky.to_key, draw_list, patient)
        self._describe(outdoors, camera)
        yield "surfaces"
        self._models.draw(frame.lit, scene.scenery, draw_list, scene.atmosphere.fog)
        is_night = sky.to_key is sky.heavens.moon
        self._draw_chunks(draws, self._by_night if is_night else self._at_dusk if sky.lamps else self._by_day)
        yield "sky"
        self._dome.draw(sky.stars > 0, frame.lit.pixel_size)
        if models := [model for model in draw_list.solids if model.special or model.lines]:
            yield "special"
            self._special.draw(models, scene)
        yield from self._shared.effects(frame)
        yield from self._shared.developing(frame)

    def _draw_chunks(self, draws: list[Draw], whole: Program) -> None:
        SOLID.apply()
        GL.glEnable(GL.GL_CULL_FACE)
        in_use = None
        for draw in draws:
            program = self._fading if draw.fade else whole
            if program is not in_use:
                (in_use := program).use()
                self._layers.describe(program)
            if draw.fade:
                GL.glUniform1f(program.at["fade"], draw.fade)
            self._store.draw(draw)

    def _describe(self, outdoors: Outdoors, camera: Camera) -> None:
        sky = outdoors.sky
        self._cascades.describe(self._uniforms)
        self._uniforms["equatorial_to_world"][0, :3, :3] = sky.heavens.equatorial_to_world
        self._uniforms.set(
            to_sun_world=sky.heavens.sun,
            to_moon_world=sky.heavens.moon,
            to_key_world=sky.to_key,
            key_colour=sky.key,
            bounce_colour=sky.bounce,
            zenith_colour=sky.zenith,
            glow_colour=sky.glow,
            cloud_colour=sky.cloud,
            cloudiness=outdoors.cloudiness,
            starriness=sky.stars,
            haze_end=camera.far,
            lamplight_colour=LAMPLIGHT * sky.lamps,
            lamplight_corner=self._lamps.corner,
        )
        self._uniforms.send()
