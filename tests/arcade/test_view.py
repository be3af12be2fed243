"""The view of any definition: where things are put, how they move, and what comes out in pixels."""

import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from engine.app.stills import open_studio
from engine.core.files import asset_path
from engine.rules.definition import parse_definition
from engine.rules.play import Play
from engine.scene.scene import Viewport
from engine.sim.events import JUMP
from engine.sim.tick import Command
from engine.ui.audience import audience
from game.arcade.guarded import Demonstration
from game.arcade.view.lettering import on_screen
from game.arcade.view.sounds import WellSounds
from game.arcade.view.view import WellView
from tests.arcade.scripting import NAMES, shipped
from tests.house.test_readiness import signatures
from tests.running import ROOT

WIDE = Viewport(640, 360, 0.3)


class Watched:
    def __init__(self, within, rows="o", stage="", look="<shape/>", folder=Path()):
        text = f"""<game version="1"><stage {stage}/><type name="dot" symbol="o"><look>{look}</look>{within}</type>
            <level>\n{rows}\n</level></game>"""
        self.play = Play(parse_definition(text.encode(), folder / "a.xml"))
        self.view = WellView(self.play, 0.3)
        self.view.observe(JUMP)

    def tick(self, count=1):
        for _ in range(count):
            self.view.observe(self.play.step(Command()))

    def copies(self, blend=1.0):
        """Of its one look, in tiles."""
        batches = self.view.scene(blend, WIDE).batches[:-1]
        return (
            np.concatenate([np.zeros((0, 3, 4)), *(batch.transforms for batch in batches)])
            / self.view._space.unit
        )


@pytest.mark.parametrize("stance", ["table", "wall"])
@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (60, 3), (4, 40)])
def test_the_whole_board_is_in_any_window_and_fills_one_way_of_it(stance, columns, rows):
    watched = Watched("", "\n".join(["o" * columns] * rows), f'stance="{stance}"')
    for size, audience.language in itertools.product([(1280, 720), (400, 900), (2500, 500)], ["en", "he"]):
        scene = watched.view.scene(1.0, Viewport(*size))
        frame = scene.batches[-1].model.parts[0].mesh.positions
        shares = on_screen(frame, scene.camera, (1, 1))[:, :2]
        assert 0 < shares.min() < shares.max() < 1
        assert np.ptp(shares, axis=0).max() > 0.55


def test_a_step_glides_and_a_teleport_does_not():
    for event, expected in (('<move x="1"/>', "between"), ('<teleport x="x + 1"/>', "there")):
        watched = Watched(f'<after seconds="0.1">{event}</after>', "o...")
        start = watched.copies()[0, 0, 3]
        while watched.play.get("dot.x") == 0.5:
            watched.tick()
        early, late = (watched.copies(blend)[0, 0, 3] - start for blend in (0.5, 1.0))
        assert 0 < early < late < 0.6 if expected == "between" else early == late == pytest.approx(1)
        watched.tick(20)
        assert watched.copies()[0, 0, 3] - start == pytest.approx(1, abs=1e-3)


def test_steady_motion_is_interpolated_with_no_lag():
    watched = Watched('<has vx="30"/>', "o...")
    start = watched.copies()[0, 0, 3]
    watched.tick(2)
    assert watched.copies(0.5)[0, 0, 3] - start == pytest.approx(0.75, abs=1e-4)


@pytest.mark.parametrize(
    ("stance", "velocity", "axis", "points"),
    [
        ("table", 'vx="1"', 2, (1, 0, 0)),
        ("table", 'vy="-1"', 2, (0, 0, -1)),
        ("wall", 'vx="1"', 1, (1, 0, 0)),
        ("wall", 'vy="1"', 1, (0, -1, 0)),
    ],
)
def test_a_figure_turns_to_face_its_way(stance, velocity, axis, points):
    watched = Watched(f"<has {velocity}/>", stage=f'stance="{stance}"', look='<shape turn="face"/>')
    watched.tick(40)
    assert watched.copies()[0, :, axis] == pytest.approx(points, abs=0.01)


def test_what_is_spawned_swells_in_and_what_is_removed_lingers_and_goes():
    watched = Watched('<after seconds="0.5"><remove/><spawn type="dot" x="1"/></after>', "o..")
    while watched.play.get("dot.x") == 0.5:
        watched.tick()
    watched.tick()
    leaving, coming = watched.copies()[:, 0, 0]
    assert leaving > 0.9 > 0.5 > coming > 0
    watched.tick(20)
    assert watched.copies()[:, 0, 0] == pytest.approx([1])


def test_walls_bridge_only_to_their_own_kind():
    watched = Watched("", "oo.o\no...", look='<shape joins="true"/>')
    places = sorted(map(tuple, (watched.copies()[:, ::2, 3] + (1.5, 0.5)).round(3).tolist()))
    assert places == [(0, 0), (0, 0.5), (0, 1), (0.5, 0), (1, 0), (3, 0)]


def test_five_thousand_entities_are_one_draw_and_no_more_python_than_five():
    def calls(watched):
        made = []
        for counting in (None, lambda frame, event, _: made.append(event)):
            sys.setprofile(counting)
            watched.tick()
            scene = watched.view.scene(0.5, WIDE)
            sys.setprofile(None)
        return len(made), [len(batch.transforms) for batch in scene.batches]

    look = "<shape/><halo/><light/><trail/>"
    few, many = (
        calls(Watched('<has vx="1"/>', rows, look=look)) for rows in ("ooooo", "\n".join(["o" * 100] * 50))
    )
    assert many[1] == [5000, 1]
    assert many[0] < 1.2 * few[0]


def test_a_sprite_shows_its_frames_in_turn_and_text_is_written(tmp_path):
    strip = Image.new("RGBA", (32, 16), "red")
    strip.paste("lime", (16, 0, 32, 16))
    strip.save(tmp_path / "strip.png")
    look = '<sprite file="strip.png" frames="2" rate="6"/><text says="x is {x}" offset="0 0.4" size="0.2"/>'
    watched, reds = Watched("", stage='stance="wall"', look=look, folder=tmp_path), []
    with open_studio((160, 90), "low") as studio:
        for _ in range(4):
            scene = watched.view.scene(1.0, Viewport(160, 90, hud=False))
            red, green, _ = studio.photograph(scene).getpixel((80, 42))
            assert abs(red - green) > 90
            reds.append(red > green)
            watched.tick(10)
    assert reds[0] != reds[1] != reds[2] != reds[3]
    assert len(scene.overlay.quads) == 2 * len("xis0.5")  # each glyph has a shadow


def test_a_model_in_any_units_is_fitted_to_its_size_and_is_posed(tmp_path):
    (tmp_path / "a.obj").write_text("v 100 500 0\nv 300 500 0\nv 100 900 100\nf 1 2 3\n")
    watched = Watched("", look='<model file="a.obj" size="2"/>', folder=tmp_path)
    corners = np.array([(100, 500, 0, 1), (300, 900, 100, 1)]) @ watched.copies()[0].T
    assert corners == pytest.approx(np.array([(-0.5, 0, -0.25), (0.5, 2, 0.25)]), abs=1e-4)
    walker = Watched("", look='<model file="fox.zae"/>', folder=shipped("chomp").folder)
    before = walker.view.scene(1.0, WIDE).batches[0].palettes
    walker.tick(10)
    assert not np.allclose(before, walker.view.scene(1.0, WIDE).batches[0].palettes, atol=0.05)


def test_a_sound_comes_from_its_side_once_and_at_a_playable_pitch():
    within = '<after seconds="0"><sound file="menu_move_1.ogg" pitch="1000 * x" if="x > 5"/></after>'
    watched = Watched(within, "o......oo", folder=asset_path("sounds"))
    sounds = WellSounds(watched.play)
    heard = [
        (sound.places[cue["source"], 0], cue["pitch"])
        for _ in range(5)
        for sound in [sounds.hear(watched.play.step(Command()))]
        for cue in sound.cues
    ]
    assert [(side > 0.5, pitch) for side, pitch in heard] == [(True, 8)]


@pytest.mark.parametrize("name", NAMES)
def test_watching_changes_nothing_and_the_low_preset_gets_few_triangles(name):
    watched, unwatched = (Play(shipped(name), 1, len(shipped(name).levels)) for _ in range(2))
    (view := WellView(watched, 0.3)).observe(JUMP)
    for tick in range(150):
        command = Command(buttons=1 << tick // 9 % 5)
        view.observe(watched.step(command))
        unwatched.step(command)
        if tick % 10 == 0:
            view.scene(0.5, WIDE)
    assert watched.state_hash() == unwatched.state_hash()
    scene = view.scene(1.0, WIDE)
    assert (
        sum(
            len(each.transforms) * len(part.mesh.triangles)
            for each in scene.batches
            for part in each.model.parts
        )
        < 25_000
    )


def test_things_at_absurd_places_and_sizes_are_drawn_without_harm():
    look = '<shape joins="true"/><halo/><light/><trail/><text says="{x}"/>'
    within = """<always><set x="random(-1e12, 1e12)" y="-x / 2" width="abs(x)" angle="x"/><burst/><popup value="x"/>
        </always>"""
    watched = Watched(within, "ooo", look=look)
    with open_studio((160, 90), "low") as studio:
        for _ in range(3):
            watched.tick()
            scene = watched.view.scene(0.5, studio.viewport)
            studio.photograph(scene)
    assert all(np.isfinite(batch.transforms).all() for batch in scene.batches)


def play_everything_after_a_first_frame():
    def perform(play, commands):
        (view := WellView(play, 0.3)).observe(JUMP)
        view.scene(0.0, WIDE)
        for command in commands:
            view.observe(play.step(command))
        view.scene(0.5, WIDE)

    for name in NAMES:
        perform(Play(shipped(name)), [Command()])
        ready = signatures()
        perform(Demonstration(shipped(name)), [Command()] * 400)
        assert signatures() == ready, (name, signatures() - ready)


def test_no_kernel_is_first_reached_in_play():
    program = "import tests.arcade.test_view as test; test.play_everything_after_a_first_frame()"
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, timeout=400
    )
    assert run.returncode == 0, run.stderr
