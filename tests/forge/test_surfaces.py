import numpy as np
import pytest
from PIL import Image

from game.common.surfaces import surface_material
from game.forge import surfaces
from game.forge.surfaces import materials
from game.forge.surfaces.canvas import Canvas, save_map
from game.house.plan.plan import STYLES


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image, np.float32) / 255


@pytest.mark.parametrize("name", surfaces.RECIPES)
def test_a_texture_has_no_seam_where_it_repeats(name):
    picture = pixels(surface_material(name, True).colour_map).mean(2)
    for lines in (picture.T,) if name.endswith("_wall") else (picture.T, picture):
        steps = abs(lines - np.roll(lines, 1, axis=0)).mean(1)
        assert steps[0] <= 1.25 * steps[1:].max()


@pytest.mark.parametrize("surface", ["floor", "wall"])
def test_styles_are_told_apart_by_colour_or_contrast(surface):
    pictures = [pixels(surface_material(f"{style}_{surface}", True).colour_map)[::8, ::8] for style in STYLES]
    looks = np.array([(*picture.mean((0, 1)), picture.std()) for picture in pictures])
    differences = np.linalg.norm(looks[:, None] - looks, axis=2)[np.triu_indices(len(STYLES), 1)]
    assert differences.min() > 0.04


def test_a_committed_texture_is_what_its_recipe_paints(tmp_path, monkeypatch):
    monkeypatch.setattr(surfaces, "asset_path", lambda *_: tmp_path)
    surfaces.build(["planks"])
    assert (
        abs(pixels(tmp_path / "planks.jpg") - pixels(surface_material("planks", True).colour_map)).mean()
        < 0.002
    )


def test_noise_wraps_and_is_stretched_as_asked():
    noise = Canvas("noise", (2, 2), (256, 256)).noise(1.0, 0.05, smoothness=1.5)
    across, up = (abs(noise - np.roll(noise, 1, axis)) for axis in (1, 0))
    assert noise.std() == pytest.approx(1, abs=0.01)
    assert up.mean() > 5 * across.mean()
    assert across[:, 0].mean() < 1.5 * across.mean()


def test_a_normal_map_leans_away_from_rising_ground_with_green_up(tmp_path):
    canvas = Canvas("hill", (1, 1), (64, 64))
    canvas.height += 0.3 * np.exp(-((canvas.x - 0.5) ** 2 + (canvas.y - 0.5) ** 2) * 20)
    save_map(canvas.normals() / 2 + 0.5, tmp_path / "hill.jpg")
    picture = pixels(tmp_path / "hill.jpg")
    assert picture[20, 32, 1] > 0.7 > 0.3 > picture[44, 32, 1]
    assert picture[32, 44, 0] > 0.7 > 0.3 > picture[32, 20, 0]


def test_courses_divide_a_canvas_into_equal_blocks():
    blocks = materials.courses(Canvas("bricks", (1.2, 0.4), (120, 40)), (0.3, 0.1), 0.5)
    assert np.unique(blocks.number, return_counts=True)[1].tolist() == [300] * 16
