"""The panels, worked as a visitor would, beside the shell's own menus."""

from dataclasses import replace

import pytest

from engine.app.game import RunOptions
from engine.input.events import Drop, Motion, Pointer, Press, Scroll
from engine.render.quality import LOW
from engine.scene.study import PASSES, Reading
from engine.sim.playback import Playback
from engine.sim.recording import read_recording
from game.lab.shader_lab import LabSetup
from game.lab.viewer import ViewerSetup, viewer_game
from game.shell.games import furnished_lab
from game.shell.programme import Programme
from tests.lab.test_viewer import BANNER
from tests.running import ROOT
from tests.shell.visiting import Visitor, visit

SURVIVOR = ROOT / "models" / "characters" / "survivor.dae"


class Student(Visitor):
    """One whose menu is the panel's."""

    panel = None

    @property
    def menu(self):
        return self.panel.menu

    def point_at(self, box, across=0.5):
        """The box is one of the bar's."""
        scale = self.screen.size[1] / sum(self.panel.bar.frame[1::2])
        return Pointer((box[0] + across * box[2]) * scale, (box[1] + box[3] / 2) * scale)


def study(game, scenario, recording, device="mouse", **overrides):
    """Afterwards the recording must play through to the very state that the student left."""
    panel, left = game.make_panel(), []

    def first(session):
        host = session.entries[game.name].host(game, True)
        return Programme(replace(game, make_panel=lambda: panel), host, options=RunOptions(record=recording))

    def whole(visitor):
        student = Student(visitor.session, device)
        student.panel = panel
        yield []
        yield from scenario(student)
        yield []
        left.append(panel.tool.snapshot())

    visit(whole, device, first, quality="low", **overrides)
    playback = Playback(read_recording(recording), recording, strict=True)
    playback.begin(replayed := playback.rewound(game.start()))
    while playback.tick < playback.length:
        playback.step_unseen()
    assert playback.differs_at is None
    assert [replayed.snapshot()] == left


@pytest.mark.parametrize("device", ["mouse", "keyboard", "gamepad"])
def test_any_device_chooses_overlays_and_clips(tmp_path, device):
    def scenario(student):
        yield from student.choose("Wireframe", "walk")
        state = student.simulation.state
        assert (state.wireframe, state.skeleton) == (True, False)
        assert student.simulation.model.clips[state.clip].name == "walk"
        assert (state.heading, state.zoom) == (115, 1)

    study(viewer_game(ViewerSetup(str(SURVIVOR))), scenario, tmp_path / "a.rec", device)


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_mouse_scrubs_zooms_pans_and_orbits(tmp_path, language):
    def scenario(student):
        state, bar = student.simulation.state, student.panel.bar
        yield [student.point_at(bar.track, 0.3), Press("mouse_left", True), Motion(40, 0)]
        assert not state.playing and 0.3 < state.time < 0.45
        yield [student.point_at(bar.track, 1.2), Press("mouse_left", False)]
        assert (state.time, state.heading) == (1, 115)
        yield [student.point_at(bar.button), Press("mouse_left", True), Press("mouse_left", False)]
        assert state.playing
        yield [Pointer(160, 60), Scroll(0, 4), Press("mouse_right", True), Pointer(160, 90)]
        assert state.zoom == 2 and state.pan[1] > 0.1
        yield [Press("mouse_right", False), Press("mouse_left", True), Motion(100, 0)]
        assert state.heading == pytest.approx(85)

    study(viewer_game(ViewerSetup(str(BANNER))), scenario, tmp_path / "a.rec", language=language)


def test_a_crowds_panel_takes_no_input_until_it_is_shown(tmp_path):
    def scenario(student):
        yield from student.tap("enter")
        assert not student.simulation.state.skeleton
        yield from student.tap("h", "enter")
        assert student.simulation.state.skeleton

    study(viewer_game(ViewerSetup(str(BANNER), count=4)), scenario, tmp_path / "a.rec")


def test_a_pause_keeps_input_from_the_panel(tmp_path):
    def scenario(student):
        yield from student.tap("escape", "down", "up", "enter")  # which resumes
        assert not student.simulation.state.skeleton
        yield from student.tap("enter")
        assert student.simulation.state.skeleton

    study(viewer_game(ViewerSetup(str(BANNER))), scenario, tmp_path / "a.rec")


def test_the_lab_steps_through_passes_and_targets_and_slides(tmp_path):
    def scenario(student):
        state = student.simulation.state
        yield [
            student.point_at(student.panel.bar.track),
            Press("mouse_left", True),
            Press("mouse_left", False),
        ]
        assert PASSES[state.last_pass] == "shafts"
        yield from student.tap("period")
        yield from student.choose("Overdraw")
        assert (PASSES[state.last_pass], state.target) == ("sprites", Reading.OVERDRAW)
        yield from student.tap("tab")
        yield from student.focus("Shininess")
        yield from student.tap("right", "right")
        assert (state.page, state.dials["shininess"]) == ("shading", 34)

    study(furnished_lab(LabSetup()), scenario, tmp_path / "a.rec")


def test_with_no_quality_named_the_lab_takes_a_preset_that_has_the_target():
    def first(session):
        session.theatre.picture.suits_machine = LOW
        game = furnished_lab(LabSetup())
        return Programme(game, session.entries["lab"].host(game, True))

    def scenario(visitor):
        for key, preset in (("f", "low"), ("comma", "medium"), ("comma", "low")):  # finish, bloom, ghosts
            yield from visitor.tap(key)
            yield from ([], [])
            assert visitor.attendant.showing.renderer.quality.name == preset

    visit(scenario, first=first, size=(160, 90))


def test_a_dropped_model_takes_the_place_of_the_one_in_view():
    def first(session):
        game = viewer_game(ViewerSetup(str(BANNER)))
        return Programme(game, session.entries["view"].host(game, True))

    def scenario(visitor):
        yield [Drop((SURVIVOR,))]
        assert visitor.simulation.setup.path == str(SURVIVOR)

    visit(scenario, first=first, quality="low")
