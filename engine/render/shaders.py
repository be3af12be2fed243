"""Builds programs from the GLSL in `shaders/`."""

import re
from collections.abc import Mapping

from OpenGL import GL

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.files import asset_path
from engine.render.device import Owner
from engine.render.fast_calls import uniform_matrices
from engine.render.textures import Unit

Constants = Mapping[str, bool | int | float]

_STAGES = {"vert": GL.GL_VERTEX_SHADER, "geom": GL.GL_GEOMETRY_SHADER, "frag": GL.GL_FRAGMENT_SHADER}
_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def _expand(name: str) -> str:
    text = asset_path("shaders", name).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda include: _expand(include[1]), text)


def shader_source(name: str, constants: Constants) -> str:
    """A file's text with its `#include` lines filled in, after the version and a `const` for each constant."""
    declarations = [
        f"const {type(value).__name__} {key} = {str(value).lower()};" for key, value in constants.items()
    ]
    return "\n".join(["#version 330 core", *declarations, _expand(name)])


class _Locations(dict[str, int]):
    def __init__(self, program: int) -> None:
        self._program = program

    def __missing__(self, uniform: str) -> int:
        return self.setdefault(uniform, GL.glGetUniformLocation(self._program, uniform))


class Program:
    """Linked shaders. Each sampler is tied to the `Unit` of its name; `at[name]` is a uniform's location."""

    def __init__(self, owner: Owner, constants: Constants, *files: str) -> None:
        self.name = owner.program()
        self.at = _Locations(self.name)
        for file in files:
            self._attach(file, constants)
        GL.glLinkProgram(self.name)
        if not GL.glGetProgramiv(self.name, GL.GL_LINK_STATUS):
            raise _rejection(" + ".join(files), GL.glGetProgramInfoLog(self.name))
        self.use()
        for unit in Unit:
            GL.glUniform1i(self.at[unit.name.lower()], unit)

    def use(self) -> None:
        """Make this the program that draws."""
        GL.glUseProgram(self.name)

    def set_matrices(self, uniform: str, matrices: Floats) -> None:
        """Set an array of `mat4` from float32 `[n, 4, 4]`, while the program is in use."""
        uniform_matrices()(self.at[uniform], len(matrices), True, matrices.tobytes())

    def _attach(self, file: str, constants: Constants) -> None:
        shader = GL.glCreateShader(_STAGES[file.rpartition(".")[2]])
        GL.glShaderSource(shader, shader_source(file, constants))
        GL.glCompileShader(shader)
        if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
            raise _rejection(file, GL.glGetShaderInfoLog(shader))
        GL.glAttachShader(self.name, shader)
        GL.glDeleteShader(shader)


def _rejection(files: str, log: bytes) -> UserError:
    cause = f"the graphics driver rejects this shader: {log.decode(errors='replace').strip()}"
    return UserError(cause, "Correct it if you changed it, or else update the driver", f"shaders/{files}")
