"""Meshes and models on the GPU, laid out as `shaders/lib/placement.glsl` reads them."""

import numpy as np
from OpenGL import GL

from engine.assets.model import Model, Part
from engine.core.arrays import Array, Floats, Ints
from engine.render.buffers import StreamBuffer, describe_instances, fixed_buffer
from engine.render.counters import counters
from engine.render.device import Owner
from engine.render.fast_calls import draw_elements_instanced, multi_draw_elements
from engine.render.materials import Materials
from engine.render.shaders import Program
from engine.render.textures import BufferTexture, Unit

FLATTEST_CASTER = 0.1  # metres; a thinner prop, such as a rug or a picture, lies on what it would shade
POSITION, NORMAL, UV, COLOUR, TANGENT, JOINTS, WEIGHTS, MORE_JOINTS, MORE_WEIGHTS, INSTANCE = range(10)


def instance_rows(transforms: Floats, tints: Floats | None = None) -> Floats:
    """`[n, 16]`: each transform's three rows, then its tint, or none."""
    rows = np.empty((len(transforms), 16), np.float32)
    rows[:, :12], rows[:, 12:] = transforms.reshape(-1, 12), (1, 1, 1, 0) if tints is None else tints
    return rows


class GpuPart:
    """One mesh's buffers, with its material."""

    def __init__(self, owner: Owner, part: Part, tangents: Floats, instance_buffer: int) -> None:
        mesh, self.material, self._owner = part.mesh, part.material, owner
        self._index_count, self._vertex_array = mesh.triangles.size, owner.vertex_array()
        GL.glBindVertexArray(self._vertex_array)
        fixed_buffer(owner, mesh.triangles.astype(np.uint32), GL.GL_ELEMENT_ARRAY_BUFFER)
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
        describe_instances(instance_buffer, INSTANCE, (4, 4, 4, 4))

    def draw(self, copies: int) -> None:
        """Draw the whole mesh once for each instance."""
        GL.glBindVertexArray(self._vertex_array)
        draw_elements_instanced()(GL.GL_TRIANGLES, self._index_count, GL.GL_UNSIGNED_INT, 0, copies)
        counters.draws += 1
        counters.triangles += copies * self._index_count // 3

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
        self._instances = StreamBuffer(owner)
        self.parts = [
            GpuPart(owner, part, along, self._instances.name)
            for part, along in zip(model.parts, tangents, strict=True)
        ]
        self._palettes = BufferTexture(owner, Unit.PALETTES, GL.GL_RGBA32F)
        self.copies = self.joint_count = 0
        extent = np.ptp(np.concatenate([part.mesh.positions for part in model.parts]), axis=0)
        self.is_flat = bool(extent.min() < FLATTEST_CASTER)

    def place(self, instances: Floats, palettes: Floats | None = None) -> None:
        """Upload `instance_rows`, and each copy's pose if the model is to be skinned."""
        self.copies, self.joint_count = len(instances), 0 if palettes is None else palettes.shape[1]
        self._instances.fill(instances)
        if palettes is not None:
            self._palettes.store(palettes)

    def draw(self, program: Program, materials: Materials | None) -> None:
        """Draw every copy, with its materials or, for depth alone, without."""
        if self.joint_count:
            self._palettes.bind()
            GL.glUniform1i(program.at["joint_count"], self.joint_count)
        for part in self.parts:
            if materials:
                materials.bind(program, part.material)
            if self.joint_count:
                GL.glUniform1i(program.at["has_more_joints"], part.influences > 4)
            part.draw(self.copies)
