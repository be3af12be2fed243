"""The GL call that a frame makes by the hundred, with no converting of arguments.

PyOpenGL works out in Python what kind of array a pointer argument is, which costs more than the call.
"""

import ctypes
import functools
from collections.abc import Callable

from OpenGL import platform
from OpenGL.raw.GL.VERSION.GL_3_1 import glDrawElementsInstanced


@functools.cache
def draw_elements_instanced() -> Callable[[int, int, int, int, int], None]:
    """`glDrawElementsInstanced`, which takes a byte offset. A context must be current."""
    enum, count, offset = ctypes.c_uint, ctypes.c_int, ctypes.c_void_p
    prototype = platform.PLATFORM.functionTypeFor(platform.PLATFORM.GL)(
        None, enum, count, enum, offset, count
    )
    return ctypes.cast(glDrawElementsInstanced.load(), prototype)
