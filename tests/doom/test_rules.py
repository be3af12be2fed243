"""Each command, how a game ends, and how the bots move."""

import random

import pytest

from game.doom.choices import MAPS, WAYS
from game.doom.players import careful, careless, endings
from game.doom.rules import Ending, Human, Map
from tests.doom.talking import COINS, bot, game, player, random_rows, tell, walking_distances


def test_each_reply():
    assert tell(
        game(COINS), "hello", "Gold", "pickup", " move  e ", "PICKUP", "PICKUP", "GOLD", "HELLO", "MOVE N"
    ) == [
        *("Gold: 2", "Gold owned: 0", "Fail. Gold owned: 0", "Success", "Success. Gold owned: 1"),
        *("Fail. Gold owned: 1", "Gold owned: 1", "Gold: 2", "Fail"),
    ]


@pytest.mark.parametrize("line", ["", "MOVE", "MOVE X", "MOVE NORTH", "MOVE N N", "MOVEN", "LOOK N", "HELP"])
def test_anything_else_is_no_command(line):
    assert Human.order_in(line) is None


def test_look_shows_the_bot_through_walls_and_floor_where_gold_was():
    logic = game("PG.E\n####\n.#B#", "hunter")
    assert tell(logic, "LOOK") == ["#####", "#####", "##PG.", "#####", "##.#B"]
    assert tell(logic, "MOVE E", "PICKUP", "MOVE E", "LOOK")[-3:] == ["..PE#", "#####", ".#B##"]


def test_only_moving_onto_an_exit_with_enough_gold_wins():
    logic = game("PEG")
    assert tell(logic, "MOVE E", "MOVE E", "PICKUP")[-1] == "Success. Gold owned: 1"
    assert [reply[:3] for reply in tell(logic, "MOVE W")] == ["Suc", "WIN"]
    on_exit = next(logic for seed in range(20) if player(logic := game("E.", seed=seed)) == (0, 0))
    assert tell(on_exit, "MOVE W", "MOVE E") == ["Fail", "Success"]
    assert tell(on_exit, "MOVE W")[-1].startswith("WIN")


@pytest.mark.parametrize(
    ("text", "line", "reply"),
    [("EPB", "MOVE E", "Success"), ("EP.B", "MOVE E", "Success"), ("EPB", "MOVE N", "Fail")],
)
def test_sharing_a_tile_loses_whoever_moved(text, line, reply):
    first, last = tell(game(text, "hunter"), line)
    assert first == reply and last.startswith("LOSE")


def test_an_exit_with_the_bot_on_it_is_no_way_out():
    assert [reply[:4] for reply in tell(game("PEB", "hunter"), "MOVE N", "MOVE E")] == [
        "Fail",
        "Succ",
        "LOSE",
    ]


def test_the_bot_does_not_move_after_a_winning_move():
    logic = game("PEB", "hunter")
    assert tell(logic, "MOVE E")[-1].startswith("WIN") and bot(logic) == (2, 0)


def test_quitting_loses_and_keeps_nothing():
    logic = game(COINS)
    assert tell(logic, "MOVE E", "PICKUP", "QUIT")[-1].startswith("LOSE") and logic.gold == 0


@pytest.mark.parametrize("kind", ["hunter", "random"])
def test_the_bot_takes_one_step_for_each_move_alone_and_leaves_the_gold(kind):
    rows, chance = MAPS["crypt"].read_text().splitlines()[2:], random.Random(1)
    for seed in range(10):
        logic = game("\n".join(rows), kind, seed)
        while not logic.ending and logic.moves < 200:
            before = bot(logic)
            tell(logic, "LOOK", "HELLO", "GOLD")
            assert bot(logic) == before
            tell(logic, chance.choice(list(WAYS)))
            x, y = bot(logic)
            assert (
                abs(x - before[0]) + abs(y - before[1]) == (player(logic) != before)
                and rows[y][x] not in "# "
            )
        assert logic.tiles.count(b"G") == 12


def test_a_hunter_that_sees_the_player_takes_a_shortest_path():
    chases = 0
    for seed in range(150):
        rows = [*random_rows(seed, 7, 6), "...E..."]
        logic = game("\n".join(["win 0", *rows]), "hunter", seed)
        while logic.bot and not logic.ending and logic.moves < 12:
            before = bot(logic)
            tell(logic, "MOVE N")
            x, y = player(logic)
            if (
                max(abs(x - before[0]), abs(y - before[1])) <= 2
                and before != (x, y)
                and logic.ending != "escaped"
            ):
                distances, chases = walking_distances(rows, (x, y)), chases + 1
                assert distances[bot(logic)] == distances[before] - 1
    assert chases > 200


def test_the_hunter_keeps_to_where_it_last_saw_the_player():
    rows = ["........PE", ".#########", "........B."]
    for seed in range(10):
        logic = game("\n".join(rows), "hunter", seed)
        while not logic.ending:
            tell(logic, "MOVE N")
        assert logic.moves == 18  # all the way round, though for most of it the player is out of view


def test_the_hunter_knows_nothing_of_a_player_out_of_view():
    firsts = set()
    for seed in range(20):
        tell(logic := game("EP.....B......", "hunter", seed), "MOVE N")
        firsts.add(bot(logic))
    assert firsts == {(6, 0), (8, 0)}


def test_the_hunter_explores_until_it_finds_a_player_who_waits():
    text = MAPS["warren"].read_text().replace("#G....#...G", "#P....#...G").replace("win 15", "win 1")
    for seed in range(10):
        logic = game(text, "hunter", seed)
        while not logic.ending and logic.moves < 500:
            tell(logic, "MOVE N")
        assert logic.ending == Ending.CAUGHT


def test_the_random_bot_does_not_chase():
    firsts = set()
    for seed in range(20):
        tell(logic := game("EP.B.", "random", seed), "MOVE N")
        firsts.add(bot(logic))
    assert firsts == {(2, 0), (4, 0)}


@pytest.mark.parametrize("name", MAPS)
def test_a_careful_player_mostly_wins_and_a_careless_one_is_caught(name):
    dungeon = Map.read(MAPS[name])
    assert endings(careful, dungeon, 15)[Ending.ESCAPED] >= 9
    assert endings(careless, dungeon, 15)[Ending.CAUGHT] >= 11
