"""The fixed-function state that a pass draws with, set whole so that no pass depends on the one before."""

from dataclasses import dataclass

from OpenGL import GL


@dataclass(frozen=True)
class Pipeline:
    """Depth, blending and colour writes."""

    test_depth: bool = False
    write_depth: bool = False
    write_colour: bool = True
    blend: bool = False  # what is drawn is added, after hiding what is behind by its alpha

    def apply(self) -> None:
        """Make this the current state. Back faces are drawn until a material says otherwise."""
        switch(GL.GL_DEPTH_TEST, self.test_depth)
        switch(GL.GL_BLEND, self.blend)
        switch(GL.GL_CULL_FACE, False)
        GL.glDepthFunc(GL.GL_LEQUAL)
        GL.glDepthMask(self.write_depth)
        GL.glColorMask(*[self.write_colour] * 4)
        GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)


def switch(capability: int, on: bool) -> None:
    """Enable or disable."""
    (GL.glEnable if on else GL.glDisable)(capability)


SOLID = Pipeline(test_depth=True, write_depth=True)
DEPTH_ONLY = Pipeline(test_depth=True, write_depth=True, write_colour=False)
BEHIND = Pipeline(test_depth=True)
GLOWING = Pipeline(test_depth=True, blend=True)
COVERING = Pipeline()
LAYERED = Pipeline(blend=True)
