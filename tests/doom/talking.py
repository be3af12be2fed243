"""Plays by the protocol in this process, and draws the maps that several tests share."""

import numpy as np

from game.doom.rules import GameLogic, Human, Map

COINS = "name Coins\nwin 2\n#######\n#PG.G.#\n#.##..#\n#...E.#\n#######\n"
TO_WIN = ["MOVE E", "PICKUP", "MOVE E", "MOVE E", "PICKUP", "MOVE S", "MOVE S"]


def dungeon(text):
    return Map(text.split("\n"), "test.txt")


def game(text, bot="none", seed=0):
    return GameLogic(dungeon(text), seed, bot)


def tell(logic, *lines):
    return [reply for line in lines for reply in logic.apply(Human.order_in(line))]


def player(logic):
    return logic.map.tile(logic.player)


def bot(logic):
    return logic.map.tile(logic.bot.place)


def walking_distances(rows, start):
    """By a search that shares nothing with the game's."""
    floor = {(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign not in "# "}
    distances, ring, distance = {}, {start}, 0
    while ring:
        distances |= dict.fromkeys(ring, distance)
        beside = {tile for x, y in ring for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))}
        ring, distance = beside & floor - distances.keys(), distance + 1
    return distances


def random_rows(seed, width=14, height=10):
    signs = np.random.default_rng(seed).choice(list("#.GE"), (height, width), p=(0.36, 0.54, 0.06, 0.04))
    return ["".join(row) for row in signs]
