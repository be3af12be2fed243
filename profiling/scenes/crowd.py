"""The model viewer's crowd, in which every copy is posed on every frame at a phase of its own."""

from engine.core.files import asset_path
from game.lab.viewer import ViewerSetup, viewer_game
from harness.play import Bystander, play
from harness.scene import UNDRAWN, Bench, Scene

MODEL = asset_path("models", "characters", "random.dae")


def _measure(bench: Bench) -> None:
    play(bench, viewer_game(ViewerSetup(str(MODEL), 1_000)), Bystander, bench.shortened(1200))


SCENES = [
    Scene("crowd", "view --count 1000 on a zombie's model, with nothing drawn", _measure, environment=UNDRAWN)
]
