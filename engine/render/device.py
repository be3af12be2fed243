"""The current context: what it is, and what has been created in it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from OpenGL import GL

if TYPE_CHECKING:
    from engine.render.shaders import Program


def describe_context() -> tuple[str, str]:
    """The names of the device and of its OpenGL version."""
    return GL.glGetString(GL.GL_RENDERER).decode(), GL.glGetString(GL.GL_VERSION).decode()


def has_extension(name: str) -> bool:
    """Whether the context offers something beyond OpenGL 3.3."""
    count = GL.glGetIntegerv(GL.GL_NUM_EXTENSIONS)
    return any(GL.glGetStringi(GL.GL_EXTENSIONS, index) == name.encode() for index in range(count))


class Owner:
    """Creates GL objects that share a lifetime, such as a level's, and deletes them together."""

    def __init__(self) -> None:
        self._made: list[tuple[Callable[..., Any], int]] = []
        self.programs: list[Program] = []  # each adds itself

    def buffer(self) -> int:
        """A new buffer's name."""
        return self._keep(GL.glGenBuffers(1), GL.glDeleteBuffers)

    def texture(self) -> int:
        """A new texture's name."""
        return self._keep(GL.glGenTextures(1), GL.glDeleteTextures)

    def vertex_array(self) -> int:
        """A new vertex array's name."""
        return self._keep(GL.glGenVertexArrays(1), GL.glDeleteVertexArrays)

    def framebuffer(self) -> int:
        """A new framebuffer's name."""
        return self._keep(GL.glGenFramebuffers(1), GL.glDeleteFramebuffers)

    def renderbuffer(self) -> int:
        """A new renderbuffer's name."""
        return self._keep(GL.glGenRenderbuffers(1), GL.glDeleteRenderbuffers)

    def query(self) -> int:
        """A new query's name."""
        return self._keep(GL.glGenQueries(1)[0], GL.glDeleteQueries)

    def release(self) -> None:
        """Delete everything made so far. The owner can then be used again."""
        while self.programs:
            self.programs.pop().at.delete()
        while self._made:
            delete, name = self._made.pop()
            delete(1, [name])

    def _keep(self, name: int, delete: Callable[..., Any]) -> int:
        self._made.append((delete, int(name)))
        return int(name)
