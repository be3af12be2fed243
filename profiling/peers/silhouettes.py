"""`python -m peers.silhouettes MODEL`: really draws a few copies in both engines, and prints how well they agree.

The race itself draws nothing, so it cannot see whether the palettes that it checks ever reach a shader.
"""

import sys
from contextlib import closing
from dataclasses import replace

import numpy as np

from engine.app.stills import open_studio
from game.lab.viewer import ViewerSetup
from peers.crowd import Crowd

COPIES, SIZE = 9, (640, 480)


def agreement(model: str) -> float:
    """Of the pixels that either engine covers, the share that both do."""
    crowd = Crowd(ViewerSetup(model, COPIES), SIZE)
    scene = replace(crowd.first_scene, overlay=None)
    with open_studio(SIZE, "low") as studio:
        empty = np.asarray(studio.photograph(replace(scene, batches=[])))
        ours = (np.asarray(studio.photograph(scene)) != empty).any(axis=-1)
    with closing(crowd.in_panda()) as panda:
        theirs = panda.draw_frames(1).covered_pixels()
    return (ours & theirs).sum() / max((ours | theirs).sum(), 1)


if __name__ == "__main__":
    print(agreement(sys.argv[1]))
