"""Level 1's lessons, and the hints of later levels."""

import pytest

from engine.sim.events import JUMP
from engine.sim.tick import Command
from engine.ui.audience import audience
from game.house.rules.buttons import ATTACK, MAP, RUN, SCENT
from tests.hud.watching import NORTH_PLATE, RELIC, SOUTH_PLATE, Watch

TITLE = 210  # ticks


def learn_the_controls(watch):
    watch.run(TITLE)
    watch.run(20, Command(turn=9))
    watch.run(45, Command(forward=1, buttons=RUN | ATTACK))


def test_each_control_is_asked_for_until_it_is_used():
    watch = Watch()
    watch.run(TITLE)
    for lesson, ticks, command in (
        ("look", 20, Command(turn=9)),
        ("move", 45, Command(forward=1)),
        ("run", 25, Command(forward=-1, buttons=RUN)),
        ("attack", 10, Command(buttons=ATTACK)),
    ):
        assert watch.prompt == f"lesson.{lesson}"
        watch.run(ticks, command)
    assert watch.prompt == "lesson.plate"


def test_a_prompt_shows_the_present_binding():
    watch = Watch()
    watch.run(TITLE + 30)
    for label in ("Mouse", "Right stick"):
        audience.prompt = {"look": label}.get
        assert f"{label} | Look around" in watch.text()


def test_doing_just_as_told_wins_the_relic_within_a_minute():
    watch = Watch()
    learn_the_controls(watch)
    assert watch.prompt == "lesson.plate"
    watch.walk_to(first := watch.hud.notices.prompt.goal)
    assert watch.prompt == "lesson.stay"
    while watch.prompt == "lesson.stay":
        pass
    assert watch.prompt == "lesson.give_up"
    watch.give_up()
    assert "Your past self does it all again" in watch.text()
    watch.run(170)
    assert watch.prompt == "lesson.other_plate"
    assert {first, watch.hud.notices.prompt.goal} == {NORTH_PLATE, SOUTH_PLATE}
    watch.walk_to(watch.hud.notices.prompt.goal)
    while watch.prompt == "lesson.wait":
        pass
    assert (watch.prompt, watch.hud.notices.prompt.goal) == ("lesson.relic", RELIC)
    watch.walk_to(RELIC)
    assert "It stays yours" in watch.text()
    assert watch.simulation.level_ticks < 60 * 60

    watch.run(180)
    assert watch.prompt == "lesson.map"
    for buttons in (MAP, 0, MAP):
        watch.run(1, Command(buttons=buttons))
    assert watch.prompt == "lesson.scent"
    watch.run(40, Command(buttons=SCENT))
    assert "glowing floor" in watch.text()
    assert watch.prompt == "lesson.exit"


def test_a_player_who_ignores_it_all_is_told_each_thing_once_and_then_left_in_peace():
    watch, told = Watch(), []
    while watch.simulation.life_ticks < 100 * 60:
        if [prompt := watch.prompt] != told[-1:] and prompt:
            told.append(prompt)
    assert told == [
        f"lesson.{name}" for name in ("look", "move", "run", "attack", "plate", "map", "scent", "exit")
    ]
    assert watch.prompt is None


def test_a_life_given_up_off_the_plates_leads_back_to_the_first_plate():
    watch = Watch()
    learn_the_controls(watch)
    watch.give_up()
    watch.run(170)
    assert watch.prompt == "lesson.plate"


def test_a_resumed_game_takes_up_the_loop_where_it_stood():
    first, resumed = Watch(), Watch()
    first.walk_to(NORTH_PLATE)
    first.run(600)
    first.give_up()
    first.run(200)
    resumed.simulation.restore(first.simulation.snapshot())
    resumed.hud.observe(JUMP)
    assert (resumed.prompt, resumed.hud.notices.prompt.goal) == ("lesson.other_plate", SOUTH_PLATE)


def test_the_first_blow_from_a_past_self_is_explained():
    watch = Watch()
    watch.run(TITLE)
    watch.run(30, Command(buttons=ATTACK))
    watch.give_up()
    watch.walk_to((4.3, 2.5))
    watch.run(150)
    assert watch.prompt == "lesson.look"
    watch.run(30)
    assert watch.prompt == "hint.slain_by_self"


def test_fighting_comes_first_when_a_zombie_is_at_hand():
    watch = Watch("######## #,,P,.LE ########")
    watch.run(TITLE)
    assert watch.prompt == "lesson.fight"
    watch.run(10, Command(buttons=ATTACK))
    assert watch.prompt == "lesson.look"


@pytest.mark.parametrize(("between", "hint"), [(".", "hint.armour"), ("#", None)])
def test_a_skill_is_explained_once_when_its_master_is_in_sight(between, hint):
    room = f"############ #,P,,{between}....M# #,,,,{between}.....# #,,,,{between}.....# #,,,,......E ############"
    watch = Watch(room, level=2, master_armour=1, zombie_smell=0, zombie_speed=0)
    watch.run(TITLE)
    assert watch.prompt == hint
    assert ("The master" in watch.text()) == bool(hint)
    watch.run(480)
    assert watch.prompt is None


@pytest.mark.parametrize(("zombies", "hint"), [("LLLLLLL", "hint.horde"), ("LLL....", None)])
def test_a_horde_brings_a_hint_and_a_few_zombies_none(zombies, hint):
    watch = Watch(f"########### #,P{zombies}E ###########", level=2, zombie_speed=0, line_damage=0)
    watch.run(TITLE)
    assert watch.prompt == hint


@pytest.mark.parametrize(
    ("row", "hint"),
    [("#LLPL..E", "hint.slain_by_horde"), ("#,,PM..E", "hint.slain_by_master"), ("#,,PL..E", None)],
)
def test_a_death_brings_advice_if_the_loop_could_have_prevented_it(row, hint):
    watch = Watch(f"######## {row} ########", level=2, player_health=70, line_damage=9, master_damage=15)
    while not watch.simulation.ending:
        watch.run(1)
    assert "You fell" in watch.text()
    while watch.simulation.life == 1:
        watch.run(1)
    watch.run(170)
    assert watch.prompt == hint


@pytest.mark.parametrize(("between", "hint"), [(".", "hint.plates"), ("#", None)])
def test_a_relic_is_not_spoken_of_through_a_wall(between, hint):
    rows = [f"#,P,{between}_*_.#", *[f"#,,,{between}....#"] * 4, "#,,,.....E"]
    watch = Watch(" ".join(["#" * 10, *rows, "#" * 10]), level=2)
    watch.run(TITLE)
    assert watch.prompt == hint
