"""An OpenGL 3.3 core context with no window, for screenshots and tests."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.errors import UserError

_SURFACELESS = 0x31DD  # EGL_PLATFORM_SURFACELESS_MESA


@contextmanager
def offscreen_context() -> Iterator[None]:
    """Make a context current. Enter it before importing `engine.render`, which binds PyOpenGL to a platform."""
    if sys.platform == "linux":
        with _egl_context():
            yield
    else:  # Windows and macOS have no EGL, but they always have a desktop
        from engine.platform.window import Window

        with Window("Afterimage", (64, 64), visible=False):
            yield


@contextmanager
def _egl_context() -> Iterator[None]:
    os.environ["PYOPENGL_PLATFORM"] = "egl"
    try:
        from OpenGL import EGL

        display = EGL.eglGetPlatformDisplay(_SURFACELESS, None, None)
        EGL.eglInitialize(display, None, None)
        EGL.eglBindAPI(EGL.EGL_OPENGL_API)
        wishes = (
            *(EGL.EGL_CONTEXT_MAJOR_VERSION, 3, EGL.EGL_CONTEXT_MINOR_VERSION, 3),
            *(EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL.EGL_NONE),
        )
        context = EGL.eglCreateContext(display, None, None, (ctypes.c_int * len(wishes))(*wishes))
        opened = bool(context) and EGL.eglMakeCurrent(display, None, None, context)
    except Exception:  # a missing library, driver or version each fails in its own way inside PyOpenGL
        opened = False
    if not opened:
        raise UserError(
            "OpenGL 3.3 cannot be opened without a window (through EGL)",
            "Update the graphics driver, or on Debian run: sudo apt-get install libegl1 libgl1 libgl1-mesa-dri",
        )
    try:
        yield
    finally:
        EGL.eglMakeCurrent(display, None, None, None)
        EGL.eglDestroyContext(display, context)
