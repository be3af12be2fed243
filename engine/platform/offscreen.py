"""An OpenGL 3.3 core context with no window, for screenshots and tests."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.errors import UserError

_SURFACELESS = 0x31DD  # EGL_PLATFORM_SURFACELESS_MESA
_END_OF_LIST = 0x3038  # EGL_NONE


@contextmanager
def offscreen_context(size: tuple[int, int] = (1, 1)) -> Iterator[None]:
    """Make a context current, with a framebuffer 0 of that size.

    Enter it before importing OpenGL, which binds PyOpenGL to a platform.
    """
    if sys.platform == "linux":
        with _egl_context(size):
            yield
    else:  # Windows and macOS have no EGL, but they always have a desktop
        from engine.platform.window import Window

        with Window("Afterimage", size, visible=False):
            yield


@contextmanager
def _egl_context(size: tuple[int, int]) -> Iterator[None]:
    os.environ["PYOPENGL_PLATFORM"] = "egl"
    try:
        from OpenGL import EGL

        display = EGL.eglGetPlatformDisplay(_SURFACELESS, None, None)
        EGL.eglInitialize(display, None, None)
        EGL.eglBindAPI(EGL.EGL_OPENGL_API)
        config, found = EGL.EGLConfig(), ctypes.c_int()
        needs = {
            EGL.EGL_SURFACE_TYPE: EGL.EGL_PBUFFER_BIT,
            EGL.EGL_RENDERABLE_TYPE: EGL.EGL_OPENGL_BIT,
            EGL.EGL_RED_SIZE: 8,
            EGL.EGL_ALPHA_SIZE: 8,
            EGL.EGL_DEPTH_SIZE: 24,
        }
        EGL.eglChooseConfig(display, _attributes(needs), ctypes.byref(config), 1, ctypes.byref(found))
        sides = {EGL.EGL_WIDTH: size[0], EGL.EGL_HEIGHT: size[1]}
        surface = EGL.eglCreatePbufferSurface(display, config, _attributes(sides))
        version = {
            EGL.EGL_CONTEXT_MAJOR_VERSION: 3,
            EGL.EGL_CONTEXT_MINOR_VERSION: 3,
            EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK: EGL.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        }
        context = EGL.eglCreateContext(display, config, None, _attributes(version))
        opened = bool(context) and EGL.eglMakeCurrent(display, surface, surface, context)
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
        EGL.eglDestroySurface(display, surface)


def _attributes(values: dict[int, int]) -> ctypes.Array[ctypes.c_int]:
    words = [*(word for pair in values.items() for word in pair), _END_OF_LIST]
    return (ctypes.c_int * len(words))(*words)
