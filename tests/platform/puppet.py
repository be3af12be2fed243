"""A real window in a process of its own, which keeps polling, and calls what the test sends it."""

import contextlib
import multiprocessing
import os
import subprocess
import time

from engine.input.events import Press

PATIENCE = 30  # seconds


def _serve(pipe, display, size):
    os.environ["DISPLAY"] = display
    os.environ.pop("WAYLAND_DISPLAY", None)
    from engine.platform.window import Window

    with Window("Puppet", size) as window:
        window.heard = []
        while True:
            window.heard += window.poll()
            if pipe.poll(0.002):
                name, arguments = pipe.recv()
                found = getattr(window, name)
                pipe.send(found(*arguments) if callable(found) else found)
                if name == "heard":
                    window.heard = []


def eventually(read, wanted):
    """The desktop does things in its own time."""
    deadline = time.monotonic() + PATIENCE
    while (found := read()) != wanted:
        assert time.monotonic() < deadline, f"{found} never became {wanted}"
        time.sleep(0.01)


class Puppet:
    def __init__(self, display, pipe):
        self.display, self._pipe = display, pipe
        self.ask("size")
        self.id = self.run("xdotool", "search", "--sync", "--name", "^Puppet$").split()[0]

    def ask(self, name, *arguments):
        self._pipe.send((name, arguments))
        assert self._pipe.poll(PATIENCE)
        return self._pipe.recv()

    def awaits(self, name, wanted):
        eventually(lambda: self.ask(name), wanted)

    def run(self, *words, **options):
        environment = os.environ | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        return subprocess.check_output(words, env=environment, text=True, timeout=PATIENCE, **options)

    def do(self, words):
        self.run("xdotool", *words.replace("WINDOW", self.id).split())

    def hears(self, words=""):
        """All events since the last call, up to the end of what xdotool does. The window must have the focus."""
        self.do(f"{words} key F12")
        heard = []
        eventually(lambda: heard.extend(self.ask("heard")) or Press("f12", False) in heard, True)
        return [event for event in heard if getattr(event, "name", "") != "f12"]

    def place(self):
        """Left, top, width and height, as the X server has them."""
        lines = dict(
            line.strip().partition(":")[::2] for line in self.run("xwininfo", "-id", self.id).split("\n")
        )
        names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        return tuple(int(lines[name]) for name in names)


@contextlib.contextmanager
def open_puppet(display, size):
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, display, size))
    process.start()
    theirs.close()
    try:
        yield Puppet(display, ours)
    finally:
        process.kill()
        process.join()
