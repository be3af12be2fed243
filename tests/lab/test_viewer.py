import msgspec
import numpy as np
import pytest
from PIL import Image

from engine.anim.inspection import posed_positions
from engine.scene.scene import Viewport
from engine.sim.tick import Command
from game.lab.orbit import FRAME, PAN
from game.lab.stage import Stage
from game.lab.viewer import Viewer, ViewerSetup
from game.shell.cli import main
from tests.running import ROOT

BANNER = ROOT / "docs" / "pipeline" / "banner.dae"


def on_screen(viewer, viewport):
    """Every vertex of every copy, in pixels."""
    scene = Stage(viewer).scene(1.0, viewport)
    (batch,) = scene.batches
    posed = [posed_positions(batch.model.parts[0].mesh, palette) for palette in batch.palettes]
    world = np.vstack(
        [each @ to[:, :3].T + to[:, 3] for each, to in zip(posed, batch.transforms, strict=True)]
    )
    clip = np.column_stack((world, np.ones(len(world)))) @ scene.camera.world_to_clip.T
    assert (np.abs(clip[:, 2]) < clip[:, 3]).all()
    return (clip[:, :2] / clip[:, 3:] * (0.5, -0.5) + 0.5) * (viewport.width, viewport.height)


@pytest.mark.parametrize("metres", ["0.000005", "0.01", "50"])
@pytest.mark.parametrize("count", [1, 50])
@pytest.mark.parametrize("covered", [(0, 0, 0), (350, 0, 90), (0, 700, 90)])
def test_a_model_of_any_size_fills_the_free_part_of_the_picture(tmp_path, metres, count, covered):
    (tmp_path / "a.dae").write_text(BANNER.read_text().replace('meter="0.01"', f'meter="{metres}"'))
    viewer, (left, right, bottom) = Viewer(ViewerSetup(str(tmp_path / "a.dae"), count, 0.7)), covered
    pixels = on_screen(viewer, Viewport(1280, 720, covered=covered))
    assert (pixels >= (left, 0)).all() and (pixels <= (1280 - right, 720 - bottom)).all()
    assert np.ptp(pixels, axis=0).max() > 0.6 * min(1280 - left - right, 720 - bottom)


def test_a_pan_carries_the_model_with_the_mouse_until_it_is_framed_again():
    viewer, viewport = Viewer(ViewerSetup(str(BANNER), time=0.0)), Viewport(640, 480)
    before = on_screen(viewer, viewport)
    viewer.step(Command(turn=-20, tilt=-10, buttons=PAN))  # the mouse, to the right and down
    right, down = (on_screen(viewer, viewport) - before).mean(axis=0)
    assert right == pytest.approx(2 * down, rel=0.05) and down > 10
    viewer.step(Command(buttons=FRAME))
    assert on_screen(viewer, viewport) == pytest.approx(before)


@pytest.mark.parametrize("change", [{"clip": 1}, {"joint": 3}, {"zoom": 0}, {"pitch": 90}, {"time": None}])
def test_a_faulty_state_is_refused(change):
    viewer = Viewer(ViewerSetup(str(BANNER)))
    before = viewer.state_hash()
    with pytest.raises(ValueError):
        viewer.restore({"state": msgspec.json.encode(viewer.trace_state() | change)})
    assert viewer.state_hash() == before


def test_each_overlay_shows_in_a_screenshot(tmp_path):
    pictures = set()
    for option in ("", "--skeleton", "--weights", "--joint hinge", "--normals", "--wireframe"):
        words = f"--time 0.5 {option} --headless --ticks 0 --quality low --size 160x120 --screenshot".split()
        assert main(["view", str(BANNER), *words, str(tmp_path / "a.png")]) == 0
        pictures.add(Image.open(tmp_path / "a.png").tobytes())
    assert len(pictures) == 6


def test_a_file_of_animation_alone_shows_its_skeleton(tmp_path):
    text = BANNER.read_text()
    start, end = text.index('<node id="model">'), text.index("</visual_scene>")
    (tmp_path / "a.dae").write_text(text[:start] + text[end:])
    words = "--weights --normals --headless --ticks 9 --quality low --size 320x240 --screenshot"
    assert main(["view", str(tmp_path / "a.dae"), *words.split(), str(tmp_path / "a.png")]) == 0
    rows = np.flatnonzero((np.asarray(Image.open(tmp_path / "a.png"))[..., 0] > 100).any(axis=1))
    assert np.ptp(rows) > 180


def test_a_misspelt_joint_gets_the_nearest_names(capfd):
    assert main(["view", str(BANNER), "--joint", "hing"]) == 2
    assert "has no joint called 'hing'. The nearest names are hinge, " in capfd.readouterr().err
