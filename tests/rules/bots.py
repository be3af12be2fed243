"""Players of the five shipped games. Each yields the keys to hold for the next tick, from what it can see."""

import copy
import itertools
from collections import deque

from tests.rules.models import WAYS, Sokoban, Tetris


def tiles(play, kind):
    ids = play.ids(kind)
    return {(int(x // 1), int(y // 1)) for x, y in zip(play.read(ids, "x"), play.read(ids, "y"), strict=True)}


def toward(gap, slack):
    return ["right"] if gap > slack else ["left"] if gap < -slack else []


def idle(play):
    """Serves or drops, and does nothing else."""
    return itertools.cycle([["space"], []] if play.definition.path.stem != "invaders" else [[]])


def bricks(play):
    for tick in itertools.count():
        wanted = (
            max(-0.9, min(0.9, (play.get("coral.x") - play.get("pearl.x")) / 6)) + (tick // 97 % 5 - 2) / 8
        )
        yield [*toward(play.get("pearl.x") - wanted - play.get("crab.x"), 0.15), *["space"] * (tick % 2)]


def invaders(play):
    for tick in itertools.count():
        x, bombs, beetles = play.get("cannon.x"), play.ids("bomb"), play.ids("beetle")
        places = zip(play.read(bombs, "x"), play.read(bombs, "y"), strict=True)
        threats = [at for at, y in places if y > 10 and abs(at - x) < 1.3]
        xs, ys = play.read(beetles, "x"), play.read(beetles, "y")
        if threats or not len(beetles):
            keys = toward(x - threats[0] + 0.01, 0) if threats else []
        else:
            prey = (abs(xs - x) - 2 * ys).argmin()
            lead = play.get("game.way") * (14 - ys[prey]) / 24 * 20 / (len(beetles) + 1)
            keys = toward(xs[prey] + lead - x, 0.1)
        yield [*keys, *["space"] * (tick % 2)]


def chomp(play):
    """Makes for the nearest food that it can reach before any hunter could."""
    solid, (columns, _) = tiles(play, "hedge") | tiles(play, "gate"), play.world.extent

    def around(tile):
        beside = (
            (key, ((tile[0] + across) % columns, tile[1] + down)) for key, (across, down) in WAYS.items()
        )
        return [(key, near) for key, near in beside if near not in solid]

    def spread(starts, allowed=lambda tile, steps: True):
        found, waiting = dict.fromkeys(starts, (0, None)), deque(starts)
        while waiting:
            steps, first = found[tile := waiting.popleft()]
            for key, near in around(tile):
                if near not in found and allowed(near, steps + 1):
                    found[near] = steps + 1, first or key
                    waiting.append(near)
        return found

    while True:
        if play.get("hedgehog.gliding") or play.world.frozen:
            yield []
            continue
        hunters = [each for each in play.entities("hunter") if not each["scared"] and not each["eaten"]]
        danger = spread([(int(each["x"]), int(each["y"])) for each in hunters])

        def is_safe(tile, steps, danger=danger):
            return danger.get(tile, (99,))[0] > min(steps, 5) + 1

        ways, food = spread(list(tiles(play, "hedgehog")), is_safe), tiles(play, "food")
        goals = [tile for tile in ways if tile in food and ways[tile][1]] if len(ways) > 12 else []
        key = ways[goals[0] if goals else max(ways, key=lambda tile: danger.get(tile, (99,))[0])][1]
        yield [key] if key else []


def best_keys(model):
    """The presses that put a Tetris model's piece where it leaves the well lowest and least holed."""

    def outcome(keys):
        trial = copy.copy(model)
        trial.blocks = set(model.blocks)
        for key in keys:
            trial.turn() if key == "up" else trial.shift(*WAYS[key])
        trial.drop()
        heights = [
            21 - min((y for x, y in trial.blocks if x == column), default=21) for column in range(1, 11)
        ]
        bumps = sum(abs(left - right) for left, right in itertools.pairwise(heights))
        return 5 * sum(heights) + 7 * (sum(heights) - len(trial.blocks)) + 2 * bumps

    slides = [["left"] * count for count in range(6)] + [["right"] * count for count in range(1, 6)]
    return min((["up"] * turns + slide for turns in range(4) for slide in slides), key=outcome)


def blocks(play):
    while True:
        yield []
        if piece := tiles(play, "falling"):
            model = Tetris(tiles(play, "block"))
            model.enter(piece)
            for key in best_keys(model):
                yield from ([key], [])
            yield ["space"]


def crates(play):
    yield []
    for key in Sokoban(play.definition.levels[play.level - 1].rows).solution():
        yield from ([key], *[[]] * 9)
    yield from itertools.repeat([])


WINNERS = {"bricks": bricks, "chomp": chomp, "invaders": invaders, "blocks": blocks, "crates": crates}
