"""Draws the same models in the four classic ways of shading, side by side."""

from OpenGL import GL

from engine.render.device import Owner
from engine.render.model_programs import ModelPrograms
from engine.render.passes.order import Frame
from engine.render.pipeline import SOLID
from engine.render.shaders import Constants, Program
from engine.scene.study import SHADINGS, Comparison

_FILES = {
    "flat": ("placed.vert", "flat.geom", "interpolated.frag"),
    "gouraud": ("gouraud.vert", "interpolated.frag"),
    "phong": ("placed.vert", "phong.frag"),
    "blinn_phong": ("placed.vert", "blinn_phong.frag"),
}


class ComparisonPass:
    """Its shaders write display colours, with no tone mapping, so that a pixel can be checked by hand."""

    def __init__(self, owner: Owner, constants: Constants) -> None:
        self._programs = [
            ModelPrograms(owner, constants, *(f"shading/{file}" for file in _FILES[name]))
            for name in SHADINGS
        ]

    def draw(self, frame: Frame, comparison: Comparison) -> None:
        """Cover the frame's target. The fog's colour is taken for the background's display colour."""

        def set_up(program: Program) -> None:
            for name in ("to_light_world", "sun_colour", "surface_colour"):
                GL.glUniform3f(program.at[name], *getattr(comparison, name))
            for name in ("ambient", "diffuse", "specular", "shininess"):
                GL.glUniform1f(program.at[name], getattr(comparison, name))

        frame.lit.bind()
        SOLID.apply()
        GL.glClearColor(*frame.scene.atmosphere.fog, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        for programs, tile in zip(self._programs, comparison.tiles, strict=True):
            frame.lit.narrow_to(tile)
            programs.draw(frame.draw_list.solids, set_up=set_up)
        if frame.lit is not frame.finished:  # samples must be averaged before they can be stretched
            frame.lit.copy_to(frame.canvases.light)
            frame.canvases.light.copy_to(frame.target)
        elif frame.lit is not frame.target:
            frame.lit.copy_to(frame.target)
