"""What a map file may hold, what is refused, and where a game on it starts."""

import numpy as np
import pytest

from engine.core.errors import UserError
from game.common.regions import label_regions
from game.doom.rules import GameLogic, Map
from tests.doom.talking import COINS, TO_WIN, bot, dungeon, game, player, random_rows, tell, walking_distances

GRID = COINS.partition("win 2\n")[2]


@pytest.mark.parametrize(
    "text",
    [
        COINS,
        "\ufeffWIN  2 \r\nName Coins\r\n\r\n" + GRID.replace("\n", "  \r\n"),
        COINS.replace("\n", "\r"),
        COINS.replace("\n", "\n\n"),
        "name: Coins\nwin=2\n" + GRID.lower(),
        "".join(f"\t{line}\n" for line in COINS.splitlines()),
        GRID + "win 2\nname Coins",
        "PG.G.\n.  ..\n...E.",
    ],
)
def test_every_way_of_saving_it_plays_alike(tmp_path, text):
    (path := tmp_path / "Coins.txt").write_bytes(text.encode())
    logic = GameLogic(Map.read(path), 0, "none")
    assert (logic.map.name, logic.map.gold_needed) == ("Coins", 2)
    assert tell(logic, "LOOK") == ["#####", "#####", "##PG.", "##.##", "##..."]
    assert tell(logic, *TO_WIN)[-1].startswith("WIN")


def test_a_name_is_not_read_as_a_header():
    read = dungeon("name win 3 or lose\nwin 1\n" + GRID)
    assert (read.name, read.gold_needed) == ("win 3 or lose", 1)


def test_spaces_and_all_off_the_map_are_wall():
    logic = game(" .E\nP. .\n \n....")
    assert tell(logic, "MOVE W", "MOVE N", "MOVE S", "MOVE E", "MOVE E") == [*["Fail"] * 3, "Success", "Fail"]
    assert tell(logic, "LOOK") == ["#####", "##.E#", "#.P#.", "#####", "#...."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("win 1\n\n####\n #G?E", "line 4: unknown character '\\?' at column 4"),
        ("#G\tE#", "line 1: unknown character .* at column 3"),
        ("name x\nwin many\nGE", "line 2: `win` is not a number: 'many' at column 5"),
        ("win -1\nGE", "line 1: `win` is not a number"),
        ("win 1.5\nGE", "line 1: `win` is not a number"),
        ("win\nGE", "line 1: `win` is not a number"),
        ("win 1\nwin 2\nGGE", "line 2: a second `win`"),
        ("win 1\n.G.", "has no exit"),
        ("win 2\n.GE", "line 1: cannot be won: too little gold"),
        ("G#.GE", "too little gold, with only 1 of the 2"),
        ("G.#E", "no exit can be reached"),
        ("win 1\n.P#.GE", "line 2: cannot be won: no exit can be reached from P at column 2"),
        ("win 1\nEP#.GE", "only 0 of the 1 gold can be reached from P"),
        ("PE\n.P", "line 2: a second player at column 2"),
        ("BEB", "a second bot at column 3"),
        ("name Empty", "has no rows"),
        ("E" + "." * 2000, "Keep to 2,000 each way"),
    ],
)
def test_a_faulty_map_is_refused_with_the_cause(text, message):
    with pytest.raises(UserError, match=message):
        dungeon(text)


@pytest.mark.parametrize("seed", range(20))
def test_regions_agree_with_a_plain_search(seed):
    rows = ["#" + row for row in random_rows(seed, 30, 20)]
    labels = label_regions(np.array([[sign != "#" for sign in row] for row in rows]))
    for label in set(labels.flat) - {0}:
        tiles = {(x, y) for y, x in np.argwhere(labels == label).tolist()}
        assert tiles == walking_distances(rows, min(tiles)).keys()


def test_any_start_can_win_and_has_the_bot_in_its_region_but_not_beside_it():
    played = 0
    for seed in range(120):
        rows = random_rows(seed)
        try:
            logic = game("\n".join(["win 3", *rows]), "hunter", seed)
        except UserError:
            everywhere = [(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "E"]
            assert all(
                sum(rows[y][x] == "G" for x, y in walking_distances(rows, each)) < 3 for each in everywhere
            )
            continue
        (x, y), played = player(logic), played + 1
        region = walking_distances(rows, (x, y))
        signs = [rows[y][x] for x, y in region]
        assert rows[y][x] in ".E" and signs.count("G") >= 3 and "E" in signs
        assert bot(logic) in region and max(abs(bot(logic)[0] - x), abs(bot(logic)[1] - y)) > 1
        assert logic.gold == 0
    assert played > 60


def test_a_start_is_any_tile_of_the_winnable_region_but_gold():
    starts = {player(game("win 1\n.G.#...\n..E#...", seed=seed)) for seed in range(80)}
    assert starts == {(0, 0), (2, 0), (0, 1), (1, 1), (2, 1)}


def test_fixed_starts_stand_and_the_other_keeps_clear():
    logic = game("PB.E", "hunter")
    assert (player(logic), bot(logic)) == ((0, 0), (1, 0))
    assert {player(game("B..E#..E", "hunter", seed)) for seed in range(9)} == {(3, 0)}
    assert {player(game("B#.E", "hunter", seed)) for seed in range(20)} == {(2, 0), (3, 0)}
    assert game("PE", "hunter").bot is None


def test_the_published_oddities(outside_data):
    folder = outside_data / "doom"
    for name in ("plain.txt", "notepad.txt", "no-header"):
        assert tell(GameLogic(Map.read(folder / name), 0, "none"), *TO_WIN)[-1].startswith("WIN")
    ragged = GameLogic(Map.read(folder / "ragged.txt"), 0, "none")
    assert tell(ragged, "HELLO", *["MOVE W"] * 3) == ["Gold: 1", "Success", "Success", "Fail"]
    pocket = Map.read(folder / "pocket.txt")
    assert all(player(logic := GameLogic(pocket, seed))[0] < 4 and bot(logic)[0] < 4 for seed in range(40))
    for name, message in (("stray", "line 4: .* column 4"), ("win-word", "line 2"), ("no-exit", "no exit")):
        with pytest.raises(UserError, match=message):
            Map.read(folder / f"{name}.txt")
