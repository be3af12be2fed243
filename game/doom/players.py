"""Scripted players, who know only what the protocol tells them. `python -m game.doom.players` prints how they fare."""

import itertools
from collections import Counter
from collections.abc import Callable, Container, Generator, Iterator

from game.doom.choices import MAPS, SIGHT, WAYS, Order
from game.doom.rules import Ending, GameLogic, Map

Tile = tuple[int, int]  # from where the player began
Script = Generator[Order, list[str], None]
"""Yields each command, and is sent the lines of its reply."""

MOST_COMMANDS = 3000  # after which a player quits
FORESIGHT = 7  # moves
WARY_MOVES = 3  # for which the careful player keeps away from where it saw the bot


class Chart:
    """What a player has learnt from `LOOK`."""

    def __init__(self) -> None:
        self.tiles: dict[Tile, str] = {}
        self.here: Tile = (0, 0)
        self.bot: Tile | None = None  # if it is in view

    def note(self, rows: list[str]) -> None:
        """Take in a view. What a figure hides is taken for floor until it has been seen."""
        self.bot = None
        for y, row in enumerate(rows, self.here[1] - SIGHT):
            for x, sign in enumerate(row, self.here[0] - SIGHT):
                self.tiles[x, y] = self.tiles.get((x, y), ".") if sign in "PB" else sign
                self.bot = (x, y) if sign == "B" else self.bot

    def ways_from(self, tile: Tile) -> dict[Order, Tile]:
        """The moves that are not known to be blocked, and where they lead."""
        beside = {order: (tile[0] + x, tile[1] + y) for order, (x, y) in WAYS.items()}
        return {order: onward for order, onward in beside.items() if self.tiles.get(onward) != "#"}

    def spread(self, start: Tile, barred: Container[Tile] = ()) -> Iterator[tuple[Tile, int, Order | None]]:
        """Each tile that can be reached, nearest first, with its distance and the first move toward it."""
        frontier: list[tuple[Tile, int, Order | None]] = [(start, 0, None)]
        reached = {start}
        for tile, distance, first in frontier:
            yield tile, distance, first
            for order, onward in self.ways_from(tile).items() if tile in self.tiles else ():
                if onward not in reached and onward not in barred:
                    reached.add(onward)
                    frontier.append((onward, distance + 1, first or order))

    def distances(self, start: Tile, most: int, barred: Container[Tile] = ()) -> dict[Tile, int]:
        """Of the tiles within so many moves."""
        near = itertools.takewhile(lambda found: found[1] <= most, self.spread(start, barred))
        return {tile: distance for tile, distance, _ in near}

    def toward(self, sign: str, barred: Container[Tile] = ()) -> Order | None:
        """The first move to the nearest tile with that sign, or else to the nearest that is unknown."""
        exploring = None
        for tile, _, first in self.spread(self.here, barred):
            if first and self.tiles.get(tile) == sign:
                return first
            exploring = exploring or (first if tile not in self.tiles else None)
        return exploring


def careless() -> Script:
    """Takes the shortest way to the gold and then to an exit, and pays the bot no heed."""
    return _play(lambda chart, sign: chart.toward(sign))


def careful() -> Script:
    """Does the same, but near the bot it keeps off the tiles that the bot could reach first, and out of dead ends."""
    bot: Tile | None = None
    wary = 0

    def choose(chart: Chart, sign: str) -> Order | None:
        nonlocal bot, wary
        bot, wary = (chart.bot, WARY_MOVES) if chart.bot else (bot, wary - 1)
        return _evade(chart, sign, bot) if bot and wary > 0 else chart.toward(sign)

    return _play(choose)


def _evade(chart: Chart, sign: str, bot: Tile) -> Order | None:
    ours, theirs = (chart.distances(start, FORESIGHT) for start in (chart.here, bot))
    barred = {chart.here, *(tile for tile in ours if theirs.get(tile, FORESIGHT + 1) <= ours[tile])}
    ways = chart.ways_from(chart.here)

    def room(order: Order) -> int:
        """How far it could run that way. A way out is as good as the longest, and the unknown nearly so."""
        ahead = {} if ways[order] in barred else chart.distances(ways[order], FORESIGHT, barred)
        signs = {chart.tiles.get(tile) for tile in ahead}
        if sign == "E" and sign in signs:
            return FORESIGHT
        return max([*ahead.values(), FORESIGHT - 1 if None in signs else -1])

    wish = chart.toward(sign, barred)
    return wish if wish and room(wish) >= FORESIGHT - 1 else max(ways, key=room)


def _play(choose: Callable[[Chart, str], Order | None]) -> Script:
    chart, gold, needed = Chart(), 0, _number((yield Order.HELLO))
    while True:
        chart.note((yield Order.LOOK))
        if chart.tiles[chart.here] == "G":
            gold, chart.tiles[chart.here] = _number((yield Order.PICKUP)), "."
        order = choose(chart, "G" if gold < needed else "E") or next(iter(chart.ways_from(chart.here)))
        if (yield order)[0] == "Success":
            chart.here = chart.ways_from(chart.here)[order]


def _number(reply: list[str]) -> int:
    return int(reply[0].split()[-1])


def played(script: Script, logic: GameLogic) -> Iterator[Order]:
    """Let a script play a game to its end. Yields each command once it is answered."""
    order = next(script)
    for count in range(MOST_COMMANDS + 1):
        reply = logic.apply(order := order if count < MOST_COMMANDS else Order.QUIT)
        yield order
        if logic.ending:
            return
        order = script.send(reply)


def endings(player: Callable[[], Script], dungeon: Map, games: int) -> Counter[Ending | None]:
    """How a player's games against the hunter end, on the seeds from 0."""
    logics = [GameLogic(dungeon, seed) for seed in range(games)]
    for logic in logics:
        list(played(player(), logic))
    return Counter(logic.ending for logic in logics)


if __name__ == "__main__":
    for name, path in MAPS.items():
        wins = {
            each.__name__: endings(each, Map.read(path), 200)[Ending.ESCAPED] for each in (careful, careless)
        }
        print(f"{name}: wins in 200 games: {wins}")
