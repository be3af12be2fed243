"""A first frame in a bare house leaves the view nothing to compile, whatever a later house holds."""

import subprocess
import sys

from engine.core import kernels
from engine.core.files import SOURCE_ROOT
from engine.sim.events import JUMP
from engine.sim.tick import Command
from game.house.rules.buttons import ATTACK, SCENT
from tests.house.playing import WALK, hall
from tests.house.watching import Watcher


def signatures():
    return {(kernel.__name__, str(types)) for kernel in kernels._kernels for types in kernel.signatures}


def play_everything():
    watcher = Watcher(hall(9, 9, marks={(2, 5): "P"}))
    watcher.run(1)
    watcher.scene()
    ready = signatures()

    skills = dict.fromkeys(("master_charge", "master_armour", "master_spores"), 1)
    marks = {(2, 5): "P", (3, 5): "_", (5, 5): "_", (7, 5): "*", (11, 5): "M", (0, 0): "#", (25, 5): "E"}
    watcher.simulation.restore(
        hall(24, 9, marks=marks, player_health=1e4, master_health=60, **skills).snapshot()
    )
    watcher.take(JUMP)
    watcher.run(30, WALK)
    watcher.run(330, Command(buttons=ATTACK))
    watcher.give_up()
    for command in [Command(forward=1, buttons=ATTACK | SCENT)] * 40 + [Command(forward=1, right=0.1)] * 10:
        watcher.run(20, command)
        watcher.scene()
    watcher.scene(cinematic=True)
    watcher.run(1)
    assert {"relic", "roar", "spores", "clang"} <= set(watcher.heard), set(watcher.heard)
    assert signatures() == ready, signatures() - ready


def test_no_kernel_is_first_reached_in_play():
    program = "from tests.house.test_readiness import play_everything; play_everything()"
    run = subprocess.run([sys.executable, "-c", program], cwd=SOURCE_ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
