"""Every screen of the shell, in every language, where there is least room and most."""

from itertools import combinations

import pytest

from engine.ui.audience import LANGUAGES
from engine.ui.direction import plain
from engine.ui.menus import Button, Layout, Page, Paragraph
from tests.ui.player import Player
from tests.ui.screens import screens

TOUCH = 1  # pixels by which the boxes of two lines' ink may meet


def faults(player):
    """What is wrong with the top page, with the focus at the top, at the bottom, and on each line of help."""
    found, read, page = set(), set(), player.menu.page
    widgets = [seen.widget for seen in player.menu.reading() if seen.widget]
    if not page.listener:
        player.press("home")
    for _ in range(max(len(widgets), 12 * (page.layout == Layout.PROSE))):
        written = player.look_at_top_page()
        read |= {each.text for each in written}
        for each in written:
            (left, top, right, bottom), window = each.ink, each.window
            is_listed = window != (0, 0, *player.size)  # a list may show part of a row at its ends
            if (
                each.cut_short
                or left < window[0]
                or right > window[2]
                or not (is_listed or 0 <= top < bottom <= window[3])
            ):
                found.add(f"cut off: {each.text}")
        found |= {f"overlap: {a.text} | {b.text}" for a, b in combinations(written, 2) if overlap(a, b)}
        if page.listener:
            break
        player.press("down")
    labels = [plain(widget.label) for widget in widgets if widget.focusable]
    return found | {f"never shown: {label}" for label in labels if label not in read}


def overlap(first, second):
    boxes = (first.ink, first.window, second.ink, second.window)
    return all(
        min(box[axis + 2] for box in boxes) - max(box[axis] for box in boxes) > TOUCH for axis in (0, 1)
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("size", "text_scale"), [((1280, 720), 1), ((640, 480), 1.5), ((2560, 1080), 1.5), ((720, 1280), 1)]
)
def test_no_text_is_cut_off_or_overlaps(language, size, text_scale, tmp_path, monkeypatch):
    monkeypatch.setenv("AFTERIMAGE_HOME", str(tmp_path))
    found = {name: faults(player) for name, player in screens(size, language, text_scale)}
    assert len(found) > 25
    assert {name: each for name, each in found.items() if each} == {}


def test_the_check_sees_a_label_that_is_too_long_and_lines_that_collide():
    class Cramped(Paragraph):
        def height(self, canvas, width, layout):
            return 5

    label = "Far too long " * 9
    player = Player(lambda: Page("Title", [Cramped("One"), Cramped("Two"), Button(label)]))
    assert {f"cut off: {label}", "overlap: One | Two"} <= faults(player)
