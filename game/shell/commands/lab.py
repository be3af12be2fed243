"""`lab`: take a frame apart, or compare four shadings."""

from argparse import Namespace

from engine.scene.study import PASSES, Reading
from game.lab.choices import PageName
from game.lab.shader_lab import LabSetup
from game.shell.games import furnished_lab
from game.shell.running import play


def run(arguments: Namespace) -> int:
    """With no window only one frame is drawn, so it can afford every target."""
    if arguments.headless:
        arguments.quality = arguments.quality or "high"
    page: PageName = arguments.page or ("shading" if arguments.shape else "frame")
    last_pass, target = PASSES.index(getattr(arguments, "pass")), Reading(arguments.target)
    return play(furnished_lab(LabSetup(page, last_pass, target, arguments.shape or "sphere")), arguments)
