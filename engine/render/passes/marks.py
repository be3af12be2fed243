"""Draws the glowing signs on the floor."""

from engine.core.arrays import Array
from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import GLOWING
from engine.render.shaders import Constants, Program
from engine.scene.marks import MARGIN, MARK_WIDTHS


class MarkPass:
    """One draw for all marks. Walls and bodies hide them by their depth."""

    def __init__(self, owner: Owner, constants: Constants) -> None:
        self._program = Program(owner, {**constants, "MARK_MARGIN": MARGIN}, "mark.vert", "mark.frag")
        self._marks = Quads(owner, MARK_WIDTHS)

    def draw(self, marks: Array) -> None:
        """Blend rows of `MARK` into the bound target, in the order given."""
        if len(marks):
            GLOWING.apply()
            self._program.use()
            self._marks.draw_rows(marks)
