"""Keeps the scene's chunks on the GPU, uploading a little each frame and freeing those that have gone."""

import ctypes
import itertools
import math
from collections import deque

import numpy as np
from OpenGL import GL

from engine.render.counters import counters
from engine.render.device import Owner
from engine.render.fast_calls import multi_draw_elements
from engine.render.outdoors.cell_table import FADE_FRAMES, CellTable, Draw
from engine.scene.outdoors.chunk import VERTEX, Chunk

BYTES_A_FRAME, CHUNKS_A_FRAME = 2**19, 2

# As `shaders/outdoors/chunk_vertex.glsl` reads them: the first field, how many numbers, their type, and if scaled to 1.
_ATTRIBUTES = (
    ("position", 3, GL.GL_FLOAT, False),
    ("uv", 2, GL.GL_FLOAT, False),
    ("normal", 3, GL.GL_BYTE, True),
    ("layer", 1, GL.GL_UNSIGNED_BYTE, False),
    ("tint", 4, GL.GL_UNSIGNED_BYTE, True),
    ("glow", 4, GL.GL_UNSIGNED_BYTE, True),
)


class _Holder:
    """A buffer for vertices, one for triangles, and the vertex array that reads them. Chunks have it in turn."""

    def __init__(self, owner: Owner) -> None:
        self.vertex_array, self.vertices, self.triangles = (
            owner.vertex_array(),
            owner.buffer(),
            owner.buffer(),
        )
        GL.glBindVertexArray(self.vertex_array)
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self.triangles)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self.vertices)
        for location, (field, width, kind, is_scaled) in enumerate(_ATTRIBUTES):
            offset = ctypes.c_void_p(VERTEX.fields[field][1])  # type: ignore[index]
            GL.glEnableVertexAttribArray(location)
            GL.glVertexAttribPointer(location, width, kind, is_scaled, VERTEX.itemsize, offset)

    def resize(self, vertex_bytes: int, triangle_bytes: int) -> None:
        """What it held is lost."""
        for buffer, size in ((self.vertices, vertex_bytes), (self.triangles, triangle_bytes)):
            GL.glBindBuffer(GL.GL_COPY_WRITE_BUFFER, buffer)
            GL.glBufferData(GL.GL_COPY_WRITE_BUFFER, size, None, GL.GL_STATIC_DRAW)


class _GpuChunk:
    """A chunk in a holder, or on its way there."""

    def __init__(self, chunk: Chunk, number: int, holder: _Holder) -> None:
        self.chunk, self.number, self.holder = chunk, number, holder
        holder.resize(chunk.vertices.nbytes, chunk.triangles.nbytes)
        self._unsent = [
            (buffer, 0, np.ascontiguousarray(rows).reshape(-1).view(np.uint8))
            for buffer, rows in ((holder.triangles, chunk.triangles), (holder.vertices, chunk.vertices))
        ]

    @property
    def is_whole(self) -> bool:
        return not self._unsent

    def send(self, allowance: float) -> float:
        """Upload up to that many more bytes, and say how many are left over."""
        while self._unsent and allowance > 0:
            buffer, start, rest = self._unsent.pop()
            size = int(min(len(rest), allowance))
            GL.glBindBuffer(GL.GL_COPY_WRITE_BUFFER, buffer)
            GL.glBufferSubData(GL.GL_COPY_WRITE_BUFFER, start, size, rest[:size])
            counters.uploaded_bytes += size
            allowance -= size
            if size < len(rest):
                self._unsent.append((buffer, start + size, rest[size:]))
        return allowance


class ChunkStore:
    """A chunk stays on show until the one that replaces it is whole."""

    def __init__(self, owner: Owner, ranges: tuple[float, float]) -> None:
        self.table, self._owner = CellTable(ranges), owner
        self._spare: list[_Holder] = []
        self._wanted: tuple[Chunk, ...] = ()
        self._waiting: deque[Chunk] = deque()
        self._arriving: _GpuChunk | None = None
        self._shown: dict[tuple[int, int], _GpuChunk] = {}
        self._leaving: deque[tuple[int, int]] = deque()  # the frame at which each has faded, and its number
        self._by_number: dict[int, _GpuChunk] = {}
        self._numbers, self._frame = itertools.count(), 0

    def update(self, chunks: tuple[Chunk, ...], patient: bool) -> bool:
        """Do a frame's share of the work of holding just those, or if `patient`, all of it. Say if there was any."""
        self._frame += 1
        if chunks is not self._wanted:
            self._want(chunks)
        is_busy = bool(self._waiting or self._arriving or self._leaving)
        allowance = math.inf if patient else BYTES_A_FRAME
        for _ in range(len(chunks) if patient else CHUNKS_A_FRAME):
            if self._waiting and not self._arriving and allowance > 0:
                holder = self._spare.pop() if self._spare else _Holder(self._owner)
                self._arriving = _GpuChunk(self._waiting.popleft(), next(self._numbers), holder)
            if self._arriving:
                allowance = self._arriving.send(allowance)
                if self._arriving.is_whole:
                    self._show(self._arriving)
        for _ in range(len(self._leaving) if patient else CHUNKS_A_FRAME):
            if self._leaving and (patient or self._leaving[0][0] <= self._frame):
                gone = self._by_number.pop(self._leaving.popleft()[1])
                self.table.remove(gone.number)
                self._free(gone)
        return is_busy

    def draw(self, draw: Draw) -> None:
        """With the program in use. A chunk that has gone since the draw was planned is passed over."""
        if chunk := self._by_number.get(draw.chunk):
            GL.glBindVertexArray(chunk.holder.vertex_array)
            runs = len(draw.index_counts) // 4
            multi_draw_elements()(
                GL.GL_TRIANGLES, draw.index_counts, GL.GL_UNSIGNED_INT, draw.byte_offsets, runs
            )
            counters.draws += 1
            counters.triangles += draw.triangles

    def _free(self, gone: _GpuChunk) -> None:
        gone.holder.resize(0, 0)
        self._spare.append(gone.holder)

    def _want(self, chunks: tuple[Chunk, ...]) -> None:
        self._wanted = chunks
        if self._arriving and self._arriving.chunk not in chunks:
            self._free(self._arriving)
            self._arriving = None
        held = {each.chunk for each in filter(None, (*self._shown.values(), self._arriving))}
        self._waiting = deque(chunk for chunk in chunks if chunk not in held)
        for corner in self._shown.keys() - {chunk.corner for chunk in chunks}:
            self._dismiss(corner)

    def _show(self, arrived: _GpuChunk) -> None:
        if arrived.chunk.corner in self._shown:
            self._dismiss(arrived.chunk.corner)
        self._shown[arrived.chunk.corner] = self._by_number[arrived.number] = arrived
        self.table.add(arrived.number, arrived.chunk)
        arrived.chunk.note_uploaded()
        self._arriving = None

    def _dismiss(self, corner: tuple[int, int]) -> None:
        number = self._shown.pop(corner).number
        self.table.dismiss(number)
        self._leaving.append((self._frame + FADE_FRAMES, number))
