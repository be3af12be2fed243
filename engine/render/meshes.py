"""Meshes and models on the GPU, laid out as `shaders/lib/placement.glsl` reads them."""

from collections.abc import Sequence

import numpy as np
from OpenGL import GL

from engine.assets.model import Model, Part
from engine.core.arrays import Array, Floats, Ints
from engine.render import labels
from engine.render.buffers import StreamBuffer, describe_instances, fixed_buffer
from engine.render.counters import counters
from engine.render.device import Owner
from engine.render.fast_calls import draw_elements_instanced, multi_draw_elements
from engine.render.materials import Materials, is_special
from engine.render.shaders import Program

FLATTEST_CASTER = 0.1  # metres; a thinner prop, such as a rug or a picture, lies on what it would shade
POSITION, NORMAL, UV, COLOUR, TANGENT, JOINTS, WEIGHTS, MORE_JOINTS, MORE_WEIGHTS, INSTANCE = range(10)
PLAIN_INSTANCE, DYED_INSTANCE = (4, 4, 4, 4), (4, 4, 4, 4, 3, 3, 3)  # the widths of their attributes


def instance_rows(transforms: Floats, tints: Floats | None = None) -> Floats:
    """`[n, 16]`: each transform's three rows, then its tint, or none."""
    rows = np.empty((len(transforms), 16), np.float32)
    rows[:, :12], rows[:, 12:] = transforms.reshape(-1, 12), (1, 1, 1, 0) if tints is None else tints
    return rows


class GpuPart:
    """One mesh's buffers, with its material."""

    def __init__(
        self, owner: Owner, part: Part, tangents: Floats, instance_buffer: int, has_dyes: bool = False
    ) -> None:
        mesh, self.material, self._owner = part.mesh, part.material, owner
        self.mesh, self._index_count, self._vertex_array = mesh, mesh.triangles.size, owner.vertex_array()
        self._primitive = GL.GL_TRIANGLES if mesh.triangles.shape[1] == 3 else GL.GL_LINES
        GL.glBindVertexArray(self._vertex_array)
        labels.name_vertex_array(self._vertex_array, part.material.name)
        self._indices = fixed_buffer(owner, mesh.triangles.astype(np.uint32), GL.GL_ELEMENT_ARRAY_BUFFER)
        self._attach(POSITION, mesh.positions)
        self._attach(NORMAL, mesh.normals)
        self._attach(UV, mesh.uvs)
        self._attach(COLOUR, np.ones_like(mesh.positions) if mesh.colours is None else mesh.colours)
        self._attach(TANGENT, tangents)
        self.influences = 0
        if mesh.joints is not None and mesh.weights is not None:
            self.influences = mesh.joints.shape[1]
            for first, location in zip(range(0, self.influences, 4), (JOINTS, MORE_JOINTS), strict=False):
                self._attach(location, mesh.joints[:, first : first + 4])
                self._attach(location + 1, mesh.weights[:, first : first + 4])
        describe_instances(instance_buffer, INSTANCE, DYED_INSTANCE if has_dyes else PLAIN_INSTANCE)

    def draw(self, copies: int, triangles: range | None = None) -> None:
        """Draw the whole mesh, or a run of its triangles, once for each instance."""
        count, offset = (3 * len(triangles), 12 * triangles.start) if triangles else (self._index_count, 0)
        GL.glBindVertexArray(self._vertex_array)
        draw_elements_instanced()(self._primitive, count, GL.GL_UNSIGNED_INT, offset, copies)
        counters.draws += 1
        counters.triangles += copies * count // 3

    def reorder(self, order: Ints) -> None:
        """From now on, draw the mesh's triangles in this order."""
        indices = self.mesh.triangles[order].astype(np.uint32)
        GL.glBindBuffer(GL.GL_COPY_WRITE_BUFFER, self._indices)
        GL.glBufferSubData(GL.GL_COPY_WRITE_BUFFER, 0, indices.nbytes, indices)
        counters.uploaded_bytes += indices.nbytes

    def draw_runs(self, index_counts: Ints, byte_offsets: Ints) -> None:
        """Draw some runs of its triangles, in one call. Counts are int32 and offsets pointer-sized."""
        GL.glBindVertexArray(self._vertex_array)
        counts, offsets = index_counts.tobytes(), byte_offsets.tobytes()
        multi_draw_elements()(GL.GL_TRIANGLES, counts, GL.GL_UNSIGNED_INT, offsets, len(index_counts))
        counters.draws += 1
        counters.triangles += sum(index_counts.tolist()) // 3

    def _attach(self, location: int, rows: Array) -> None:
        GL.glEnableVertexAttribArray(location)
        if location in (JOINTS, MORE_JOINTS):
            fixed_buffer(self._owner, rows.astype(np.uint16))
            GL.glVertexAttribIPointer(location, 4, GL.GL_UNSIGNED_SHORT, 0, None)
        else:
            fixed_buffer(self._owner, np.asarray(rows, np.float32))
            GL.glVertexAttribPointer(location, rows.shape[1], GL.GL_FLOAT, False, 0, None)


class GpuModel:
    """A model's parts, and the copies of it that this frame draws."""

    def __init__(self, owner: Owner, model: Model, tangents: list[Floats]) -> None:
        self._buffer = StreamBuffer(owner)
        self.has_dyes = any(part.material.dye_map for part in model.parts)
        self.parts = [
            GpuPart(owner, part, along, self._buffer.name, self.has_dyes)
            for part, along in zip(model.parts, tangents, strict=True)
        ]
        self.lines = [
            GpuPart(
                owner,
                part,
                np.zeros((len(part.mesh.positions), 4), np.float32),
                self._buffer.name,
                self.has_dyes,
            )
            for part in model.lines
        ]
        self.plain = [part for part in self.parts if not is_special(part.material)]
        self.special = [part for part in self.parts if is_special(part.material)]
        self.opaque = [part for part in self.parts if part.material.is_opaque]
        self.copies = self.joint_count = self._first_joint = 0
        self.instances, self._uploaded = instance_rows(np.eye(3, 4)[None]), b""
        self.palettes: Floats | None = None
        points = [part.mesh.positions for part in model.parts]
        self.is_flat = not points or bool(np.ptp(np.concatenate(points), axis=0).min() < FLATTEST_CASTER)

    def place(self, instances: Floats) -> None:
        """Upload `instance_rows`, followed by the shifts of its dyes if it has any, unless it holds them already."""
        self.instances, self.copies = instances, len(instances)
        if (given := instances.tobytes()) != self._uploaded:
            self._buffer.fill(instances)
            self._uploaded = given

    def pose(self, palettes: Floats | None, first_joint: int) -> None:
        """Skin its copies with `palettes`, which begin at that joint of the frame's table; or with none, do not."""
        self.palettes, self._first_joint = palettes, first_joint
        self.joint_count = 0 if palettes is None else palettes.shape[1]

    def draw(
        self,
        program: Program,
        materials: Materials | None,
        parts: Sequence[GpuPart] | None = None,
        triangles: range | None = None,
    ) -> None:
        """Draw every copy of `parts`. By default they are the plain ones or, for depth alone, the opaque."""
        if parts is None:
            parts = self.plain if materials else self.opaque
        for part in parts:
            if materials:
                materials.bind(program, part.material)
            if self.joint_count:
                GL.glUniform3i(program.at["skin"], self._first_joint, self.joint_count, part.influences)
            part.draw(self.copies, triangles)
