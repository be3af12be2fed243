"""What the view adds that no rule knows of."""

import math
from dataclasses import replace

import numpy as np
import pytest

from engine.core.maths import direction
from engine.scene.scene import Camera, Viewport
from engine.sim.events import JUMP
from engine.sim.tick import Command
from engine.ui.audience import audience
from game.city.body.roster import roster
from game.city.controls import USE
from game.city.plan.kinds import Use
from game.city.rules.things.stock import place_of
from game.city.sounds.soundscape import CitySounds
from game.city.view.clock_hands import hands_on
from game.city.view.hud.guide import _fault_in_words
from game.city.view.townscape.houses import House
from game.city.view.townscape.objects import object_model
from game.city.view.view import CityView
from tests.city.test_sounds import heard
from tests.city.things.handling import lay, quiet_city
from tests.city.world.wandering import player_of, put, run, travel

VIEWPORT = Viewport(854, 480, 0.3, shadows=False)


@pytest.fixture(scope="module")
def city():
    simulation = quiet_city()
    return simulation, CityView(simulation.client, VIEWPORT.detail)


def drawn(city, name, ghost=False, camera=None):
    """The transforms of a model, once the HUD has looked round."""
    city[1].observe(JUMP)
    scenes = [city[1].scene(1, replace(VIEWPORT, camera=camera)) for _ in range(9)]
    batches = [each for each in scenes[-1].batches if each.ghost == ghost]
    models = object_model(name), object_model(name, True)
    found = [each.transforms for each in batches if any(each.model is model for model in models)]
    return np.concatenate([np.empty((0, 3, 4)), *found]), scenes[-1].camera


def nearest(transforms, place):
    return min(transforms, key=lambda transform: math.dist(transform[:, 3], place))


def test_a_basket_glows_through_the_player_leans_from_their_legs_and_rests_on_their_shoulder(city):
    simulation, _ = city
    put(simulation, 223.5, 296.5, 250)
    run(simulation, 2)
    basket = simulation.world.things.rows[lay(simulation, "basket", ahead=0.7)]
    run(simulation, 9)
    upright, camera = drawn(city, "basket")
    upright, (ghost,) = nearest(upright, place_of(basket)), drawn(city, "basket", ghost=True)[0]
    to_ghost, to_basket = ghost[:, 3] - camera.eye, upright[:, 3] - camera.eye
    assert np.cross(to_ghost, to_basket) == pytest.approx(0, abs=1e-3)
    assert np.hypot(*to_ghost[::2]) < math.dist(camera.eye[::2], (223.5, 296.5))
    assert upright[:, 1] == pytest.approx((0, 1, 0), abs=1e-6)

    run(simulation, 16, Command(forward=1))
    run(simulation, 15)
    away = np.subtract(place_of(basket), place_of(player_of(simulation)))[::2]
    assert nearest(drawn(city, "basket")[0], place_of(basket))[::2, 1] @ away > 0.03

    run(simulation, 1, Command(buttons=USE))
    run(simulation, 120)
    player = player_of(simulation)
    foot = nearest(drawn(city, "basket")[0], place_of(player))[1, 3] - player["y"]
    assert foot == pytest.approx(0.83 * roster().bodies["height"][player["body"]], abs=0.05)


def test_the_towers_hands_tell_the_time_on_each_side(city):
    (tower,) = [each for each in city[0].client.plan.sector((3, 3)).buildings if each["use"] == Use.LANDMARK]
    assert tower["east"] - tower["west"] == tower["south"] - tower["north"]
    hands = hands_on(House._make(tower.tolist()), 15.0)
    tips, outs = (
        hands[:, :, axis] / np.linalg.norm(hands[:, :, axis], axis=1, keepdims=True) for axis in (1, 2)
    )
    assert tips[0] == pytest.approx((1, 0, 0)) and hands[0, 2, 3] > tower["south"]
    assert np.allclose(tips[::2], np.cross((0, 1, 0), outs[::2])) and np.allclose(tips[1::2], (0, 1, 0))


def test_a_cart_is_seen_where_it_is_heard(city):
    simulation, _ = city
    travel(simulation, (0, 3))
    put(simulation, 5.5, 195.5, 180)
    sounds = CitySounds(simulation.client, False)
    soundscape = sounds.hear(run(simulation, 2)[:0])
    x, _, z = soundscape.places[heard(soundscape)["cart"]["source"]]
    camera = Camera(np.array((x + 20, 40.0, z)), direction(180, -60), 1.0)
    carts = np.concatenate([drawn(city, f"donkey_cart_{pose}", camera=camera)[0] for pose in range(8)])
    assert nearest(carts, (x, 0, z))[::2, 3] == pytest.approx((x, z), abs=0.1)


@pytest.mark.parametrize("language", ["en", "de", "he"])
def test_a_broken_gate_names_the_file_and_line_and_only_english_has_the_english_cause(language, monkeypatch):
    monkeypatch.setattr(audience, "language", language)
    told = _fault_in_words("orchard/map.txt, line 17: no such mark. Use another.")
    assert "orchard/map.txt" in told and "17" in told
    assert ("no such mark" in told) == ("line" in told) == (language == "en")
