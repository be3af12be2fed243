"""A frame's passes, in order.

Each method is a generator that gives a pass's name just before it runs that pass. So whoever runs them can time
and label each, or stop part of the way.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.arrays import Floats
from engine.render.canvases import Canvases
from engine.render.device import Owner
from engine.render.draw_list import DrawList
from engine.render.lamp_tables import LAMP_DIRECTIONS
from engine.render.level import GpuLevel
from engine.render.lights import LIGHT_DIRECTIONS
from engine.render.materials import Materials
from engine.render.passes.backdrop import BackdropPass
from engine.render.passes.bloom import BloomPass
from engine.render.passes.finish import FinishPass
from engine.render.passes.ghosts import GhostPass
from engine.render.passes.marks import MarkPass
from engine.render.passes.patches import PatchPass
from engine.render.passes.rewind import RewindPass
from engine.render.passes.shadows import LAMP_SHADOW_NEAR, LIGHT_SHADOW_NEAR, SHADOW_FAR, ShadowPass
from engine.render.passes.shafts import ShaftPass
from engine.render.passes.sky import SkyPass
from engine.render.passes.special_surfaces import SpecialSurfacePass
from engine.render.passes.sprites import SpritePass
from engine.render.passes.surfaces import SurfacePass
from engine.render.passes.wash import WashPass
from engine.render.quality import Quality
from engine.render.shaders import Constants
from engine.render.targets import Target
from engine.scene.scene import Scene

Steps = Iterator[str]


@dataclass
class Frame:
    """What the passes draw, and into what."""

    scene: Scene
    level: GpuLevel
    draw_list: DrawList
    canvases: Canvases
    lit: Target  # takes the light of surfaces and effects
    finished: Target  # takes display colours
    target: Target  # takes them once they are warped or stretched


class Passes:
    """Every pass that the preset has, but for the overlay."""

    def __init__(self, owner: Owner, quality: Quality, materials: Materials) -> None:
        self.quality, self._owner, self._materials = quality, owner, materials
        self.constants = constants = quality.shader_constants() | {
            "LIGHT_DIRECTIONS": LIGHT_DIRECTIONS,
            "LAMP_DIRECTIONS": LAMP_DIRECTIONS,
            "LIGHT_SHADOW_NEAR": LIGHT_SHADOW_NEAR,
            "LAMP_SHADOW_NEAR": LAMP_SHADOW_NEAR,
            "SHADOW_FAR": SHADOW_FAR,
            "SHARP_LAMPS": False,
        }
        self._surfaces: dict[tuple[int, bool], tuple[SurfacePass, SpecialSurfacePass]] = {}
        self.shadows = ShadowPass(owner, constants, quality) if quality.light_shadows else None
        self.surface_program = self._surface_passes(0, sharp_lamps=False)[0].programs.rigid
        self._sky = SkyPass(owner, constants, materials)
        self._backdrop = BackdropPass(owner, constants, materials)
        self._patches = None if quality.high_dynamic_range else PatchPass(owner)
        self.marks = MarkPass(owner, constants)
        self._shafts = ShaftPass(owner, constants, quality.shaft_sheets)
        self._sprites = SpritePass(owner, constants)
        self._ghosts = GhostPass(owner, constants, materials)
        self.bloom = BloomPass(owner, constants)
        self._finish = FinishPass(owner, constants)
        self._rewind = RewindPass(owner, constants)
        self._wash = WashPass(owner)

    def whole(self, frame: Frame) -> Steps:
        """All of them."""
        yield from self.solids(frame)
        yield from self.effects(frame)
        yield from self.developing(frame)

    def solids(self, frame: Frame, term: int = 0) -> Steps:
        """Shadow maps and surfaces. Given a `term` of `shaders/lib/terms.glsl`, surfaces write only that."""
        scene, draw_list = frame.scene, frame.draw_list
        sharp_lamps = scene.scenery.sharp_lamps and not self.quality.high_dynamic_range
        surfaces, special = self._surface_passes(term, sharp_lamps)
        if self.shadows:
            yield "shadows"
            self.shadows.draw(scene, frame.level, draw_list.casters)
        yield "surfaces"
        surfaces.draw(frame.lit, scene.scenery, draw_list, (0, 0, 0) if term else scene.atmosphere.fog)
        if scene.scenery.sky and not term:
            yield "sky"
            self._sky.draw(scene.scenery.sky)
        if scene.backdrop and not term:
            yield "backdrop"
            self._backdrop.draw(scene.backdrop)
        if models := [model for model in draw_list.solids if model.special or model.lines]:
            yield "special"
            special.draw(models, scene)

    def effects(self, frame: Frame) -> Steps:
        """All that glows."""
        scene, draw_list = frame.scene, frame.draw_list
        yield "marks"
        self.marks.draw(scene.marks)
        yield "shafts"
        self.draw_beams(frame.level.beams.to_world)
        yield "sprites"
        self._sprites.draw(draw_list.sprites, self.quality.dust_motes if scene.atmosphere.dust else 0)
        yield "ghosts"
        self._ghosts.draw(draw_list.ghosts)

    def developing(self, frame: Frame) -> Steps:
        """From light to the picture."""
        canvases, grade = frame.canvases, frame.scene.grade
        if self.quality.high_dynamic_range:
            yield "bloom"
            frame.lit.copy_to(canvases.light)
            self.bloom.draw(canvases.light, canvases.bloom)
            yield "finish"
            self._finish.draw(frame.finished, canvases.light, canvases.bloom[0], grade.bloom)
        if grade.rewind:
            yield "rewind"
            self._rewind.draw(frame.target, canvases.display, grade.rewind)
        elif frame.finished is not frame.target:
            yield "stretch"
            canvases.display.copy_to(frame.target)
        if grade.wash[3]:
            yield "wash"
            self._wash.draw(frame.target, grade.wash)

    def draw_beams(self, beams_to_world: Floats) -> None:
        """Add windows' light to the bound target."""
        if self._patches:
            self._patches.draw(beams_to_world)
        self._shafts.draw(beams_to_world)

    def passes_with(
        self, constants: Constants, vertex: str, fragment: str
    ) -> tuple[SurfacePass, SpecialSurfacePass]:
        """The two passes that draw models, with those shaders."""
        needs = self._owner, constants, (vertex, fragment), self._materials
        return SurfacePass(*needs), SpecialSurfacePass(*needs)

    def _surface_passes(self, term: int, sharp_lamps: bool) -> tuple[SurfacePass, SpecialSurfacePass]:
        if (term, sharp_lamps) not in self._surfaces:
            constants = self.constants | {"SHOWN_TERM": term, "SHARP_LAMPS": sharp_lamps}
            cheap = "surface_sharp" if sharp_lamps else "surface_low"
            shader = "surface" if self.quality.high_dynamic_range else cheap
            self._surfaces[term, sharp_lamps] = self.passes_with(
                constants, f"{shader}.vert", f"{shader}.frag"
            )
        return self._surfaces[term, sharp_lamps]
