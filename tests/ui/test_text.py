from itertools import pairwise

import bidi
import freetype
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.scene.overlay import DETAIL, RED, WIDTH, X
from engine.ui.audience import audience
from engine.ui.canvas import Canvas, TextStyle
from engine.ui.direction import isolated, plain, runs
from engine.ui.shaping import SANS, SERIF, Cut, font_file, shaped

STYLE = TextStyle(18, 400, (1, 1, 1), shadow=0)
SIZE = (1280, 720)
WORDS = st.sampled_from(["שלום", "בית", "house", "W", "12", "3.5", "50%", "-", ",", "!", "1:05"])
SENTENCES = st.lists(WORDS, min_size=1, max_size=12).map(" ".join)
ANY_TEXT = st.text(st.characters() | st.sampled_from("\u2066\u2068\u2069\u202e\ufffc\u05d0 \n"), max_size=40)


def glyphs_of(text, family=SANS):
    face = freetype.Face(font_file(family))
    return [face.get_char_index(character) for character in text]


def numbers(line):
    return [number for number, _, _ in line.glyphs]


@given(SENTENCES, SENTENCES)
def test_the_order_is_that_of_another_implementation(outer, inner):
    text = f"שלום {outer} {isolated('a' + inner.replace('שלום', 'b').replace('בית', 'c'))} {outer}"
    ours = "".join(run.text[::-1] if run.right_to_left else run.text for run in runs(text))
    assert ours == plain(bidi.get_display(text))  # the library's compiled half, which we do not use


@pytest.mark.parametrize("family", [SANS, SERIF])
def test_hebrew_runs_from_the_right_with_its_brackets_turned(family):
    assert numbers(shaped("אב (גד)", Cut(400, family=family))) == glyphs_of("(דג) בא", family)


def test_only_latin_is_tracked():
    assert shaped("שלום", Cut(400, 0.2)).width == shaped("שלום", Cut(400)).width
    assert shaped("HHHH", Cut(400, 0.2)).width == pytest.approx(shaped("HHHH", Cut(400)).width + 0.6)


def test_tabular_figures_have_one_width():
    assert shaped("11", Cut(400, tabular=True)).width == shaped("88", Cut(400, tabular=True)).width
    assert shaped("11", Cut(400)).width < shaped("88", Cut(400)).width


def test_what_the_serif_lacks_is_set_in_the_sans():
    assert numbers(shaped("Дом", Cut(400, family=SERIF))) == glyphs_of("Дом")


@given(ANY_TEXT, st.sampled_from([SANS, SERIF]))
def test_any_text_is_drawn_with_real_glyphs(text, family):
    assert 0 not in numbers(shaped(text, Cut(400, family=family)))
    canvas = Canvas(SIZE)
    assert canvas.text(text, 0, 0, STYLE, width=90) <= 90.1
    assert all(canvas.measure(line, STYLE) <= 90.1 for line in canvas.wrap(text, STYLE, 90))


@given(SENTENCES, st.integers(70, 300))
def test_wrapping_keeps_every_word_and_fills_each_line(text, width):
    canvas = Canvas(SIZE)
    lines = canvas.wrap(text, STYLE, width)
    assert plain(" ".join(lines)) == text
    assert all(canvas.measure(line, STYLE) <= width for line in lines)
    for line, following in pairwise(lines):
        assert canvas.measure(f"{line} {following.split()[0]}", STYLE) > width - 1


def test_a_path_breaks_at_its_slashes_and_keeps_its_direction_on_each_line():
    lines = Canvas(SIZE).wrap(f"נשמר {isolated('/home/somebody/saves/1.rec/')}", STYLE, 150)
    assert [plain(line) for line in lines] == ["נשמר /home/", "somebody/", "saves/1.rec/"]
    assert [run.text for run in runs(lines[-1]) if run.text] == ["saves/1.rec/"]


def test_text_shrinks_before_it_is_cut_short():
    def drawn(share):
        canvas = Canvas(SIZE)
        room = share * canvas.measure("Mausempfindlichkeit", STYLE)
        canvas.text("Mausempfindlichkeit", 0, 50, STYLE, width=room)
        quads = canvas.overlay().quads
        assert 0.85 * room < (quads[:, X] + quads[:, WIDTH]).max() <= room + 1.5
        return len(quads)

    assert drawn(0.85) == drawn(1) > drawn(0.5)


def test_text_scale_leaves_640_by_480_units():
    audience.text_scale = 1.5
    assert (Canvas((1024, 768)).width, Canvas((3840, 2160)).height) == pytest.approx((640, 480))


def test_no_glyph_is_lost_however_many_a_frame_needs():
    audience.text_scale = 1.5
    canvas, letters = Canvas((3840, 2160)), "ABCDEGHJKMNOPQRSUVWXYZאבגדהחכלמש"
    sizes = range(21, 70, 3)
    for size in sizes:
        canvas.text(letters, 0, 100, STYLE._replace(size=size))
    overlay = canvas.overlay()
    assert overlay.atlas.shelf_bottom > 3500
    assert len(overlay.quads) == len(letters) * len(sizes)
    owners = np.zeros(overlay.atlas.pixels.shape, int)
    for x, y, width, height in overlay.quads[:, DETAIL:RED].astype(int):
        assert overlay.atlas.pixels[y : y + height, x : x + width].max() == 255
        owners[y : y + height, x : x + width] += 1
    assert owners.max() == 1
    assert Canvas(SIZE).overlay().atlas.count == 0  # the next frame starts a new atlas


def test_a_group_is_drawn_again_only_for_another_key_size_or_language():
    drawings = []

    def frame(key, size=SIZE):
        canvas = Canvas(size)
        canvas.remember((frame, key), lambda: drawings.append(canvas.text(key, 10, 30, STYLE)))
        return canvas.overlay().quads

    assert np.array_equal(frame("one"), frame("one"))
    assert len(drawings) == 1
    frame("two"), frame("one", (640, 480))
    audience.language = "de"
    frame("one")
    assert len(drawings) == 4


def test_balanced_lines_leave_no_word_alone():
    canvas, text = Canvas(SIZE), "one two six ten one two six ten"
    width = canvas.measure(text, STYLE) - 5
    assert canvas.wrap(text, STYLE, width)[1] == "ten"
    assert canvas.wrap(text, STYLE._replace(balanced=True), width) == ("one two six ten",) * 2
