"""Buffers: filling them, and describing their rows to a vertex shader."""

import ctypes
from collections.abc import Sequence

import numpy as np
from OpenGL import GL
from OpenGL.raw.GL.VERSION.GL_1_5 import glBufferData

from engine.core.arrays import Array, Floats
from engine.render.counters import counters
from engine.render.device import Owner


def upload(
    buffer: int, rows: Array, usage: int = GL.GL_STREAM_DRAW, target: int = GL.GL_ARRAY_BUFFER
) -> None:
    """Replace a buffer's contents. The driver finds new storage, so draws still under way cause no wait."""
    rows = np.ascontiguousarray(rows)
    GL.glBindBuffer(target, buffer)
    glBufferData(target, rows.nbytes, ctypes.c_void_p(rows.ctypes.data), usage)
    counters.uploaded_bytes += rows.nbytes


def describe_instances(buffer: int, first_location: int, widths: Sequence[int]) -> None:
    """Feed the bound vertex array one float32 row of `buffer` an instance, cut into attributes of `widths`."""
    GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
    for index, width in enumerate(widths):
        location, offset = first_location + index, ctypes.c_void_p(4 * sum(widths[:index]))
        GL.glEnableVertexAttribArray(location)
        GL.glVertexAttribPointer(location, width, GL.GL_FLOAT, False, 4 * sum(widths), offset)
        GL.glVertexAttribDivisor(location, 1)


class Quads:
    """Draws rectangles whose corners the vertex shader makes up, with a row of numbers for each if need be."""

    def __init__(self, owner: Owner, widths: Sequence[int] = ()) -> None:
        self._vertex_array, self._buffer = owner.vertex_array(), owner.buffer()
        GL.glBindVertexArray(self._vertex_array)
        describe_instances(self._buffer, 0, widths)

    def draw(self, count: int = 1) -> None:
        """Draw that many."""
        GL.glBindVertexArray(self._vertex_array)
        GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, count)
        counters.draws += 1
        counters.triangles += 2 * count

    def draw_rows(self, rows: Floats) -> None:
        """Draw one for each row."""
        if len(rows):
            upload(self._buffer, rows)
            self.draw(len(rows))
