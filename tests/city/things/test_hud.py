"""The words over the picture."""

import numpy as np
import pytest

from engine.scene.overlay import HEIGHT, WIDTH, X, Y
from engine.sim.tick import Command
from engine.ui.audience import LANGUAGES, audience
from engine.ui.canvas import Canvas
from game.city.controls import RUN
from game.city.place_names import place_name
from game.city.rules.things.actions import AFFORDS
from game.city.rules.things.kinds import NAMES
from game.city.rules.things.offers import DEEDS
from game.city.view.hud import panels
from game.city.view.hud.guide import Advice, Guide
from game.city.view.hud.prompts import Prompt, say
from tests.city.things.handling import hand, quiet_city
from tests.city.world.wandering import atlas


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_deed_is_worded_whole_and_on_a_small_screen_with_large_text(language, monkeypatch):
    monkeypatch.setattr(audience, "language", language)
    canvas = Canvas((640, 480), 1.5)
    things = [
        say(f"thing.{name}") for name, is_used in zip(NAMES, AFFORDS.any(axis=0), strict=True) if is_used
    ]
    texts = [say(f"deed.{deed}", thing=thing, count=3) for deed in DEEDS for thing in things]
    longest = max(texts, key=lambda text: canvas.measure(text, panels.LINE))
    assert 0.75 * canvas.measure(longest, panels.LINE) < panels.WIDEST_PROMPT
    panels.draw_prompts(canvas, [Prompt("Right bumper", longest)] * 5)
    panels.draw_advice(canvas, Advice(say("advice.wall"), ("Shift",)), None)
    quads = canvas.overlay().quads
    assert quads[:, [X, Y]].min() >= 0 and np.all(quads[:, [X, Y]] + quads[:, [WIDTH, HEIGHT]] <= (640, 480))


def test_lessons_lead_from_a_first_step_to_the_quarry_and_pass_over_what_is_known():
    city, told = quiet_city(), []
    guide = Guide(city.client)
    hand(city, "stone")
    for command, ticks in ((Command(), 9), (Command(forward=1), 130), (Command(forward=1, buttons=RUN), 120)):
        for _ in range(ticks):
            guide.observe(city.step(command))
        told.append(guide.advice([]).text)
    assert told == [say("lesson.walk"), say("lesson.run"), say("lesson.break")]
    for _ in range(2500):
        guide.observe(city.step(Command())[:0])
    x, z = guide.advice([]).goal
    assert (x // 64, z // 64) == (4, 4)


def test_an_added_area_is_announced_by_its_own_title():
    names = [place_name(atlas().plan, atlas().library.get(key)) for key in ((3, 7), (3, 8), (4, 4))]
    assert names == ["The Merchants' Quarter", "The Olive Terraces", "The Quarry"]
