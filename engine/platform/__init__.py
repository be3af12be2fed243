"""The operating system's side: the GLFW window with its devices, and a context with no window."""

import os

# A check after every GL call doubles its cost, so only the tests ask for it. PyOpenGL reads this on import.
os.environ.setdefault("PYOPENGL_ERROR_CHECKING", "0")
