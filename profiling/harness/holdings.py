"""What the process holds, to tell whether anything leaks."""

from collections.abc import Sequence
from typing import Any

import psutil

_PROCESS = psutil.Process()
_GAP = 1000  # names past the newest, since a driver may hand out a freed one again


def resident_megabytes() -> float:
    """The memory that is in RAM."""
    return _PROCESS.memory_info().rss / 1e6


def growth(samples: Sequence[float]) -> float:
    """From the middle third to the last. The first fills caches, and the least of each leaves out what is brief."""
    third = len(samples) // 3
    return min(samples[-third:]) - min(samples[third:-third])


def count_gl_objects() -> int:
    """Those of every kind that live in the current context. The driver is asked, and not our own books."""
    from OpenGL import GL  # not before a context is open

    kinds: dict[Any, tuple[Any, Any]] = {
        GL.glIsBuffer: (GL.glGenBuffers, GL.glDeleteBuffers),
        GL.glIsTexture: (GL.glGenTextures, GL.glDeleteTextures),
        GL.glIsVertexArray: (GL.glGenVertexArrays, GL.glDeleteVertexArrays),
        GL.glIsFramebuffer: (GL.glGenFramebuffers, GL.glDeleteFramebuffers),
        GL.glIsRenderbuffer: (GL.glGenRenderbuffers, GL.glDeleteRenderbuffers),
        GL.glIsQuery: (GL.glGenQueries, GL.glDeleteQueries),
    }
    GL.glDeleteProgram(newest := GL.glCreateProgram())
    newest_of = {GL.glIsProgram: newest, GL.glIsShader: newest}
    for exists, (make, delete) in kinds.items():
        delete(2, names := make(2))
        newest_of[exists] = int(max(names))
    return sum(bool(exists(name)) for exists, newest in newest_of.items() for name in range(1, newest + _GAP))
