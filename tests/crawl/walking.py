"""Small dungeons, and ways to walk them."""

from engine.input.controls import Controls
from engine.input.events import Press
from game.crawl.controls import BINDINGS
from game.crawl.dungeon_file import dungeon_from_rows
from game.crawl.rules import CrawlSimulation

HILLS = """\
***********
*555   222*
*555***222*
*555**** **
** ***** **
** ***** **
*333***000*
*333   000*
***********
***********
*1 $     2*
* c *** 3 *
*   **** **
** *****$**
** ***** **
*4c ***  5*
*$ 6      *
***********""".splitlines()


def ringed(rows):
    return ["*" * (len(rows[0]) + 2), *(f"*{row}*" for row in rows), "*" * (len(rows[0]) + 2)]


def drawn(things, heights=None):
    """The rows of a file, from the insides of its grids, with `/` between rows. By default all is level."""
    things = things.split("/")
    level = ["".join("*" if mark == "*" else "0" for mark in row) for row in things]
    return ringed(heights.split("/") if heights else level) + ringed(things)


class Walker:
    def __init__(self, rows, stepping=False):
        self.simulation, self.controls = (
            CrawlSimulation(dungeon_from_rows(rows), stepping),
            Controls(BINDINGS),
        )
        self.kinds = []

    def __getitem__(self, name):
        return self.simulation.trace_state()[name]

    @property
    def pose(self):
        return self["x"], self["y"], self["heading"]

    def wait(self, ticks):
        """Returns the trace of those ticks."""
        lines = []
        for _ in range(ticks):
            self.kinds += self.simulation.step(self.controls.command())["kind"].tolist()
            lines.append(self.simulation.trace_state())
        return lines

    def hold(self, key, ticks):
        self.controls.feed(Press(key, True))
        lines = self.wait(ticks)
        self.controls.feed(Press(key, False))
        return lines

    def press(self, *keys):
        """Each in turn, with half a second for it to act."""
        return [line for key in keys for line in self.hold(key, 1) + self.wait(29)]
