"""The city's kit, the objects made from it, and the letters on its signs."""

import freetype
import numpy as np
import pytest

from engine.scene.outdoors.chunk import NEAR
from engine.ui.shaping import SANS, font_file, shaped
from game.city.plan.city import CityPlan
from game.city.plan.kinds import Feature, Quarter
from game.city.plan.sector import DOOR_SIZE, PANE_SIZE, SIDE, Sign
from game.city.view.townscape.frontage import Fitting
from game.city.view.townscape.kit import city_kit
from game.city.view.townscape.lettering import CUT, glyph_shape, put_up_signs
from game.city.view.townscape.objects import object_model
from game.city.view.townscape.site import Site
from game.city.view.townscape.stamps import Spot
from game.forge.city import RECIPES, make


def test_the_committed_kit_is_what_the_recipes_make():
    assert list(city_kit().numbers) == list(RECIPES)
    for name in ("door_pointed", "great_dome", "jar"):
        made, kept = make(name, NEAR), city_kit().shape(name, NEAR)
        assert np.array_equal(made.triangles, kept.triangles)
        assert np.allclose(made.vertices["position"], kept.vertices["position"], atol=0.001)
        assert np.allclose(made.vertices["uv"], kept.vertices["uv"], atol=0.001)


@pytest.mark.parametrize(
    ("name", "size"),
    [("pane", PANE_SIZE), ("pane_broken", PANE_SIZE), ("door", DOOR_SIZE), ("jar", (0.3, 0.42))],
)
def test_an_object_stands_on_its_origin_at_its_size(name, size):
    points = np.vstack([part.mesh.positions for part in object_model(name).parts])
    assert points.min(0)[:2] == pytest.approx((-size[0] / 2, 0), abs=0.01)
    assert points.max(0)[:2] == pytest.approx((size[0] / 2, size[1]), abs=0.01)


def test_only_the_glass_of_a_pane_is_seen_through():
    assert sorted(part.material.is_opaque for part in object_model("pane").parts) == [False, True]


@pytest.mark.parametrize("text", ["שער הזיתים", "باب الزيتون", "Quarry 80"])
def test_letters_cover_what_freetype_inks(text):
    face = freetype.Face(font_file(SANS))
    face.set_var_design_coords([CUT.weight])
    face.set_pixel_sizes(0, 100)
    for number, _, _ in shaped(text, CUT).glyphs:
        face.load_glyph(number, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING)
        vertices, triangles = glyph_shape(number)
        first, second, third = np.moveaxis(vertices["position"][triangles], 1, 0)
        area = np.cross(second - first, third - first)[:, 2].sum() / 2
        assert area == pytest.approx(sum(face.glyph.bitmap.buffer) / 255 / 100**2, rel=0.15, abs=0.002)


def test_the_font_has_every_letter_of_the_markets_signs():
    lines = [line for sign in CityPlan(1).sector((3, 4)).signs for line in sign.lines]
    missing = {0, shaped("?", CUT).glyphs[0][0]}
    assert any("\u0600" < line < "\u06ff" for line in lines)
    assert not {glyph[0] for line in lines for glyph in shaped(line, CUT).glyphs} & missing


def lettered(*lines):
    site = Site((0, 0), Quarter.MERCHANTS, np.zeros((SIDE, SIDE)), np.ones((SIDE, SIDE), bool), 1.0)
    letters = put_up_signs(
        site, [Fitting(Feature.SIGN, Spot(10, 2, 10), 1.5, 0.6, 0.05, 0, 0)], [Sign(lines)]
    )
    stamps, names = letters.tables()[0], list(letters.kit.numbers)
    return [(int(names[int(stamp["piece"])]), *stamp["position"][:2]) for stamp in stamps]


def test_hebrew_begins_at_the_readers_right():
    assert max(lettered("שוק"), key=lambda letter: letter[1])[0] == shaped("ש", CUT).glyphs[0][0]


@pytest.mark.parametrize("lines", [("a very long name " * 9, "b", "c", "d"), ("漢", "", " ")])
def test_any_text_stays_on_its_board(lines):
    places = np.array(lettered(*lines))[:, 1:]
    assert (abs(places - (10, 2.3)) < (0.75, 0.3)).all()
