"""The operating system's side: the GLFW window with its devices, and a context with no window."""

import contextlib
import os
import shutil

import platformdirs

_LEAST_ROOM = 2**24  # bytes

# A check after every GL call doubles its cost, so only the tests ask for it. PyOpenGL reads this on import.
os.environ.setdefault("PYOPENGL_ERROR_CHECKING", "0")

# Mesa maps its shader cache's index into memory, and on a full disk dies of a bus error there.
with contextlib.suppress(OSError):
    if shutil.disk_usage(platformdirs.user_cache_path()).free < _LEAST_ROOM:
        os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")
