"""Builds programs from the GLSL in `shaders/`."""

from collections.abc import Callable
from pathlib import Path

from OpenGL import GL

from engine.core.arrays import Floats
from engine.render import labels
from engine.render.device import Owner
from engine.render.fast_calls import uniform_matrices, uniform_vectors
from engine.render.shader_text import (
    Constants,
    ShaderError,
    Source,
    compile_error,
    link_error,
    read_shader,
    shader_source,
)
from engine.render.textures import Unit

__all__ = ["Build", "Constants", "Program"]

_STAGES = {".vert": GL.GL_VERTEX_SHADER, ".geom": GL.GL_GEOMETRY_SHADER, ".frag": GL.GL_FRAGMENT_SHADER}
_last_good: dict[Path, list[str]] = {}  # each file, as it was when a program last linked with it


class Build(dict[str, int]):
    """One version of a program, linked. It maps a uniform's name to its location, which is -1 if it has none."""

    def __init__(self, sources: tuple[Source, ...]) -> None:
        """Raises `ShaderError`. Each sampler is tied to the `Unit` of its name."""
        self.sources, self.name = sources, int(GL.glCreateProgram())
        try:
            self._link()
        except ShaderError:
            self.delete()
            raise
        labels.name_program(self.name, " + ".join(source[0].file.name for source in sources))
        GL.glUseProgram(self.name)
        for unit in Unit:
            GL.glUniform1i(self[unit.name.lower()], unit)

    def __missing__(self, uniform: str) -> int:
        return self.setdefault(uniform, GL.glGetUniformLocation(self.name, uniform))

    def delete(self) -> None:
        """It cannot be used again."""
        GL.glDeleteProgram(self.name)

    def _link(self) -> None:
        for source in self.sources:
            shader = GL.glCreateShader(_STAGES[source[0].file.suffix])
            GL.glAttachShader(self.name, shader)
            GL.glDeleteShader(shader)  # which takes effect when the program goes
            text = "".join(f"{line.text}\n" for line in source)
            GL.glShaderSource(shader, text.encode("ascii", "replace").replace(b"\0", b"?"))  # as GLSL asks
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise compile_error(_text(GL.glGetShaderInfoLog(shader)), source)
        GL.glLinkProgram(self.name)
        if not GL.glGetProgramiv(self.name, GL.GL_LINK_STATUS):
            raise link_error(_text(GL.glGetProgramInfoLog(self.name)), self.sources)


class Program:
    """Shaders that `engine.render.reloading` may replace between frames. `at[name]` is a uniform's location."""

    def __init__(self, owner: Owner, constants: Constants, *files: str) -> None:
        """If a file is broken that was sound earlier in this run, it is built from that version."""
        self._constants, self._files, self.is_outdated = constants, files, False
        texts: dict[Path, list[str]] = {}
        try:
            self.at = Build(self.sources(reader(texts)))
            remember_as_good(texts)
        except ShaderError as error:
            try:
                self.at, self.is_outdated = Build(self.sources(reader(dict(_last_good)))), True
            except ShaderError:
                raise error from None
        owner.programs.append(self)

    def sources(self, read: Callable[[Path], list[str]]) -> tuple[Source, ...]:
        """Its stages, from the lines that `read` gives."""
        return tuple(shader_source(file, self._constants, read) for file in self._files)

    def use(self) -> None:
        """Make this the program that draws."""
        GL.glUseProgram(self.at.name)

    def set_matrices(self, uniform: str, matrices: Floats) -> None:
        """Set an array of `mat4` from float32 `[n, 4, 4]`, while the program is in use."""
        uniform_matrices()(self.at[uniform], len(matrices), True, matrices.tobytes())

    def set_vectors(self, uniform: str, vectors: Floats) -> None:
        """Set an array of `vec4` from float32 `[n, 4]`, while the program is in use."""
        uniform_vectors()(self.at[uniform], len(vectors), vectors.tobytes())


def reader(texts: dict[Path, list[str]]) -> Callable[[Path], list[str]]:
    """Gives a file's lines from `texts`, after reading them into it if they are not there."""
    return lambda file: texts[file] if file in texts else texts.setdefault(file, read_shader(file))


def remember_as_good(texts: dict[Path, list[str]]) -> None:
    """Keep files that have just linked, for programs that are first needed while one is broken."""
    _last_good.update(texts)


def _text(log: bytes | str) -> str:
    return log.decode(errors="replace") if isinstance(log, bytes) else log
