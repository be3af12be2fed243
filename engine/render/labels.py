"""Names for passes and objects, which a debugger such as RenderDoc shows. They need KHR_debug, which macOS lacks."""

import ctypes
import functools
from collections.abc import Callable

from OpenGL import GL
from OpenGL.raw.GL.KHR import debug

from engine.render.device import has_extension
from engine.render.fast_calls import bare_call

_LONGEST = 255  # bytes; the least that a driver may allow
_UNSIGNED, _LENGTH, _TEXT = ctypes.c_uint, ctypes.c_int, ctypes.c_char_p

_push = bare_call(debug.glPushDebugGroup, _UNSIGNED, _UNSIGNED, _LENGTH, _TEXT)
_pop = bare_call(debug.glPopDebugGroup)
_label = bare_call(debug.glObjectLabel, _UNSIGNED, _UNSIGNED, _LENGTH, _TEXT)


@functools.cache  # every context of a process is from one driver
def are_offered() -> bool:
    """Whether the driver takes labels."""
    return has_extension("GL_KHR_debug")


def _name(kind: int, name: int, label: str) -> None:
    if are_offered():
        text = label.encode(errors="replace")[:_LONGEST]
        _label()(kind, name, len(text), text)


Namer = Callable[[int, str], None]
"""Labels an object, which must have been bound once."""

name_buffer: Namer = functools.partial(_name, debug.GL_BUFFER)
name_framebuffer: Namer = functools.partial(_name, GL.GL_FRAMEBUFFER)
name_program: Namer = functools.partial(_name, debug.GL_PROGRAM)
name_texture: Namer = functools.partial(_name, GL.GL_TEXTURE)
name_vertex_array: Namer = functools.partial(_name, debug.GL_VERTEX_ARRAY)


def open_group(label: str) -> None:
    """Gather the calls from here to `close_group` under one heading."""
    if are_offered():
        _push()(debug.GL_DEBUG_SOURCE_APPLICATION, 0, -1, label.encode())


def close_group() -> None:
    """End the last `open_group`."""
    if are_offered():
        _pop()()
