"""Makes one instance for each piece of each figure, gathered by rack, ready to be drawn."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats, Ints
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.arcade.view.figures import ARRIVING, FLASHING, LEAVING, Record
from game.arcade.view.space import Space
from game.arcade.view.wardrobe import EVEN, FACE, FLIP, STRETCHED, Wardrobe

MOST_INSTANCES = 200_000
_GOLDEN = 0.618034  # spreads the phases of entities that have consecutive ids
_LEAN = 0.4  # how far back a figure on a table leans, to show its face to a camera above it
_BRIDGE = 0.96  # a joining piece is this thick, so that its faces never fight with its neighbours'


class Instances(NamedTuple):
    """Those of rack `n` are rows `starts[n]` to `starts[n + 1]`. They are valid until the next frame."""

    starts: Ints
    transforms: Floats  # float32 [n, 3, 4]
    tints: Floats  # float32 [n, 4]
    clocks: Floats  # seconds into its animation
    owners: Ints  # its row among the figures

    def of(self, rack: int) -> slice:
        """A rack's rows."""
        return slice(*self.starts[rack : rack + 2].tolist())


class Placer:
    """Keeps the room that instances are written into."""

    def __init__(self, wardrobe: Wardrobe) -> None:
        self._wardrobe = wardrobe
        self._make_room(1024)

    def place(self, figures: Array, space: Space, blend: float, time: float, flashes: bool) -> Instances:
        """The frame `blend` of the way from the tick before to the last."""
        wardrobe = self._wardrobe
        tiles = np.full((int(space.rows) + 1, int(space.columns) + 1), -1, np.int64)
        needs = (figures, wardrobe.pieces, wardrobe.starts, tiles, space, float(blend), float(time), flashes)
        if (count := _place(*needs, self._instances)) > len(self._instances.clocks):
            self._make_room(min(2 * count, MOST_INSTANCES))
            _place(*needs, self._instances)
        return self._instances

    def _make_room(self, count: int) -> None:
        self._instances = Instances(
            np.zeros(len(self._wardrobe.racks) + 2, np.int64),
            np.zeros((count, 3, 4), np.float32),
            np.zeros((count, 4), np.float32),
            np.zeros(count),
            np.zeros(count, np.int64),
        )


@kernel
def _oddity(piece: Record, figure: Record, way: int) -> float:
    """How this copy differs from the others in one of several ways: up to `vary`, to either side."""
    return piece.vary * (2 * uniform(figure.id, way) - 1)


@kernel
def _presence(figure: Record, behind: float) -> float:
    """Its scale as it comes and goes: in with an overshoot, and out with a last swell."""
    early = min(max((figure.age - behind) / ARRIVING, 0.0), 1.0) - 1
    late = min(max((figure.since_gone - behind) / LEAVING, 0.0), 1.0)
    return (1 + early * early * (2.7 * early + 1.7)) * (1 - late * late * (2.7 * late - 1.7))


@kernel
def _size_of(piece: Record, figure: Record, upright: bool) -> tuple[float, float, float]:
    """In tiles, along its model's axes. Unless an entity has a depth of its own, it is as deep as it is narrow."""
    width, height, depth = abs(figure.size[0]), abs(figure.size[1]), abs(figure.size[2])
    if piece.fit == EVEN:
        width = height = depth = max(width, height)
    elif piece.fit != STRETCHED:
        width = height = depth = 1.0
    elif depth == 1:
        depth = min(width, height)
    up, toward = (height, depth) if upright else (depth, height)
    return piece.size[0] * width, piece.size[1] * up, piece.size[2] * toward


@kernel
def _orient(transform: Floats, piece: Record, figure: Record, upright: bool, time: float) -> None:
    """Write a turn about y, and about z: a wall's pieces roll as they are seen, and a table's as they face."""
    yaw, roll = (
        math.tau * piece.spin * time,
        math.radians(piece.waddle) * figure.motion * math.sin(17 * figure.stride),
    )
    in_plane = 0.5 * _oddity(piece, figure, 0) - figure.angle - math.tau * piece.roll * time
    if piece.turn == FACE:
        in_plane += figure.heading + math.pi * upright
    yaw, roll = (yaw, roll + in_plane) if upright else (yaw + in_plane, roll)
    if piece.turn == FLIP and figure.side < 0:
        yaw, roll = (yaw + math.pi, roll) if upright else (yaw, roll + math.pi)
    sy, cy, sr, cr = math.sin(yaw), math.cos(yaw), math.sin(roll), math.cos(roll)
    if upright:
        turn = (cr * cy, -sr, cr * sy, sr * cy, cr, sr * sy, -sy, 0.0, cy)
    else:
        turn = (cy * cr, -cy * sr, sy, sr, cr, 0.0, -sy * cr, sy * sr, cy)
    for cell in range(9):
        transform[cell // 3, cell % 3] = turn[cell]


@kernel
def _pose(
    transform: Floats, piece: Record, figure: Record, space: Space, blend: float, time: float, bridge: int
) -> None:
    """A `bridge` of 1 lies half-way to the next tile along the row, and of 2 to the next down."""
    behind, beat = (1 - blend) * TICK, math.sin(math.tau * (0.8 * time + _GOLDEN * figure.id))
    squash = 0.22 * max(1 - figure.since_change / FLASHING, 0.0) * math.sin(25 * figure.since_change)
    presence = _presence(figure, behind) if piece.pops else 1.0 * (figure.row >= 0)
    scale = presence * (1 + piece.pulse * beat) * (_BRIDGE if bridge else 1.0)
    scale *= 1 + 0.25 * _oddity(piece, figure, 1)
    wide, tall, deep = _size_of(piece, figure, space.upright)
    size = (wide * scale * (1 + squash), tall * scale * (1 - squash), deep * scale)
    lag = (figure.last_place[0] - figure.place[0], figure.last_place[1] - figure.place[1])
    x = figure.place[0] + lag[0] * (1 - blend) + piece.offset[0] + 0.5 * (bridge == 1) - space.columns / 2
    y = figure.place[1] + lag[1] * (1 - blend) + piece.offset[1] + 0.5 * (bridge == 2) - space.rows / 2
    z = figure.last_place[2] + (figure.place[2] - figure.last_place[2]) * blend + piece.offset[2]
    if space.upright:
        centre = (x, piece.bob * beat - y + space.height / space.unit, z)
    else:
        centre = (x, z + piece.bob * (1 + beat) + size[1] / 2 * piece.stands, y)
    _orient(transform, piece, figure, space.upright, time)
    if piece.turn == FACE and not space.upright:
        for axis in range(3):
            transform[2, axis] -= _LEAN * transform[1, axis]
    for row in range(3):
        transform[row, 3] = centre[row] * space.unit
        for axis in range(3):
            transform[row, axis] *= max(size[axis], 1e-4) * space.unit / piece.extent[axis]
            transform[row, 3] -= transform[row, axis] * piece.centre[axis]


@kernel
def _paint(tint: Floats, piece: Record, figure: Record, time: float, flashes: bool) -> None:
    flash = max(1 - figure.since_change / FLASHING, figure.since_gone / LEAVING, 0.0) * flashes
    dimming = (0.65 + 0.35 * math.cos(math.tau * piece.blink * time)) * (1 + 0.6 * _oddity(piece, figure, 2))
    for channel in range(3):
        tint[channel] = piece.tint[channel] * dimming * (1 + flash) + 0.5 * flash


@kernel
def _tile_of(figure: Record, tiles: Ints) -> tuple[int, int]:
    """Row and column. What is off the board or leaving is given the last of each, which joins nothing."""
    x, y, (rows, columns) = figure.truth[0], figure.truth[1], tiles.shape
    is_on = 0 <= x < columns - 1 and 0 <= y < rows - 1 and figure.row >= 0
    return (int(y), int(x)) if is_on else (rows - 1, columns - 1)


@kernel
def _is_bridged(figure: Record, tiles: Ints, bridge: int) -> bool:
    row, column = _tile_of(figure, tiles)
    return row < len(tiles) - 1 and tiles[row + (bridge == 2), column + (bridge == 1)] == figure.look


@kernel
def _place(
    figures: Array,
    pieces: Array,
    starts: Ints,
    tiles: Ints,
    space: Space,
    blend: float,
    time: float,
    flashes: bool,
    out: Instances,
) -> int:
    """A counting sort: the first lap counts each rack's instances, and the second writes them. Returns how many."""
    for figure in figures:
        if figure.look >= 0:
            for piece in pieces[starts[figure.look] : starts[figure.look + 1]]:
                if piece.joins:
                    tiles[_tile_of(figure, tiles)] = figure.look
    ends, room = out.starts, len(out.clocks)
    ends.fill(0)
    for lap in range(2):
        for owner, figure in enumerate(figures):
            if figure.look < 0 or figure.age < 0:
                continue
            for piece in pieces[starts[figure.look] : starts[figure.look + 1]]:
                clock = (figure.stride if piece.only_moving else time + _GOLDEN * abs(figure.id)) * piece.rate
                rack = piece.rack + int(clock) % piece.frames
                for bridge in range(3 if piece.joins else 1):
                    if bridge and not _is_bridged(figure, tiles, bridge):
                        continue
                    row = ends[rack + 2 - lap]
                    ends[rack + 2 - lap] += 1
                    if lap and row < room:
                        _pose(out.transforms[row], piece, figure, space, blend, time, bridge)
                        _paint(out.tints[row], piece, figure, time, flashes)
                        out.clocks[row], out.owners[row] = clock, owner
        if not lap:
            for rack in range(2, len(ends)):
                ends[rack] += ends[rack - 1]
    return ends[-1]
