"""What the HUD shows of the selves, the house and the fight."""

import math

import numpy as np
import pytest

from engine.core import kernels
from engine.scene.overlay import ANGLE, SHAPE, Shape
from engine.sim.events import JUMP
from engine.sim.tick import Command
from engine.ui.audience import audience
from engine.ui.theme import BLOOD, BONE
from game.house.rules.buttons import ATTACK, GIVE_UP, MAP, NEXT_LEVEL, SCENT
from game.house.view.hud.layout import GOLD, GREEN
from game.house.view.life_colours import life_colour
from game.house.view.sound_bank import BANK
from game.house.view.sounds import HouseSounds
from tests.hud.watching import EXIT, NORTH_PLATE, Watch


def centres(boxes):
    return boxes[:, :2] + boxes[:, 2:] / 2


def badges(watch, life, size, hollow=False):
    """The centres of a self's badges of one size: 22 in the world, 17 on the timeline and 16 on the map."""
    boxes = watch.boxes(life_colour(life), hollow=hollow)
    return centres(boxes[np.isclose(boxes[:, 3], size)])


def test_it_shows_health_and_a_fighting_zombies_too():
    watch = Watch("######## #,,,PL.E ########", line_health=65)
    (full,) = watch.boxes(BLOOD)[:, 2]
    watch.run(20, Command(buttons=ATTACK))
    _, zombies_early = watch.boxes(BLOOD)[:, 2]
    watch.run(20, Command(buttons=ATTACK))
    assert watch.boxes(BLOOD)[1, 2] < zombies_early
    watch.run(400)
    health = watch.simulation.actors.health[0]
    assert 0 < health < 90
    assert watch.boxes(BLOOD)[0, 2] == pytest.approx(full * health / 100, abs=1)
    assert str(math.ceil(health)) in watch.text().partition("Health")[2].split(" | ")


def test_lives_and_time_are_shown_against_par():
    watch = Watch(level=12, par_lives=3, par_time=95)
    watch.run(32 * 60)
    watch.give_up()
    watch.run(33 * 60)
    assert "Night | 2 | Normal | Life | 2 | par 3 | Time | 1:05 | par 1:35" in watch.text()


@pytest.mark.parametrize(("language", "sense"), [("en", 1), ("he", -1)])
def test_the_timeline_is_to_scale_and_the_present_moves_along_it(language, sense):
    audience.language = language
    watch = Watch(level=2)
    for seconds in (5, 10):
        watch.run(seconds * 60 - 32)
        watch.give_up()
    (start, _), (first, _), (second, _) = (
        *centres(watch.boxes(BONE, Shape.TRIANGLE)),
        *badges(watch, 1, 17),
        *badges(watch, 2, 17),
    )
    assert sense * (second - start) > 200
    assert (first - start) / (second - start) == pytest.approx(0.5, abs=0.01)
    watch.run(450)
    assert (centres(watch.boxes(BONE, Shape.TRIANGLE))[0, 0] - start) / (second - start) == pytest.approx(
        0.75, abs=0.01
    )
    assert (len(badges(watch, 1, 17, hollow=True)), len(badges(watch, 2, 17))) == (1, 1)


def test_it_counts_down_to_each_fall():
    watch = Watch(level=2)
    watch.run(600 - 32)
    watch.give_up()
    watch.run(200)
    assert "Life 1 falls in 7 s" in watch.text()
    assert not len(watch.boxes(BONE, Shape.ARC, hollow=True))
    watch.run(200)
    assert "Life 1 falls in 4 s" in watch.text()
    assert len(watch.boxes(BONE, Shape.ARC, hollow=True)) == 2  # in the world, and on the timeline
    watch.run(210)
    assert "You are alone" in watch.text()
    assert not len(badges(watch, 1, 22))


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_tag_is_over_its_self_or_at_the_edge_on_its_side(language):
    audience.language = language
    watch = Watch(level=2)
    watch.walk_to((13.5, 2.5))
    watch.run(200)
    watch.give_up()
    watch.run(330)
    assert badges(watch, 1, 22)[0, 0] == pytest.approx(640, abs=1)
    watch.run(1, Command(turn=70))  # to the left
    assert badges(watch, 1, 22, hollow=True)[0, 0] > 1200
    watch.run(1, Command(turn=110))
    assert badges(watch, 1, 22, hollow=True)[0] == pytest.approx((640, 696), abs=2)


def test_a_self_behind_a_wall_is_hollow():
    watch = Watch("########## #,,,P,#,,E #,,,,,,,,# ##########", level=2)
    for place in ((4.5, 2.5), (7.5, 2.5), (7.5, 1.5)):
        watch.walk_to(place)
    watch.run(200)
    watch.give_up()
    watch.run(200)
    assert (len(badges(watch, 1, 22)), len(badges(watch, 1, 22, hollow=True))) == (0, 1)


def test_plates_and_the_ring_of_giving_up_fill():
    watch = Watch(level=2)
    assert (len(watch.boxes(GOLD, Shape.DIAMOND)), len(watch.boxes(GOLD, Shape.DIAMOND, hollow=True))) == (
        0,
        4,
    )
    watch.walk_to(NORTH_PLATE)
    assert len(watch.boxes(GOLD, Shape.DIAMOND)) == 2  # under the small map, and on it
    watch.run(15, Command(buttons=GIVE_UP))
    quads = watch.quads()
    assert quads[quads[:, SHAPE] == Shape.ARC, ANGLE][-1] == pytest.approx(
        math.pi / 2
    )  # the middle of half a turn
    watch.run(25, Command(buttons=GIVE_UP))
    assert "You let go" in watch.text()


def test_the_map_shows_the_exit_once_seen_and_in_later_lives():
    watch = Watch("########## #,P,#,,,,E #,,,#,,,,# #,,,#,,,,# #,,,,,,,,# ##########", level=2)
    assert not len(watch.boxes(GREEN, Shape.ARROW))
    for place in ((2.5, 4.5), (6.5, 4.5), (6.5, 1.5), (7.5, 1.5)):
        watch.walk_to(place)
    watch.give_up()
    ((exit_x, exit_y),), ((x, y),) = (
        centres(watch.boxes(GREEN, Shape.ARROW)),
        centres(watch.boxes((1, 1, 1), Shape.DISC)),
    )
    assert (exit_x - x, exit_y - y) == pytest.approx((7 * 7, 0), abs=1)


def test_the_large_map_shows_where_a_self_is_and_where_it_will_fall():
    watch = Watch(level=2)
    watch.walk_to((13.5, 2.5))
    watch.give_up()
    watch.run(149)
    watch.run(1, Command(buttons=MAP))
    you = centres(watch.boxes((1, 1, 1), Shape.DISC))[-1]
    fall = centres(watch.boxes(life_colour(1), Shape.CROSS))[-1]
    assert fall - you == pytest.approx((2 * (badges(watch, 1, 16)[-1] - you)[0], 0), abs=3)
    assert fall[0] - you[0] > 100


@pytest.mark.parametrize(("size", "scale", "covered"), [((1280, 720), 1, 512), ((960, 720), 1.5, 670)])
def test_the_playback_keeps_clear_of_the_results(size, scale, covered):
    for audience.language in ("en", "he"):
        watch = Watch(level=2)
        watch.size, audience.text_scale = size, scale
        watch.run(400)
        watch.give_up()
        watch.walk_to(EXIT)
        watch.run(30)
        assert ("in 2 lives" in watch.text()) == (audience.language == "en")
        while not watch.simulation.playing_back:
            watch.run(1)
        for _ in range(6):
            watch.run(60)
            x = centres(watch.quads()[:, :4])[:, 0]
            assert (x if audience.language == "en" else size[0] - x).min() > covered
            assert len(badges(watch, 2, 17 * scale)) == 1


def test_captions_follow_the_hearing_range():
    audience.captions = True
    for hearing, is_heard in ((20, True), (5, False)):
        watch = Watch("############## #,P,,,,,,..L.# #E############", level=2, player_hearing=hearing)
        watch.run(150)
        assert ("Dragging feet" in watch.text()) == is_heard


def test_every_sound_that_others_make_has_a_caption():
    watch = Watch()
    sound = HouseSounds(watch.simulation).hear(JUMP)
    silent = set()
    for number, each in enumerate(BANK.sounds):
        cues = sound.cues[:1].copy()
        cues["sound"], cues["source"], cues["gain"] = number, 0, 1
        watch.hud.captions.hear(sound._replace(cues=cues, renumbered=True))
        if not watch.hud.captions.phrases:
            silent.add(each.path.stem.partition("_")[0])
    players_own = {"step", "run", "hurt", "pant", "rewind", "escape", "relic", "surrender"}
    assert silent - players_own == {"house", "drone", "strings", "pulse"}


@pytest.mark.parametrize("is_resumed", [False, True])
def test_no_kernel_of_the_hud_compiles_after_the_first_frame(is_resumed):
    def overloads():
        ours = ("game.house.view.hud", "engine.ui.captions")
        return {
            str(each): len(each.overloads) for each in kernels._kernels if each.__module__.startswith(ours)
        }

    audience.captions = True
    watch = Watch()
    watch.run(1, Command(buttons=MAP * is_resumed))
    watch.quads()
    before = overloads()
    assert max(before.values()) <= 2
    watch.walk_to(NORTH_PLATE)
    watch.give_up()
    for buttons in (MAP, SCENT, MAP, GIVE_UP, 0):
        watch.run(200, Command(buttons=buttons))
        watch.quads()
    watch.simulation.restore(watch.simulation.snapshot())
    watch.hud.observe(JUMP)
    watch.walk_to(EXIT)
    for buttons in (0, NEXT_LEVEL):
        watch.run(200, Command(buttons=buttons))
        watch.quads()
    assert (watch.simulation.level, overloads()) == (2, before)
