"""`python -m docs.pipeline.pictures [FOLDER]`: draws the pictures of `pipeline.md`, with the engine itself."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from docs.pipeline.example import FOLDER, PIXEL, SIZE, banner_scene
from engine.anim.inspection import posed_positions
from engine.app.stills import Studio, open_studio
from engine.scene.overlay import Shape
from engine.scene.scene import Scene
from engine.scene.study import Anatomy, Probe, Reading
from engine.ui.canvas import Canvas
from engine.ui.theme import BODY, INK, SPECTRE
from game.lab.joints import joint_paints
from game.lab.shader_lab import LabSetup
from game.lab.wording import say
from game.shell.games import furnished_lab

VERTEX = (0.5, 1.5, 0.0)
_LABEL_SCALE = 2.2


def banner_strips(studio: Studio) -> dict[str, Image.Image]:
    """The vertex as the banner bends, and the pixel term by term."""

    def bending(time: float, weights: bool) -> Scene:
        scene = banner_scene(time)
        skeleton = scene.batches[0].model.skeleton
        assert skeleton
        paints = joint_paints(skeleton, skeleton.names.index("hinge")) if weights else None
        return replace(scene, study=Anatomy(wireframe=True, joint_paints=paints))

    moments = {
        "As bound": bending(0, False),
        "Weight of the hinge": bending(0, True),
        "Posed": bending(0.5, False),
    }
    readings = Reading.ALBEDO, Reading.AMBIENT, Reading.DIFFUSE, Reading.SPECULAR, Reading.OUTPUT
    terms = {_name(each): replace(banner_scene(), study=Probe(reading=each)) for each in readings}
    middle = (120, 0, 360, 360)
    return {
        "vertex": _sheet(
            [_shot(studio, *each, _vertex_place(each[1]), middle) for each in moments.items()], 3
        ),
        "pixel": _sheet([_shot(studio, *each, PIXEL, middle) for each in terms.items()], 5),
    }


def lab_sheets(studio: Studio) -> dict[str, Image.Image]:
    """The lab's room in each of its targets, and its four shadings."""
    game = furnished_lab(LabSetup())
    lab, shots = game.start(), []
    view = game.make_view(lab, studio.viewport.detail)
    for target in (each for each in Reading if each != Reading.ALBEDO):
        lab.state.target = target
        shots.append(_shot(studio, _name(target), view.scene(1, replace(studio.viewport, hud=False))))
    lab.turn_to("shading")
    wide = Studio(studio.renderer, (1280, 720))
    return {
        "targets": _sheet(shots, 3),
        "shadings": wide.photograph(view.scene(1, wide.viewport)).resize((960, 540)),
    }


def _name(reading: Reading) -> str:
    return "Finished" if reading == Reading.OUTPUT else say(f"target.{reading}.name")


def _vertex_place(scene: Scene) -> tuple[float, float]:
    (batch,) = scene.batches
    mesh = batch.model.parts[0].mesh
    assert batch.palettes is not None
    posed = posed_positions(mesh, batch.palettes[0])[np.abs(mesh.positions - VERTEX).sum(axis=1).argmin()]
    x, y, _, w = scene.camera.world_to_clip @ (*batch.transforms[0] @ (*posed, 1), 1)
    return (1 + x / w) / 2 * SIZE[0], (1 - y / w) / 2 * SIZE[1]


def _shot(
    studio: Studio,
    label: str,
    scene: Scene,
    ringed: tuple[float, float] | None = None,
    crop: tuple[int, int, int, int] = (0, 0, *SIZE),
) -> Image.Image:
    canvas = Canvas(SIZE, _LABEL_SCALE)
    left, bottom = crop[0] / canvas.scale, canvas.height
    canvas.box((left, bottom - 28, canvas.measure(label, BODY) + 20, 28), INK, 0.8)
    canvas.text(label, left + 10, bottom - 8, BODY)
    if ringed:
        canvas.mark(Shape.DISC, ringed[0] / canvas.scale, ringed[1] / canvas.scale, 8, SPECTRE, outline=2)
    return studio.photograph(replace(scene, overlay=canvas.overlay())).crop(crop)


def _sheet(shots: list[Image.Image], columns: int) -> Image.Image:
    rows = [np.hstack(shots[start : start + columns]) for start in range(0, len(shots), columns)]
    return Image.fromarray(np.vstack(rows))


def main(folder: Path) -> None:
    """Write them all."""
    with open_studio(SIZE, "high") as studio:
        for name, picture in (banner_strips(studio) | lab_sheets(studio)).items():
            picture.save(folder / f"{name}.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
