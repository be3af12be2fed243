"""The logic of the five shipped games."""

import random

import pytest

from engine.rules.keys import RESTART
from engine.rules.play import Play
from engine.sim.tick import Command
from tests.rules import bots
from tests.rules.bots import tiles
from tests.rules.building import GAMES, places, shipped, values
from tests.rules.models import WAYS, Sokoban, Tetris


def outcome(play, bot, ticks=20_000):
    for _, keys in zip(range(ticks), bot(play), strict=False):
        play.hold(*keys)
        if play.status != "playing":
            break
    return play.status


def wait_for(play, is_so, *keys, ticks=600):
    for tick in range(ticks):
        if is_so():
            return tick
        play.hold(*keys)
    raise AssertionError("it never happened")


def ready(name, seed=1, level=1):
    play = Play(shipped(name), seed, level)
    play.hold()
    wait_for(play, lambda: not play.world.frozen)
    return play


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_wins_a_level_and_the_next_begins(name):
    plays = (Play(shipped(name), seed) for seed in range(1, 5))  # the bots are only fair players
    play = next(play for play in plays if outcome(play, bots.WINNERS[name]) == "won")
    assert play.get("game.score") > 0
    wait_for(play, lambda: play.level == 2)
    assert play.status == "playing"


@pytest.mark.parametrize("name", ["bricks", "chomp", "invaders", "blocks"])
def test_an_idler_loses(name):
    play = Play(shipped(name), 1)
    assert (outcome(play, bots.idle), play.finished) == ("lost", True)


def test_crates_cannot_be_lost_but_starts_afresh():
    play = ready("crates")
    crates = tiles(play, "crate")
    play.hold("right", ticks=30)
    assert tiles(play, "crate") != crates
    play.step(Command(buttons=RESTART))
    assert (tiles(play, "crate"), play.get("game.moves")) == (crates, 0)


@pytest.mark.parametrize("level", range(1, 6))
def test_crates_is_sokoban(level):
    play, chance = ready("crates", level=level), random.Random(level)
    model = Sokoban(play.definition.levels[level - 1].rows)
    state = model.start
    for key in chance.choices(list(WAYS), k=80):
        if state[1] != model.marks:
            play.hold(key)
            play.hold(ticks=9)
            state = model.after(state, key)
            assert (*tiles(play, "penguin"), tiles(play, "crate")) == state


def test_every_quay_can_be_cleared_in_its_par():
    for level in shipped("crates").levels:
        assert len(Sokoban(level.rows).solution()) == level.values["par"]


@pytest.mark.parametrize("seed", [1, 2])
def test_blocks_is_tetris(seed):
    play, chance, dealt = ready("blocks", seed, level=seed), random.Random(seed), []
    play.write(0, goal=1000)
    model = Tetris(tiles(play, "block"))
    for piece in range(35):
        wait_for(play, lambda: tiles(play, "falling"))
        dealt.append(play.entities("falling")[0]["type"])
        model.enter(tiles(play, "falling"))
        for key in (
            bots.best_keys(model) if piece % 6 else chance.choices(["left"] * 3 + ["up", "right"], k=14)
        ):
            play.hold()
            model.shift(0, min(y for _, y in tiles(play, "falling")) - min(y for _, y in model.piece))
            play.hold(key)
            model.turn() if key == "up" else model.shift(*WAYS[key])
            assert tiles(play, "falling") in (model.piece, {(x, y + 1) for x, y in model.piece})
        play.hold()
        model.shift(0, min(y for _, y in tiles(play, "falling")) - min(y for _, y in model.piece))
        score = play.get("game.score")
        play.hold("space")
        fell, cleared = model.drop()
        assert (tiles(play, "block"), play.get("game.lines")) == (model.blocks, model.lines)
        assert play.get("game.score") - score == pytest.approx(
            2 * fell + (0, 100, 300, 600, 1000)[cleared] * seed, abs=2
        )
    assert model.lines >= 3
    assert all(len(set(dealt[first : first + 7])) == 7 for first in range(0, 35, 7))


def test_four_lines_at_once_score_most():
    plays = (ready("blocks", seed) for seed in range(50))
    play = next(play for play in plays if len({y for _, y in tiles(play, "falling")}) == 1)
    play.hold("up")
    ((gap, _), *_) = tiles(play, "falling")
    xs, ys = zip(*((x + 0.5, y + 0.5) for x in range(1, 11) if x != gap for y in range(17, 21)), strict=True)
    play.write(play.spawn("rubble", [(0, 0, 0)] * 36), x=xs, y=ys)
    play.hold("space")
    assert (tiles(play, "block"), play.get("game.lines")) == (set(), 4) and play.get("game.score") > 1000


def test_the_hedgehog_remembers_a_turn_and_goes_through_the_tunnel():
    play = ready("chomp")
    play.remove(play.ids("hunter"))
    play.hold("left")
    play.hold("up")  # there is a hedge above
    wait_for(play, lambda: play.get("hedgehog.dy") == -1)
    assert tiles(play, "hedgehog") == {(6, 9)}
    play.hold("left", ticks=120)
    assert play.get("hedgehog.x") > 14 and play.get("hedgehog.y") == 7.5


@pytest.mark.parametrize("turns_after", [2, 6, 10])
def test_the_hedgehog_cannot_leave_the_maze_by_turning_back_in_the_tunnel(turns_after):
    play = Play(shipped("chomp"))
    play.remove(play.ids("hunter"))
    play.world.frozen = 0
    play.write(play.ids("hedgehog"), x=1.5, y=7.5)
    for key, ticks in (("left", turns_after), ("right", 14), ("up", 40)):
        play.hold(key, ticks=ticks)
    assert 0 < play.get("hedgehog.x") < 21


def test_the_four_hunters_aim_at_four_places():
    play = ready("chomp")
    play.hold("left", ticks=20)
    play.signal("aim", play.ids("hunter"))
    assert len({(each["aim_x"], each["aim_y"]) for each in play.entities("hunter")}) == 4


def test_a_scared_hunter_is_eaten_and_goes_home_to_recover():
    play = ready("chomp")
    lives, fox = play.get("game.lives"), play.ids("fox")
    play.remove(play.ids("mushroom")[0])
    play.hold()
    assert values(play, "hunter", "scared") == [1] * 4
    play.write(fox, x=play.get("hedgehog.x"), y=play.get("hedgehog.y"))
    play.hold(ticks=2)
    assert (play.get("fox.eaten"), play.get("game.score"), play.get("game.lives")) == (1, 200, lives)
    wait_for(play, lambda: not play.get("fox.eaten"))
    assert tiles(play, "fox") == tiles(play, "den")


def test_beetles_turn_together_hasten_and_bomb_from_the_bottom():
    def ticks_to_step(play):
        for _ in range(3):
            x = play.get("beetle.x")
            ticks = wait_for(play, lambda x=x: play.get("beetle.x") != x)
        return ticks

    play = ready("invaders")
    play.write(0, lives=99)
    slow, rows = ticks_to_step(play), values(play, "beetle", "y")
    for _ in range(3):
        wait_for(play, lambda: not len(play.ids("bomb")))
        wait_for(play, lambda: len(play.ids("bomb")))
        column = [y for x, y in places(play, "beetle") if abs(x - play.get("bomb.x")) < 0.4]
        assert len(column) > 1 and play.get("bomb.y") > max(column)
    wait_for(play, lambda: play.get("game.way") == -1, ticks=3000)
    assert values(play, "beetle", "y") == [y + 0.5 for y in rows]
    play.remove(play.ids("beetle")[4:])
    assert ticks_to_step(play) < slow / 4


def test_a_cloud_wears_away_shot_by_shot():
    play, looks = ready("invaders"), []
    play.remove(play.ids("beetle")[1:])
    cloud = play.entities("cloud")[1]
    play.write(play.ids("cannon"), x=cloud["x"])
    for _ in range(3):
        play.hold("space")
        play.hold(ticks=10)
        looks += [each["look"] for each in play.entities("cloud") if each["id"] == cloud["id"]]
    assert looks == ["worn", "ragged"]


def test_the_crab_aims_the_pearl_widens_and_learns_to_shoot():
    play = ready("bricks")
    play.hold("space")
    x, y, width = (play.get(f"crab.{name}") for name in ("x", "y", "width"))
    slopes = []
    for offset in (-1.2, 0, 0.6):
        play.write(play.ids("pearl"), x=x + offset, y=y - 1, vx=0, vy=10)
        play.hold(ticks=6)
        slopes.append(play.get("pearl.vx") / -play.get("pearl.vy"))
    assert slopes[0] < -slopes[2] < slopes[1] == 0
    play.hold("space")
    assert not len(play.ids("shot"))
    for gift in ("starfish", "urchin"):
        play.spawn(gift, (x, y, 0))
    play.hold()
    play.hold("space")
    assert play.get("crab.width") > width and len(play.ids("shot")) >= 1


def test_a_pearl_that_is_caught_under_the_crab_does_not_roll_for_ever():
    play = Play(shipped("bricks"), 1)
    play.hold("space")
    play.write(play.ids("pearl"), x=10.9, y=16.05, vx=3, vy=-9)
    play.hold(ticks=120)
    assert play.get("game.lives") == 2
