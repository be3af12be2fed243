"""With as much on it as there can be, no text of the HUD overlaps another, leaves the screen or is cut short."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from engine.sim.tick import Command
from engine.ui import canvas
from engine.ui.audience import LANGUAGES, audience
from engine.ui.phrasebook import read_phrases
from engine.ui.prompts import Prompts
from game.house import wording
from game.house.launch import BINDINGS
from game.house.rules.buttons import GIVE_UP, MAP
from game.house.view.hud.notices import Prompt
from game.house.view.life_colours import LIFE_COLOURS
from tests.hud.watching import Watch

PHRASES = read_phrases(Path(wording.__file__).with_name("words"), "en")
HOUSE = """
    ################
    #,,,,,_,,,,..R.#
    #,,P,,_,*,,..M.E
    #,,,,,_,,,,..L.#
    ################
"""
SCREENS = [((854, 480), 1), ((854, 480), 1.5), ((1024, 768), 1.5), ((3840, 2160), 1.5)]


@pytest.fixture(scope="module")
def crowded():
    """A snapshot of the start of a 51st life, with a master in sight."""
    harmless = dict.fromkeys(("master_damage", "line_damage", "random_damage", "player_damage"), 0)
    watch = Watch(HOUSE, level=10, **harmless)
    for life in range(50):
        watch.run(40, Command(forward=1, turn=life % 7 - 3))
        watch.run(life * 37 % 250)
        watch.give_up()
    return watch.simulation.snapshot()


@pytest.fixture
def cut_short(monkeypatch):
    texts = []
    canvas._fitted.cache_clear()
    monkeypatch.setattr(canvas, "shortened", lambda text, *_: texts.append(text) or text)
    yield texts
    canvas._fitted.cache_clear()


def clashes(watch):
    writings, (width, height) = watch.writings(), watch.size
    outside = [text for text, box in writings if min(box[:2]) < 0 or box[2] > width or box[3] > height]
    return outside + [
        (first.text, second.text)
        for first, second in combinations(writings, 2)
        if overlap(first.box, second.box)
    ]


def overlap(first, second):
    return all(first[axis] < second[axis + 2] and second[axis] < first[axis + 2] for axis in (0, 1))


def resumed(snapshot, language, size, scale):
    audience.language, audience.text_scale, audience.captions = language, scale, True
    audience.prompt = Prompts(BINDINGS).prompt
    watch = Watch(HOUSE)
    watch.simulation.restore(snapshot)
    watch.size = size
    return watch


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("size", "scale"), SCREENS)
def test_all_text_has_room(crowded, cut_short, language, size, scale):
    watch = resumed(crowded, language, size, scale)
    watch.run(150)
    faults = clashes(watch)
    watch.run(60)
    assert len(watch.hud.captions.phrases) == 4
    longest = sorted(PHRASES, key=lambda key: key.startswith(("lesson.", "hint.")) and len(PHRASES[key]))[-4:]
    for phrase in longest:
        watch.hud.notices.prompt = Prompt(phrase, "give_up" if phrase == "hint.horde" else "", amount=3)
        faults += clashes(watch)
    for ticks, buttons in ((1, MAP), (1, 0), (1, MAP), (20, GIVE_UP), (30, GIVE_UP)):
        watch.run(ticks, Command(buttons=buttons))
        faults += clashes(watch)
    assert (faults, cut_short) == ([], [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_levels_announcement_fits_the_smallest_canvas(cut_short, language):
    audience.language, audience.text_scale = language, 1.5
    for level in range(1, 12):
        watch = Watch(level=level)
        watch.size = (1024, 768)
        assert wording.level_name(level) in watch.text()
        assert (clashes(watch), cut_short) == ([], [])


def test_fifty_selves_leave_a_few_tags_that_touch_neither_each_other_nor_any_text(crowded):
    watch = resumed(crowded, "en", (1280, 720), 1)
    for _ in range(5):
        watch.run(30)
        boxes = np.concatenate(
            [watch.boxes(colour, hollow=hollow) for colour in LIFE_COLOURS for hollow in (0, 1)]
        )
        tags = [(x, y, x + width, y + height) for x, y, width, height in boxes[np.isclose(boxes[:, 3], 22)]]
        assert 2 <= len(tags) <= 10
        assert not any(overlap(*pair) for pair in combinations(tags, 2))
        assert not any(overlap(tag, writing.box) for tag in tags for writing in watch.writings())


def test_it_stands_clear_of_a_replays_bar(crowded):
    watch, audience.text_scale = Watch(HOUSE), 1.5
    watch.simulation.restore(crowded)
    watch.run(1)
    watch.covered = (0, 0, 180)
    assert "Health" in watch.text() and not clashes(watch)
    assert max(box[3] for _, box in watch.writings()) < 720 - 180
