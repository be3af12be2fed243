import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.platform.puppet import PATIENCE, eventually, open_puppet


@pytest.fixture
def desktop(display):
    """Starts programs and windows on a virtual screen of 1280 by 720, and ends them."""
    with ExitStack() as stack:
        yield _Desktop(display, stack)


class _Desktop:
    def __init__(self, display, stack):
        self._display, self._stack = display, stack
        self._options = {"env": os.environ | {"DISPLAY": display}, "stderr": subprocess.DEVNULL}

    def needs(self, *programs):
        if missing := [program for program in programs if not shutil.which(program)]:
            pytest.skip(f"{' and '.join(missing)} is not installed")

    def run(self, *words):
        self.needs(words[0])
        return subprocess.check_output(words, text=True, timeout=PATIENCE, **self._options)

    def start(self, *words):
        self.needs(words[0])
        self._stack.callback(self._stack.enter_context(subprocess.Popen(words, **self._options)).kill)

    def manage_windows(self):
        self.start("openbox", "--sm-disable")
        eventually(lambda: "_NET_WM_STATE_FULLSCREEN" in self.run("xprop", "-root", "_NET_SUPPORTED"), True)
        eventually(self._has_made_one_desktop, True)

    def _has_made_one_desktop(self):
        """Openbox sleeps on what it is sent while it starts, until more comes. An answer shows that it is past that."""
        self.run("xdotool", "set_num_desktops", "1")
        return self.run("xprop", "-root", "_NET_NUMBER_OF_DESKTOPS").endswith("= 1\n")

    def open(self, size=(640, 400)):
        self.needs("xdotool", "xwininfo", "xprop")
        return self._stack.enter_context(open_puppet(self._display, size))
