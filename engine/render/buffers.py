"""Buffers: filling them, and describing their rows to a vertex shader."""

import ctypes
from collections.abc import Sequence
from typing import cast

import numpy as np
from OpenGL import GL

from engine.core.arrays import Array, Floats
from engine.render.counters import counters
from engine.render.device import Owner

_REPLACING = GL.GL_MAP_WRITE_BIT | GL.GL_MAP_INVALIDATE_BUFFER_BIT
_SMALL = 16_384  # bytes; up to that, copying an array is quicker than asking for its address


def fixed_buffer(owner: Owner, rows: Array, target: int = GL.GL_ARRAY_BUFFER) -> int:
    """A new buffer that holds `rows` for good. It is left bound."""
    buffer = owner.buffer()
    GL.glBindBuffer(target, buffer)
    GL.glBufferData(target, rows.nbytes, np.ascontiguousarray(rows), GL.GL_STATIC_DRAW)
    counters.uploaded_bytes += rows.nbytes
    return buffer


class StreamBuffer:
    """A buffer that is filled again and again. Its storage only grows, so a frame allocates none."""

    def __init__(self, owner: Owner) -> None:
        self.name, self._capacity = owner.buffer(), 0
        self.fill(np.zeros(4, np.float32))

    def fill(self, *pieces: Array) -> None:
        """Replace its contents with those, end to end. Draws that still use the old ones cause no wait."""
        if not (size := sum([piece.nbytes for piece in pieces])):
            return
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self.name)
        if size > self._capacity:
            self._capacity = max(size, 2 * self._capacity)
            GL.glBufferData(GL.GL_ARRAY_BUFFER, self._capacity, None, GL.GL_STREAM_DRAW)
        address = cast(int, GL.glMapBufferRange(GL.GL_ARRAY_BUFFER, 0, size, _REPLACING))
        for piece in map(np.ascontiguousarray, pieces):
            source = piece.tobytes() if piece.nbytes < _SMALL else piece.ctypes.data
            ctypes.memmove(address, source, piece.nbytes)
            address += piece.nbytes
        GL.glUnmapBuffer(GL.GL_ARRAY_BUFFER)
        counters.uploaded_bytes += size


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
        self._vertex_array, self._buffer = owner.vertex_array(), StreamBuffer(owner)
        GL.glBindVertexArray(self._vertex_array)
        describe_instances(self._buffer.name, 0, widths)

    def draw(self, count: int = 1) -> None:
        """Draw that many."""
        GL.glBindVertexArray(self._vertex_array)
        GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, count)
        counters.draws += 1
        counters.triangles += 2 * count

    def draw_rows(self, rows: Floats) -> None:
        """Draw one for each row."""
        if len(rows):
            self._buffer.fill(rows)
            self.draw(len(rows))
