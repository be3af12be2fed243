"""The GL calls with pointer arguments that a frame makes most. They take bytes, and need a current context.

PyOpenGL works out in Python what kind of array each pointer argument is, which costs more than the call.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

from OpenGL import platform
from OpenGL.raw.GL.VERSION import GL_1_4, GL_2_0, GL_3_1

_ENUM, _INT, _BOOLEAN, _POINTER = ctypes.c_uint, ctypes.c_int, ctypes.c_ubyte, ctypes.c_void_p


def bare_call(function: Any, *argument_types: Any) -> Callable[[], Callable[..., None]]:
    """Gives the driver's own function, which is looked up when it is first asked for."""
    prototype = platform.PLATFORM.functionTypeFor(platform.PLATFORM.GL)(None, *argument_types)
    return functools.cache(lambda: ctypes.cast(function.load(), prototype))


draw_elements_instanced = bare_call(GL_3_1.glDrawElementsInstanced, _ENUM, _INT, _ENUM, _POINTER, _INT)
multi_draw_elements = bare_call(GL_1_4.glMultiDrawElements, _ENUM, _POINTER, _ENUM, _POINTER, _INT)
uniform_vectors = bare_call(GL_2_0.glUniform4fv, _INT, _INT, _POINTER)
uniform_matrices = bare_call(GL_2_0.glUniformMatrix4fv, _INT, _INT, _BOOLEAN, _POINTER)
