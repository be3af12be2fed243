"""The launcher, the pause menu and the options, by each device alone."""

import gc
import json
from collections import Counter
from pathlib import Path

import pytest

from engine.input.events import Drop, FocusLost, GamepadChange, Lean, Motion, Pointer, Press
from engine.scene.sound import Group
from engine.ui.audience import audience
from engine.ui.canvas import Canvas
from game.shell.settings import Choices
from tests.running import CORRIDOR
from tests.shell.visiting import visit

HEAVY = ("Renderer", "HouseView", "HouseSimulation", "Model", "Scenery", "Run", "HouseHost")


def heading(visitor):
    return float(visitor.simulation.actors.heading[0])


def place(visitor):
    return visitor.simulation.actors.position[0].tolist()


@pytest.mark.parametrize("device", ["mouse", "keyboard", "gamepad"])
def test_one_device_goes_through_options_credits_play_and_pause(device, home):
    def scenario(visitor):
        yield []
        assert (visitor.title, visitor.screen.captured) == ("Zombie House", False)
        yield from visitor.choose("Options", "Captions", "Picture", "Window mode", "Borderless")
        assert audience.captions and visitor.screen.mode == "borderless"
        yield from visitor.back()
        yield from visitor.choose("Credits")
        assert visitor.title == "Credits"
        yield from visitor.back()
        yield from visitor.choose("Play")
        yield []
        assert (visitor.title, visitor.screen.captured, visitor.simulation.level) == (None, True, 1)
        yield from visitor.tap("pad_start" if device == "gamepad" else "escape")
        assert (visitor.title, visitor.screen.captured) == ("Paused", False)
        yield from visitor.choose("Main menu")
        assert visitor.title == "Zombie House"
        yield from visitor.choose("Quit")

    visit(scenario, device)
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["version"], stored["captions"], stored["window_mode"]) == (1, True, "borderless")


def test_a_new_binding_moves_the_player_shows_in_prompts_and_lasts(home):
    def rebind(visitor):
        yield from visitor.choose("Options", "Bindings", "Forward")
        yield from visitor.tap("i", "escape")

    def play(visitor):
        yield from visitor.choose("Play")
        start = place(visitor)
        yield from visitor.tap("w")
        assert place(visitor) == start
        yield from visitor.tap("i")
        assert place(visitor) != start
        assert audience.prompt("move") == "I A S D"

    visit(rebind)
    visit(play)


def test_each_setting_in_the_file_reaches_what_it_governs(home):
    settings = {
        "Language": "DE",
        "field_of_view": 70,
        "brightness": 1,
        "quality": "Medium",
        "volume": 0.5,
        "music_volume": 0,
        "feel": {"mouse_sensitivity": 2, "invert_x": True},
    }
    text = json.dumps(settings, indent=2).replace("\n", "\r\n")
    (home / "settings.json").write_text(text, "utf-8-sig", newline="")

    def scenario(visitor):
        yield from visitor.choose("Spielen")
        before, showing, drawn = heading(visitor), visitor.attendant.showing, []
        showing.renderer.draw = lambda scene, *_: drawn.append(scene)
        yield [Motion(100, 0)]
        assert heading(visitor) == pytest.approx((before + 30) % 360)
        plain = showing.view.scene(1.0, showing.renderer.viewport((320, 180)))
        assert drawn[0].grade.exposure == pytest.approx(2 * plain.grade.exposure)
        assert (drawn[0].camera.vertical_fov, showing.renderer.quality.name) == (70, "medium")
        volumes = visitor.session.theatre.sound.mixer.states[0]["volumes"]
        assert (volumes[Group.EFFECTS], volumes[Group.MUSIC]) == (0.25, 0)

    visit(scenario)


def test_the_command_lines_choices_are_not_stored(home):
    def scenario(visitor):
        yield from visitor.choose("Optionen", "Untertitel")

    visit(scenario, language="de")
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["language"], stored["captions"]) == ("en", True)


def test_a_change_of_preset_keeps_the_game_and_the_menu(home):
    def scenario(visitor):
        yield from visitor.choose("Play")
        yield from visitor.hold("w", until=lambda: visitor.simulation.life_ticks > 9)
        yield from visitor.tap("escape")
        state = visitor.simulation.state_hash()
        yield from visitor.choose("Options", "Picture", "Quality", "Medium")
        yield []
        assert visitor.attendant.showing.renderer.quality.name == "medium"
        assert (visitor.title, visitor.simulation.state_hash()) == ("Options", state)

    visit(scenario)


def test_turning_away_or_losing_the_pad_pauses_and_nothing_stays_held(home):
    def scenario(visitor):
        yield from visitor.choose("Play")
        yield [Press("w", True)]
        yield [FocusLost()]
        paused_at = visitor.simulation.life_ticks
        yield [Press("w", False)]
        assert (visitor.title, visitor.screen.captured) == ("Paused", False)
        assert visitor.simulation.life_ticks == paused_at
        yield from visitor.tap("escape")
        assert not visitor.simulation.actors.moving[0] and visitor.simulation.life_ticks > paused_at

        yield [Lean("pad_left_stick_up", 1.0), Press("pad_left_stick_up", True)]
        assert visitor.simulation.actors.moving[0]
        yield [Lean("pad_left_stick_up", 0.0), Press("pad_left_stick_up", False), GamepadChange("Pad", False)]
        assert visitor.title == "Paused"

    visit(scenario)


def test_a_dropped_map_is_played_and_a_faulty_one_explained(home):
    (home / "good.txt").write_text(CORRIDOR)
    (home / "bad.txt").write_text(CORRIDOR.replace("P", "?"))

    def scenario(visitor):
        yield [Drop((home / "bad.txt",))]
        assert "bad.txt, line 3" in visitor.seen("bad.txt").label
        yield from visitor.choose("OK")
        yield [Drop((home / "good.txt",))]
        assert place(visitor) == [2.5, 2.5]

    visit(scenario)


def test_switching_games_leaks_nothing(home):
    holdings = []

    def held(visitor):
        from OpenGL import GL

        kinds = (GL.glIsBuffer, GL.glIsTexture, GL.glIsVertexArray, GL.glIsFramebuffer, GL.glIsProgram)
        GL.glDeleteBuffers(1, [newest := GL.glGenBuffers(1)])  # no kind has used more names than buffers
        names = [sum(map(bool, map(exists, range(1, newest + 1000)))) for exists in kinds]
        gc.unfreeze()  # to see them; the shell itself must have collected what it has finished with
        heavy = Counter(type(each).__name__ for each in gc.get_objects() if type(each).__name__ in HEAVY)
        clips = len(visitor.session.theatre.sound.mixer._clips)
        return names, heavy, clips

    def scenario(visitor):
        for _ in range(3):
            yield from visitor.choose("Game", "Model viewer", "Characters", "The master")
            yield from visitor.tap("escape")
            yield from visitor.choose("Main menu", "Game", "Zombie House")
            yield from visitor.choose("Continue" if holdings else "Play")
            yield []
            if not visitor.menu.is_open:
                yield from visitor.tap("escape")
            yield from visitor.choose("Main menu")
            holdings.append(held(visitor))

    visit(scenario)
    assert holdings[1] == holdings[2] and min(holdings[1][0]) > 0
    assert holdings[2][1]["Renderer"] == holdings[2][1]["HouseView"] == 1


def test_an_arrow_that_is_let_go_behind_a_loading_screen_stops_repeating(home):
    def scenario(visitor):
        yield from visitor.choose("Options", "Picture")
        yield from visitor.focus("Quality")
        yield [Press("right", True)]
        x, y, _, height = visitor.seen("Brightness").box
        yield [Pointer(x + 1, y + height / 2)]
        for _ in range(4):
            visitor.menu.draw(Canvas(visitor.screen.size), 0.25)
        assert visitor.menu.focused.label == "Brightness"
        assert (visitor.session.settings.quality, visitor.session.settings.brightness) == ("medium", 0)

    visit(scenario, quality="low")


def test_a_dropped_recording_plays_takes_f11_and_leads_back_to_the_launcher(home):
    def scenario(visitor):
        yield [Drop((Path(__file__).parent / "version_1.rec",))]
        yield from visitor.tap("f11")
        assert visitor.screen.mode == "borderless"
        assert visitor.attendant.showing.run.ticks > 0
        yield from visitor.tap("escape")
        assert visitor.title == "Zombie House"

    visit(scenario)


@pytest.mark.parametrize("text", ['{"version": 1, "langauge": "de"}', '{"feel": {"langauge": 1}}'])
def test_a_misspelt_setting_is_named_and_its_file_kept(home, text):
    (home / "settings.json").write_text(text)
    (notice,) = Choices({}).store.take_notices()
    assert "langauge" in notice.cause and notice.path.read_text() == text
