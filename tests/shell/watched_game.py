"""`python -m tests.shell.watched_game WORDS…` is `python -m game WORDS…`, which also prints what a player would see.

It changes nothing but the seeds, which are always the same, and the frame rate, to spare the other tests' cores.
"""

import json
import secrets
import sys

from engine.app import pacing
from engine.core.formulas import short_turn
from engine.nav import NavGrid
from engine.nav.steering import steer
from engine.ui.direction import plain
from game.house.rules.headings import heading_of
from game.shell import cli
from game.shell.usher import Usher

SEED = 3


def way_out(simulation, fields={}):  # noqa: B006
    plan, (x, y) = simulation.plan, simulation.actors.position[0].tolist()
    if plan.exit not in fields:
        fields[plan.exit] = NavGrid(plan.walkable).distances(plan.exit)
    goal = [side + 0.5 for side in plan.exit]
    return heading_of(*steer(plan.walkable, fields[plan.exit], x, y, *goal, 0.48, 1.0))


def reporting(usher, scene, size, decorate=Usher.decorate):
    scene = decorate(usher, scene, size)
    menu, simulation = usher.menu, usher.showing.run.simulation
    frame = {
        "title": plain(menu.page.title) if menu.is_open else None,
        "focused": menu.is_open and menu.focused and menu.focused.label,
        "boxes": {seen.label: seen.box for seen in menu.reading()},
        "listening": menu.is_listening,
        "level": simulation.level,
        "life": simulation.life,
        "ticks": simulation.life_ticks,
        "won": simulation.won,
        "hash": simulation.state_hash(),
        "off_course": short_turn(way_out(simulation) - simulation.actors.heading[0]),
    }
    print(json.dumps(frame), flush=True)
    return scene


if __name__ == "__main__":
    secrets.randbelow = lambda limit: SEED
    Usher.decorate, pacing.SHORTEST_FRAME = reporting, 1 / 24
    sys.exit(cli.main(sys.argv[1:]))
