"""The `Frame` uniform block of `shaders/lib/frame.glsl`, filled by name from a scene."""

import numpy as np
from OpenGL import GL

from engine.core.arrays import Array
from engine.render.buffers import StreamBuffer
from engine.render.device import Owner
from engine.render.shaders import Program
from engine.scene.scene import Scene

_ELEMENTS = {
    GL.GL_FLOAT: (np.float32, ()),
    GL.GL_FLOAT_VEC2: (np.float32, (2,)),
    GL.GL_FLOAT_VEC3: (np.float32, (3,)),
    GL.GL_FLOAT_VEC4: (np.float32, (4,)),
    GL.GL_FLOAT_MAT4: (np.float32, (4, 4)),
    GL.GL_INT: (np.int32, ()),
    GL.GL_INT_VEC2: (np.int32, (2,)),
}
_STD140_STRIDES = (16, 4)  # between the rows of a matrix, and between numbers


class FrameUniforms:
    """`uniforms[name]` is an array onto that member, with one row for each element, or one if it is no array."""

    def __init__(self, owner: Owner, program: Program) -> None:
        """The layout is asked of `program`, so that GLSL is the only place where it is written."""
        block = GL.glGetUniformBlockIndex(program.name, "Frame")

        def about_block(question: int, count: int) -> Array:
            answer = np.zeros(count, np.int32)
            GL.glGetActiveUniformBlockiv(program.name, block, question, answer)
            return answer

        def about_member(index: int, question: int) -> int:
            answer = np.zeros(1, np.int32)
            GL.glGetActiveUniformsiv(program.name, 1, np.array([index], np.uint32), question, answer)
            return int(answer[0])

        self._buffer = StreamBuffer(owner)
        self._bytes = np.zeros(about_block(GL.GL_UNIFORM_BLOCK_DATA_SIZE, 1)[0], np.uint8)
        self._members: dict[str, Array] = {}
        member_count = about_block(GL.GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, 1)[0]
        for index in about_block(GL.GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, member_count).tolist():
            name, length, kind = GL.glGetActiveUniform(program.name, index)
            number, shape = _ELEMENTS[kind]
            strides = (about_member(index, GL.GL_UNIFORM_ARRAY_STRIDE), *_STD140_STRIDES[2 - len(shape) :])
            self._members[name.decode().removesuffix("[0]")] = np.ndarray(
                (length, *shape), number, self._bytes, about_member(index, GL.GL_UNIFORM_OFFSET), strides
            )

    def __getitem__(self, name: str) -> Array:
        return self._members[name]

    def set(self, **values: object) -> None:
        """Set members that are not arrays."""
        for name, value in values.items():
            self._members[name][0] = value

    def describe(self, scene: Scene) -> None:
        """Set the camera, the air and the grade."""
        camera, air, grade = scene.camera, scene.atmosphere, scene.grade
        self.set(
            world_to_clip=camera.world_to_clip,
            eye_world=camera.eye,
            right_world=camera.world_to_view[0, :3],
            up_world=camera.world_to_view[1, :3],
            time=scene.time,
            ambient_below=air.ambient_below,
            ambient_above=air.ambient_above,
            rim_colour=air.rim,
            fog_colour=air.fog,
            fog_density=air.fog_density,
            exposure=grade.exposure,
            saturation=grade.saturation,
            vignette=grade.vignette,
        )

    def send(self) -> None:
        """Upload the block, and bind it where every program looks for it."""
        self._buffer.fill(self._bytes)
        GL.glBindBufferBase(GL.GL_UNIFORM_BUFFER, 0, self._buffer.name)
