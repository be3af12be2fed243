"""Chooses which of a sector's nine cells have squares, and how large, and puts a junction in each of the rest."""

import random
from dataclasses import dataclass, field

from game.city.plan.quarters import CHARACTERS, Square
from game.city.plan.rect import Rect, Span, Way, joined
from game.city.plan.sector import Key
from game.city.plan.survey import QUARRY_LANE, Survey

Cell = tuple[int, int]
MIDDLE = (1, 1)
CELLS = tuple((column, row) for column in range(3) for row in range(3))
JUNCTION_SIDE, NARROWEST_SQUARE, SQUARE_SIDES = 4, 7, (14, 16, 18)


@dataclass
class Node:
    """The open ground in the middle of a cell."""

    use: Square
    bands: list[Span]  # along x and z
    spans: list[Span]  # likewise: they widen to meet each lane
    level: int = 0
    exits: dict[Way, Span] = field(default_factory=dict)

    @property
    def rect(self) -> Rect:
        """Its tiles."""
        return Rect.of(0, *self.spans)

    def limit(self, axis: int) -> Span:
        """How far it may yet come to reach."""
        return joined(self.bands[axis], self.spans[axis])

    def open_to(self, way: Way, across: Span) -> None:
        """Make room for a lane."""
        self.exits[way] = across
        self.spans[abs(way[0])] = joined(self.spans[abs(way[0])], across)


def lay_out_nodes(survey: Survey, key: Key, chance: random.Random) -> dict[Cell, Node]:
    """With no lanes or levels yet."""
    nodes, uses = {}, _uses(survey, key, chance)
    for cell in CELLS:
        use, bands, spans = uses.get(cell, Square.JUNCTION), _bands(survey, key, cell), []
        for axis, (first, last) in enumerate(bands):
            if use != Square.JUNCTION:
                beyond = _beyond_the_band(use, key == survey.market, last - first, chance)
                spans.append((first - beyond, last + beyond))
            elif cell[axis] == 1 and survey.is_straight(key, 1 - axis):
                spans.append(QUARRY_LANE)
            else:
                start = chance.randint(first, last - JUNCTION_SIDE)
                spans.append((start, start + JUNCTION_SIDE))
        nodes[cell] = Node(use, bands, spans)
    return nodes


def _beyond_the_band(use: Square, is_the_great_market: bool, band: int, chance: random.Random) -> int:
    """How far a square reaches on each side. In a wide cell it falls short."""
    if use in (Square.PLAZA, Square.QUARRY) or band < min(SQUARE_SIDES):
        return 1
    return -1 if is_the_great_market else min((chance.choice(SQUARE_SIDES) - band) // 2, 1)


def _uses(survey: Survey, key: Key, chance: random.Random) -> dict[Cell, Square]:
    unique = {survey.plaza: Square.PLAZA, survey.market: Square.MARKET, survey.quarry: Square.QUARRY}
    if key in unique:
        return {MIDDLE: unique[key]}
    # Cells of one colour on a chessboard, since two squares side by side would leave no room for stairs.
    colour = chance.random() < 0.3
    cells = [cell for cell in CELLS if sum(cell) % 2 == colour and _is_roomy(survey, key, cell)]
    chosen = chance.sample(cells, min(len(cells), 2)) + [MIDDLE] * (MIDDLE in cells)
    return {cell: chance.choice(CHARACTERS[survey.quarter(key)].squares) for cell in chosen}


def _is_roomy(survey: Survey, key: Key, cell: Cell) -> bool:
    by_the_wall = {(0, 0), (survey.size - 1, 2)} & set(zip(key, cell, strict=True))
    return not by_the_wall and all(
        last - first >= NARROWEST_SQUARE for first, last in _bands(survey, key, cell)
    )


def _bands(survey: Survey, key: Key, cell: Cell) -> list[Span]:
    return [survey.band(index, place) for index, place in zip(key, cell, strict=True)]
