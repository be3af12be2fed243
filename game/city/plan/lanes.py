"""Cuts a sector's streets: a level square or junction in each of its nine cells, and stepped lanes between them.

A cell's lanes keep to its two bands, and bend only in the margins between cells, so they never run into each other.
"""

from game.city.plan.flights import COMFORTABLE, flight
from game.city.plan.kinds import Ground, Solid
from game.city.plan.nodes import CELLS, Cell, Node, lay_out_nodes
from game.city.plan.quarters import CHARACTERS, Square
from game.city.plan.rampart import WALK, Rampart
from game.city.plan.rect import WAYS, Rect, Span, Way, joined
from game.city.plan.sector import SIDE
from game.city.plan.signs import sign
from game.city.plan.site import Site
from game.city.plan.survey import PLAZA_RISE, QUARRY_LANE, STREET, Crossing, Survey

QUARRY_DEPTH = 10  # steps below the hill
FLOORS = {
    Square.MARKET: Ground.FLAGS,
    Square.PLAZA: Ground.FLAGS,
    Square.WELL: Ground.PAVING,
    Square.GROVE: Ground.GRASS,
    Square.PEN: Ground.EARTH,
    Square.YARD: Ground.EARTH,
    Square.QUARRY: Ground.BEDROCK,
}


class Lanes:
    """Cuts them all. Its `nodes` are then furnished."""

    def __init__(self, site: Site, survey: Survey, rampart: Rampart) -> None:
        self._site, self._survey, self._chance = site, survey, site.chance
        self._character = CHARACTERS[site.quarter]
        self.nodes = lay_out_nodes(survey, site.key, site.chance)
        ends = self._ends(rampart)
        for cell, way, _, crossing in ends:
            self.nodes[cell].open_to(way, crossing.across)
        self._settle(ends)
        links = [(cell, axis, self._choose_link(cell, axis)) for cell, axis in self._links()]
        for node in self.nodes.values():
            site.level(node.rect, node.level, FLOORS.get(node.use, self._character.lanes))
        for cell, axis, bend in links:
            self._cut_link(cell, axis, bend)
        for cell, way, line, crossing in ends:
            self._cut_end(self.nodes[cell], way, line, crossing)

    def _ends(self, rampart: Rampart) -> list[tuple[Cell, Way, int, Crossing]]:
        """Lanes that leave the cells, each with the line at which it ends."""
        ends = []
        for way in WAYS:
            axis = abs(way[1])
            if way in rampart.ways:
                crossings, depth = rampart.approaches(way), WALK[1]
            else:
                crossings, depth = self._survey.crossings(self._site.key, way), 0
            for place, crossing in crossings.items():
                cell = (place, 1 + way[1]) if axis else (1 + way[0], place)
                ends.append((cell, way, SIDE - depth if way[axis] > 0 else depth, crossing))
                node = self.nodes[cell]
                if node.use == Square.JUNCTION and not (
                    place == 1 and self._survey.is_straight(self._site.key, axis)
                ):
                    node.spans[1 - axis] = crossing.across
        for cell, way, line, crossing in ends:
            if _is_wall_stair(line, crossing):  # it needs a long run
                node, axis = self.nodes[cell], abs(way[1])
                first, last = node.bands[axis]
                node.bands[axis] = node.spans[axis] = (
                    (first, first + 4) if way[axis] > 0 else (last - 4, last)
                )
        return ends

    def _settle(self, ends: list[tuple[Cell, Way, int, Crossing]]) -> None:
        """Give each node a level near the hill's, from which its stairs can reach the border."""
        for node in self.nodes.values():
            x, _, z = self._site.in_world(node.rect.middle, 0)
            rise = {Square.PLAZA: PLAZA_RISE, Square.QUARRY: -QUARRY_DEPTH}.get(node.use)
            node.level = self._survey.level(x, z) + (rise or self._chance.randint(-4, 4))
        for cell, way, line, crossing in ends:
            node = self.nodes[cell]
            reach = COMFORTABLE * (min(abs(edge - line) for edge in node.limit(abs(way[1]))) - 1)
            node.level = min(max(node.level, crossing.level - reach), crossing.level + reach)

    def _links(self) -> list[tuple[Cell, int]]:
        """Which cells have a lane to the next along an axis: enough to join them all, and some more."""
        survey, key = self._survey, self._site.key
        links = [(cell, axis) for cell in CELLS for axis in range(2) if cell[axis] < 2]
        self._chance.shuffle(links)
        main = [
            (cell, axis)
            for cell, axis in links
            if cell[1 - axis] == 1
            and (survey.is_street(key, axis) or self._survey.is_straight(self._site.key, axis))
        ]
        if key == survey.quarry:  # a wall shuts its far side, so the way round must be whole
            return [*main, *((cell, axis) for cell, axis in links if cell[1 - axis] != 1)]
        groups, chosen = {cell: cell for cell in CELLS}, []
        for cell, axis in dict.fromkeys(main + links):
            one, other = groups[cell], groups[_next(cell, axis)]
            if one != other or (cell, axis) in main or self._chance.random() < 0.55:
                chosen.append((cell, axis))
                groups = {each: one if group == other else group for each, group in groups.items()}
        return chosen

    def _choose_link(self, cell: Cell, axis: int) -> int | None:
        """Open both nodes to a lane. Returns where it bends, if it does."""
        one, other = self.nodes[cell], self.nodes[_next(cell, axis)]
        is_street = cell[1 - axis] == 1 and self._survey.is_street(self._site.key, axis)
        width = 5 if is_street else self._chance.choice(self._character.widths)
        first, last = one.limit(axis)[1], other.limit(axis)[0]
        bend = None
        if cell[1 - axis] == 1 and self._survey.is_straight(self._site.key, axis):
            leaving = arriving = STREET if is_street else QUARRY_LANE
        else:
            leaving, arriving = self._mouth(one, 1 - axis, width), self._mouth(other, 1 - axis, width)
            run = last - first - width
            if leaving != arriving and run >= 2 and abs(one.level - other.level) <= COMFORTABLE * (run - 1):
                bend = self._chance.randint(first + 1, last - width - 1)
            elif _room(other, 1 - axis) < _room(one, 1 - axis):
                leaving = arriving
            else:
                arriving = leaving
        one.open_to(WAYS[axis], leaving)
        other.open_to(WAYS[axis + 2], arriving)
        return bend

    def _mouth(self, node: Node, axis: int, width: int) -> Span:
        """Somewhere in a node's band, at or near the node."""
        (first, last), (start, end) = node.bands[axis], node.spans[axis]
        slack = 1 if node.use == Square.JUNCTION else 0
        start = self._chance.randint(start - slack, max(end - width + slack, start))
        start = min(max(start, first), last - width)
        return start, start + width

    def _cut_link(self, cell: Cell, axis: int, bend: int | None) -> None:
        one, other = self.nodes[cell], self.nodes[_next(cell, axis)]
        leaving, arriving = one.exits[WAYS[axis]], other.exits[WAYS[axis + 2]]
        start, end = one.spans[axis][1], other.spans[axis][0]
        if bend is None:
            self._cut(axis, (start, end), leaving, one.level, other.level)
            return
        after = bend + leaving[1] - leaving[0]
        level = one.level + round((other.level - one.level) * (bend - start) / (bend - start + end - after))
        self._cut(axis, (start, bend), leaving, one.level, level)
        self._cut(1 - axis, joined(leaving, arriving), (bend, after), level, level)
        self._cut(axis, (after, end), arriving, level, other.level)

    def _cut_end(self, node: Node, way: Way, line: int, crossing: Crossing) -> None:
        axis = abs(way[1])
        first, last = node.spans[axis]
        if way[axis] > 0:
            self._cut(axis, (last, line - 1), crossing.across, node.level, crossing.level, (0, 1))
        else:
            self._cut(axis, (line + 1, first), crossing.across, crossing.level, node.level, (1, 0))
        if _is_wall_stair(
            line, crossing
        ):  # houses stand as high as the ground beside them, and would hide the view
            stair = self._site.spanned.pop()[0]
            for side in (1 - axis, 3 - axis):
                self._site.fill(stair.beside(WAYS[side]), Solid.PARAPET)
            self._site.notices.append((node.rect.before(way, 0), sign("wall")))

    def _cut(
        self, axis: int, along: Span, across: Span, start: int, end: int, level_ends: Span = (0, 0)
    ) -> None:
        """A stretch from one level to another, with as many more level tiles before and after as `level_ends` says."""
        site, (before, after) = self._site, level_ends
        levels = [start] * before + flight(start, end, along[1] - along[0], self._chance) + [end] * after
        rect = Rect.of(axis, (along[0] - before, along[1] + after), across)
        is_street = across[1] - across[0] >= 5
        site.climb(rect, axis, levels, Ground.PAVING if is_street else self._character.lanes)
        site.busy[rect.tiles] = self._chance.random() < self._character.bazaars + 0.3 * is_street
        site.kept_clear[Rect.of(axis, (rect[axis] - 2, rect[axis + 2] + 2), across).tiles] = True
        site.spanned.append((rect, axis))


def _is_wall_stair(line: int, crossing: Crossing) -> bool:
    return 0 < line < SIDE and crossing.across != STREET


def _next(cell: Cell, axis: int) -> Cell:
    return cell[0] + 1 - axis, cell[1] + axis


def _room(node: Node, axis: int) -> tuple[int, bool]:
    """How freely it can widen to meet a lane."""
    return node.bands[axis][1] - node.bands[axis][0], node.use == Square.JUNCTION
