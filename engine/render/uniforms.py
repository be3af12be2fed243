"""The `Frame` uniform block of `shaders/lib/frame.glsl`, filled by name from a scene."""

import numpy as np
from OpenGL import GL

from engine.core.arrays import Array
from engine.render import labels
from engine.render.buffers import StreamBuffer
from engine.render.device import Owner
from engine.render.shader_text import ShaderError, shader_folder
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
_NO_BLOCK = 0xFFFFFFFF
_SLACK_IN_FADES = 1.8  # light is full for nearly half of the way into an alcove, and then fades


class FrameUniforms:
    """`uniforms[name]` is an array onto that member, with one row for each element, or one if it is no array."""

    def __init__(self, owner: Owner, program: Program) -> None:
        """The layout is asked of `program`, so that GLSL is the only place where it is written."""
        self._program, self._buffer = program, StreamBuffer(owner)
        self._bytes, self._members = _layout(program.at.name)
        labels.name_buffer(self._buffer.name, "Frame")

    def __getitem__(self, name: str) -> Array:
        if name not in self._members:
            raise _misfit(name)
        return self._members[name]

    def set(self, **values: object) -> None:
        """Set members that are not arrays. One that has been deleted from the block is passed over."""
        for name, value in values.items():
            try:
                self._members[name][0] = value
            except KeyError:
                continue
            except ValueError:
                raise _misfit(name) from None

    def follow_program(self) -> None:
        """Take the layout again, after a reload. Members may come, go and move, but not change their type."""
        block, members = _layout(self._program.at.name)
        for name in members.keys() & self._members.keys():
            if members[name].shape != self._members[name].shape:
                raise _misfit(name)
        self._bytes, self._members = block, self._members | members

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
            wall_slack=(scene.scenery.alcoves, _SLACK_IN_FADES / scene.scenery.alcoves),
            exposure=grade.exposure,
            saturation=grade.saturation,
            vignette=grade.vignette,
        )

    def send(self) -> None:
        """Upload the block, and bind it where every program looks for it."""
        self._buffer.fill(self._bytes)
        GL.glBindBufferBase(GL.GL_UNIFORM_BUFFER, 0, self._buffer.name)


def _layout(program: int) -> tuple[Array, dict[str, Array]]:
    """The block's bytes, and an array onto each member of a type that Python can fill."""
    if (block := GL.glGetUniformBlockIndex(program, "Frame")) == _NO_BLOCK:
        raise _misfit("the block Frame, which the surface shaders must use,")

    def about_block(question: int, count: int) -> Array:
        answer = np.zeros(count, np.int32)
        GL.glGetActiveUniformBlockiv(program, block, question, answer)
        return answer

    def about_member(index: int, question: int) -> int:
        answer = np.zeros(1, np.int32)
        GL.glGetActiveUniformsiv(program, 1, np.array([index], np.uint32), question, answer)
        return int(answer[0])

    memory, members = np.zeros(about_block(GL.GL_UNIFORM_BLOCK_DATA_SIZE, 1)[0], np.uint8), {}
    member_count = about_block(GL.GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, 1)[0]
    for index in about_block(GL.GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, member_count).tolist():
        name, length, kind = GL.glGetActiveUniform(program, index)
        if kind in _ELEMENTS:
            number, shape = _ELEMENTS[kind]
            strides = (about_member(index, GL.GL_UNIFORM_ARRAY_STRIDE), *_STD140_STRIDES[2 - len(shape) :])
            members[name.decode().removesuffix("[0]")] = np.ndarray(
                (length, *shape), number, memory, about_member(index, GL.GL_UNIFORM_OFFSET), strides
            )
    return memory, members


def _misfit(name: str) -> ShaderError:
    file = shader_folder() / "lib" / "frame.glsl"
    return ShaderError(f"{name} is not as engine/render/uniforms.py fills it", file, cure="Put it back")
