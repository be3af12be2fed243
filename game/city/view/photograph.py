"""`python -m game.city.view.photograph`: a picture of any place in the empty city, at any hour. For artists."""

import argparse
from pathlib import Path

import numpy as np

from engine.app.stills import open_studio
from engine.core.maths import direction
from engine.render.quality import PRESETS
from engine.scene.outdoors.relief import relief_around
from engine.scene.scene import Camera, Scene
from game.city.plan.city import CityPlan
from game.city.view.camera import NEAR
from game.city.view.environs import Environs


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("x", type=float, help="metres east")
    parser.add_argument("z", type=float, help="metres south")
    parser.add_argument("heading", type=float, help="degrees anticlockwise from east")
    parser.add_argument("--pitch", type=float, default=4, help="degrees up")
    parser.add_argument("--above", type=float, default=1.7, help="metres over the ground or roof")
    parser.add_argument("--hour", type=float, default=10, help="24 and on is the next day")
    parser.add_argument("--quality", choices=PRESETS, default="high", help="the preset")
    parser.add_argument("--size", type=int, nargs=2, default=(854, 480), help="pixels")
    parser.add_argument("--seed", type=int, default=1, help="of the city")
    parser.add_argument("--quick", action="store_true", help="leave out what is far away")
    parser.add_argument("--out", type=Path, default=Path("city.png"), help="the file")
    return parser.parse_args()


def main() -> None:
    """Save the picture that the command line asks for."""
    wanted = _arguments()
    environs = Environs(CityPlan(wanted.seed), PRESETS[wanted.quality].detail)
    eye = np.array((wanted.x, 0, wanted.z))
    outdoors = environs.outdoors(eye, wanted.hour, patient=not wanted.quick)
    relief = relief_around(outdoors.chunks, eye)
    eye[1] = relief.tops[int(wanted.z - relief.z), int(wanted.x - relief.x)] + wanted.above
    (width, height), forward, sky = wanted.size, direction(wanted.heading, wanted.pitch), outdoors.sky
    camera = Camera(eye, forward, width / height, near=NEAR, far=environs.horizon)
    with open_studio((width, height), wanted.quality) as studio:
        scene = Scene(
            camera,
            outdoors=outdoors,
            atmosphere=sky.atmosphere,
            grade=sky.grade_within(relief.enclosure(eye)),
        )
        studio.photograph(scene).save(wanted.out)


if __name__ == "__main__":
    main()
