from functools import partial
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.input.bindings import USUAL_INPUTS, Bindings, fits
from engine.input.events import FocusLost, Pointer, Press, Scroll
from engine.ui.audience import audience
from engine.ui.menus import (
    Binding,
    Button,
    Choice,
    DropDown,
    Heading,
    Layout,
    Page,
    Paragraph,
    Slider,
    Tab,
    Toggle,
)
from engine.ui.menus.intents import INTENTS
from tests.ui.player import Player


def options():
    """A player in front of one of each widget, and the values that they change."""
    now = SimpleNamespace(
        shake=False, quality="low", width=800, volume=0.5, slots=["w", "", "pad_y"], chosen=[]
    )

    def page():
        general = [
            Heading("Picture"),
            Toggle("Shake", now.shake, partial(setattr, now, "shake"), help="Moves the camera"),
            Choice(
                "Quality",
                {each: each for each in ("low", "mid", "high")},
                now.quality,
                partial(setattr, now, "quality"),
            ),
            DropDown(
                "Width",
                {each: str(each) for each in range(600, 2600, 100)},
                now.width,
                partial(setattr, now, "width"),
            ),
            Slider("Volume", now.volume, 0, 1, 0.1, partial(setattr, now, "volume")),
            Slider("Text", audience.text_scale, 1, 1.5, 0.1, partial(setattr, audience, "text_scale")),
            Button("Locked", partial(now.chosen.append, "locked"), enabled=False),
        ]
        keys = [Binding("Walk", now.slots, partial(fits, Bindings(USUAL_INPUTS)), now.slots.__setitem__)]
        levels = [Button(f"Level {level}", partial(now.chosen.append, level)) for level in range(40)]
        return Page(
            "Options",
            layout=Layout.PANEL,
            tabs=[Tab("General", general), Tab("Keys", keys), Tab("Levels", levels)],
        )

    return Player(page), now


@pytest.mark.parametrize(
    "inputs",
    [
        ("down", "right", "enter", "e", "escape"),
        ("s", "d", "space", "tab", "escape"),
        ("pad_dpad_down", "pad_dpad_right", "pad_a", "pad_right_bumper", "pad_b"),
        ("pad_left_stick_down", "pad_left_stick_right", "pad_a", "pad_right_bumper", "pad_start"),
    ],
)
def test_keys_alone_or_a_gamepad_alone_work_every_widget(inputs):
    down, right, choose, next_tab, back = inputs
    player, now = options()
    player.press(choose, down, right, down, choose, down, down, choose, down, right, right)
    player.press(next_tab, next_tab, down, choose, back)
    assert (now.shake, now.quality, now.width, now.volume, now.chosen) == (True, "mid", 1000, 0.7, [1])
    assert not player.menu.is_open
    assert not player.send(Press(choose, True))


@pytest.mark.parametrize(("language", "back"), [("en", "Back"), ("he", "חזרה")])
def test_a_mouse_alone_works_every_widget(language, back):
    audience.language = language
    player, now = options()
    for label in ("Shake", "Width", "1000"):
        player.click(label)
    player.click("Quality", 0.61 if language == "en" else 0.39)  # the arrow that steps back
    for label in ("Levels", "Level 1", back):
        player.click(label)
    assert (now.shake, now.width, now.quality, now.chosen) == (True, 1000, "high", [1])
    assert not player.menu.is_open


def test_left_and_right_follow_the_mirroring():
    audience.language = "he"
    player, now = options()
    player.press("down", "down", "down", "left")
    assert now.volume == 0.6
    assert player.box("Keys")[0] < player.box("General")[0]
    player.press("pad_left_bumper")
    assert player.focus == "Walk"


def test_each_move_has_its_cue_and_a_disabled_widget_refuses():
    player, now = options()
    player.press("enter", "up", "enter", "escape")
    assert (player.cues, now.chosen) == (["choose", "move", "refuse", "back"], [])


def test_a_slider_follows_a_drag_past_its_ends_until_it_is_let_go():
    player, now = options()
    player.point("Volume", 0.75)
    player.send(Press("mouse_left", True))
    for x, volume in ((5000, 1), (-50, 0)):
        player.send(Pointer(x, 5))
        assert now.volume == volume
    player.send(Press("mouse_left", False))
    player.point("Volume", 0.85)
    player.click("Volume", 0.1)
    assert now.volume == 0


def test_the_slider_of_text_size_does_not_run_away_from_the_pointer():
    player, _ = options()
    x, y, width, height = player.box("Text")
    place, scales = Pointer(x + 0.8 * width, y + height / 2), set()
    player.send(place)
    player.send(Press("mouse_left", True))
    for _ in range(4):
        player.wait(0.05)
        player.send(place)
        scales.add(audience.text_scale)
    assert len(scales) == 1
    assert scales != {1}


def test_a_click_outside_a_drop_down_only_closes_it():
    player, now = options()
    player.click("Width")
    assert player.focus == "800"
    player.send(Pointer(300, 190))
    player.press("mouse_left")
    assert (player.menu.page.title, now.width, now.shake) == ("Options", 800, False)


@pytest.mark.parametrize("stop", [Press("pad_left_stick_down", False), FocusLost()])
def test_a_held_direction_repeats_after_a_pause(stop):
    player, _ = options()
    player.press("q")
    player.send(Press("pad_left_stick_down", True))
    player.wait(0.3)
    assert player.focus == "Level 1"
    player.wait(1)
    player.send(stop)
    reached = player.focus
    player.wait(1)
    assert player.focus == reached
    assert 8 < int(reached.split()[1]) < 16


def test_a_list_follows_the_focus_and_only_a_fresh_press_wraps_round():
    player, _ = options()
    player.press("q")
    player.send(Press("down", True))
    player.wait(6)
    assert {"Level 0", "Level 39"} & set(player.reads()) == {"Level 39"}
    player.press("down")
    assert {"Level 0", "Level 39"} & set(player.reads()) == {"Level 0"}


def test_a_list_scrolls_by_wheel_and_by_its_bar():
    player, now = options()
    player.click("Levels")
    x, y, width, height = player.box("Level 0")
    player.send(Scroll(0, -2))
    player.send(Pointer(x + 100, y + height / 2))
    player.press("mouse_left")
    assert now.chosen == [4]
    player.send(Pointer(x + width + 4, y + 80))
    player.send(Press("mouse_left", True))
    player.send(Pointer(0, 900))
    assert "Level 39" in player.reads()
    assert now.chosen == [4]


def test_long_prose_is_read_from_its_start_and_scrolls_by_keys():
    lines = [Paragraph(f"Line {line}") for line in range(40)]
    player = Player(lambda: Page("Credits", [*lines, Button("Done", closes=True)], Layout.PROSE))
    read = set(player.reads())
    assert "Done" not in read
    for _ in range(20):
        player.press("pad_dpad_down")
        read |= set(player.reads())
    assert read >= {"Done", *(line.label for line in lines)}
    player.press("home", "enter")
    assert player.menu.is_open  # the button was out of sight
    player.press("enter")
    assert not player.menu.is_open


@pytest.mark.parametrize(
    ("inputs", "slots"),
    [
        ("enter k", ["k", "", "pad_y"]),
        ("right enter delete", ["w", "delete", "pad_y"]),
        ("right enter wheel_up", ["w", "wheel_up", "pad_y"]),
        ("enter mouse_left", ["mouse_left", "", "pad_y"]),
        ("right right pad_a k pad_b", ["w", "", "pad_b"]),
        ("enter escape", ["w", "", "pad_y"]),
        ("pad_a pad_a pad_b", ["w", "", "pad_y"]),
        ("right right pad_a pad_start", ["w", "", "pad_y"]),
        ("delete", ["", "", "pad_y"]),
        ("right right pad_x", ["w", "", ""]),
    ],
)
def test_a_slot_is_bound_cancelled_or_cleared(inputs, slots):
    player, now = options()
    player.press("e", *inputs.split())
    assert (now.slots, player.menu.is_listening, player.focus) == (slots, False, "Walk")


@pytest.mark.parametrize(("button", "pad"), [("Cancel", "pad_y"), ("Clear", "")])
def test_a_mouse_can_cancel_or_clear_a_slot(button, pad):
    player, now = options()
    player.click("Keys")
    player.click("Walk", 0.9)
    player.click(button)
    assert (now.slots, player.menu.is_listening) == (["w", "", pad], False)


def test_a_slot_stops_waiting():
    player, now = options()
    player.press("e", "enter")
    player.wait(5)
    assert player.menu.is_listening
    player.wait(1.5)
    player.press("k")
    assert now.slots[0] == "w"


def test_help_and_prompts_follow_the_focus_and_the_device():
    player, _ = options()
    assert {"Moves the camera", "Esc", "Enter"} <= set(player.reads())
    player.press("pad_dpad_down", "pad_dpad_down")
    assert {"Moves the camera", "Esc", "Enter", "A", "B"} & set(player.reads()) == {"A", "B"}


def test_the_focus_stays_with_its_widget_when_rows_come_and_go():
    labels = ["Play", "Quit"]
    player = Player(
        lambda: Page("", [Button(label, partial(labels.insert, 0, "Continue")) for label in labels])
    )
    player.press("down", "enter")
    assert (player.focus, len(labels)) == ("Quit", 3)


def test_a_page_may_redirect_or_forbid_going_back():
    asked = []
    player = Player(
        lambda: Page("Root", can_go_back=False), lambda: Page("Top", on_back=lambda: asked.append(1))
    )
    player.press("escape")
    assert (asked, player.menu.page.title) == ([1], "Top")
    player.menu.pop()
    player.press("escape")
    assert (player.menu.page.title, player.menu.reading()) == ("Root", [])


def test_a_toast_passes_with_no_page_open():
    player = Player()
    player.menu.toast("Saved")
    assert player.reads() == ["Saved"]
    player.wait(3)
    assert not player.menu.is_showing


def test_a_column_leaves_most_of_the_picture_free():
    x, _, width, _ = Player(lambda: Page("Paused", [Button("Resume")])).box("Resume")
    assert x + width < 0.4 * 1280


PRESSES = st.builds(Press, st.sampled_from([*INTENTS, *["mouse_left"] * 12]), st.booleans())
POINTS = st.builds(Pointer, st.floats(200, 1100), st.floats(0, 720))
SIZES = st.tuples(st.integers(1, 1400), st.integers(1, 800))


@given(
    st.lists(
        PRESSES | POINTS | st.builds(Scroll, st.just(0), st.floats(-9, 9)) | SIZES, min_size=30, max_size=60
    )
)
def test_any_mashing_and_resizing_leaves_values_within_their_bounds(events):
    audience.text_scale = 1
    player, now = options()
    for event in events:
        if isinstance(event, tuple):
            player.size = event
            player.wait(0.2, frame=0.2)
        else:
            player.send(event)
    assert now.volume in [step / 10 for step in range(11)]
    assert now.width in range(600, 2600, 100)
    assert "locked" not in now.chosen


def test_a_column_that_nearly_fits_does_not_scroll():
    labels = [f"Row {row}" for row in range(16)]
    assert set(Player(lambda: Page("Levels", [Button(label) for label in labels])).reads()) >= set(labels)


def test_a_revealing_slider_clears_the_screen_for_a_moment():
    widgets = [Slider("Brightness", 1, 0, 2, 1, lambda value: None, reveals=True), Button("Reset")]
    player = Player(lambda: Page("Picture", widgets, Layout.PANEL))
    player.press("right")
    assert player.reads() == ["Brightness"]
    player.wait(2)
    assert {"Picture", "Brightness", "Reset"} <= set(player.reads())
