"""Captions for any game's sounds: what is heard, from which side, and how near.

They are worked out from the cues of each tick's `Soundscape`, and so need no sound device. All the sounds of one
caption share one row, which stays in its place for as long as they go on. Its arrow points to the nearest of them,
and dots round the arrow to others that are not much further.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats, Ints, as_int64
from engine.core.kernels import kernel
from engine.scene.overlay import Shape
from engine.scene.sound import UNPLACED, Soundscape
from engine.sim.tick import TICKS_PER_SECOND
from engine.ui.audience import audience
from engine.ui.canvas import Box, Canvas
from engine.ui.sketch import Pen, Sketcher, box, mark
from engine.ui.theme import AMBER, BONE, HINT, INK

ROWS, ROW_HEIGHT, ROW_PITCH = 4, 26.0, 28.0  # canvas units
BARS_WITHIN = (math.inf, 10.0, 4.0)  # metres, for each bar of nearness
FAINTEST = 0.02  # the gain of a cue below which nothing is heard
RIVAL = 0.8  # another source takes the arrow only at this share of the distance, so that it does not flit
SECTORS, DOTS_WITHIN = 12, 6.0  # directions for dots, and metres beyond the nearest source that earn one
EMPTY = -1

# In ticks.
LINGERS = 5 * TICKS_PER_SECOND // 2  # after the last sound
READ_IN = 3 * TICKS_PER_SECOND // 2  # before which only what is urgent takes a caption's row

_DIAL_X, _BARS_X, _TEXT_X, _PADDING = 16.0, 33.0, 54.0, 10.0

_HEARD = np.dtype(
    [
        ("until", np.int64),  # the tick on which the caption goes
        ("source", np.int64),  # the one that the arrow follows
        ("source_until", np.int64),
        ("bearing", np.float64),  # of that source, in radians clockwise from north
        ("distance", np.float64),
        ("shown_from", np.int64),
        ("waits", np.int64),  # ticks for which the caption whose row it takes must have shown
    ]
)


class Caption(NamedTuple):
    """One line of text for some of a bank's sounds."""

    phrase: str  # its key in the game's phrasebook
    sounds: Sequence[int]  # indices into the bank
    placed_only: bool = False  # leave out what the listeners do themselves
    urgent: bool = False  # it does not wait for another to be read


class _Memory(NamedTuple):
    caption_of: Ints  # [sound, whether it is placed], or EMPTY
    heard: Array  # [caption] of _HEARD
    sectors: Ints  # [caption, SECTORS]: the tick until which each direction has its dot
    rows: Ints  # [ROWS] from the bottom up: a caption, or EMPTY


class Captions:
    """`captions` come most important first: when rows run short, those take the places of later ones."""

    def __init__(self, captions: Sequence[Caption], bank_size: int, say: Callable[[str], str]) -> None:
        self._captions, self._say, self._sketcher, self._tick = captions, say, Sketcher(), 0
        self._memory = _Memory(
            np.full((bank_size, 2), EMPTY, np.int64),
            np.zeros(len(captions), _HEARD),
            np.zeros((len(captions), SECTORS), np.int64),
            np.full(ROWS, EMPTY, np.int64),
        )
        for number, caption in enumerate(captions):
            self._memory.caption_of[list(caption.sounds), int(caption.placed_only) :] = number
            self._memory.heard["waits"][number] = 0 if caption.urgent else READ_IN

    @property
    def phrases(self) -> list[str]:
        """Those on show, from the bottom up."""
        return [self._captions[number].phrase for number in self._memory.rows.tolist() if number != EMPTY]

    def hear(self, sound: Soundscape) -> None:
        """Follow one tick."""
        self._tick += 1
        x, _, z = sound.listener
        _hear(
            self._memory, sound.cues, sound.places, x, z, float(sound.hearing), sound.renumbered, self._tick
        )

    def draw(self, canvas: Canvas, forward: Floats, x: float, bottom: float, width: float) -> Box:
        """Stack the rows on `bottom`, for a camera that looks along `forward`. Returns the box that they fill.

        For an audience that wants no captions, it draws none.
        """
        rows = self._memory.rows[: ROWS if audience.captions else 0]
        words = (rows.tobytes(), x, bottom, width)
        filled = canvas.remember((self, words), partial(self._write, canvas, rows, x, bottom, width))
        facing = math.atan2(forward[0], -forward[2])
        self._sketcher.draw(
            canvas, _draw_dials, self._memory, rows, self._tick, facing, float(x), float(bottom)
        )
        return filled

    def _write(self, canvas: Canvas, rows: Ints, x: float, bottom: float, width: float) -> Box:
        room, highest = width - _TEXT_X - _PADDING, bottom
        for row, number in enumerate(rows.tolist()):
            if number != EMPTY:
                text, highest = (
                    self._say(self._captions[number].phrase),
                    bottom - row * ROW_PITCH - ROW_HEIGHT,
                )
                length = _TEXT_X + canvas.measure(text, HINT, room) + _PADDING
                canvas.box((x, highest, length, ROW_HEIGHT), INK, 0.78, rounding=4)
                canvas.text(text, x + _TEXT_X, HINT.baseline(highest + ROW_HEIGHT / 2), HINT, width=room)
        return x, highest, width, bottom - highest


@kernel
def _hear(
    memory: _Memory, cues: Array, places: Floats, x: float, z: float, hearing: float, afresh: bool, tick: int
) -> None:
    if afresh:
        memory.sectors.fill(0)
    for heard in memory.heard:
        if afresh:
            heard["until"] = heard["source_until"] = 0
        elif heard["source_until"] > tick:
            heard["bearing"], heard["distance"] = _locate(places, heard["source"], x, z)
    for cue in cues:
        number = memory.caption_of[cue["sound"], int(cue["source"] != UNPLACED)]
        if number != EMPTY and cue["gain"] >= FAINTEST:
            bearing, distance = _locate(places, cue["source"], x, z)
            if distance <= hearing:
                _note(memory, number, cue["source"], bearing, distance, tick)
    _share_rows(memory.heard, memory.rows, tick)


@kernel
def _locate(places: Floats, source: int, x: float, z: float) -> tuple[float, float]:
    """A source's bearing and distance."""
    if source == UNPLACED:
        return 0.0, 0.0
    east, north = places[source, 0] - x, z - places[source, 2]
    return math.atan2(east, north), math.hypot(east, north)


@kernel
def _note(memory: _Memory, number: int, source: int, bearing: float, distance: float, tick: int) -> None:
    heard, until = memory.heard[number], tick + LINGERS
    heard["until"] = until
    if source == heard["source"] or heard["source_until"] <= tick or distance < RIVAL * heard["distance"]:
        heard["source"], heard["source_until"] = source, until
        heard["bearing"], heard["distance"] = bearing, distance
    elif source != UNPLACED and distance < heard["distance"] + DOTS_WITHIN:
        memory.sectors[number, round(bearing / math.tau * SECTORS) % SECTORS] = until


@kernel
def _share_rows(heard: Array, rows: Ints, tick: int) -> None:
    """Free the rows of what has fallen silent. Give what is new an empty row, or that of the least important."""
    for row, number in enumerate(rows):
        if number != EMPTY and heard[number]["until"] <= tick:
            rows[row] = EMPTY
    for number in range(len(heard)):
        if heard[number]["until"] <= tick or number in rows:
            continue
        row = as_int64(rows.argmin())
        if rows[row] != EMPTY:
            row = as_int64(rows.argmax())
            if rows[row] < number or tick - heard[rows[row]]["shown_from"] < heard[number]["waits"]:
                continue
        rows[row], heard[number]["shown_from"] = number, tick


@kernel
def _draw_dials(
    pen: Pen, memory: _Memory, rows: Ints, tick: int, facing: float, x: float, bottom: float
) -> None:
    """Each row's arrow, dots and bars. Left is left for every reader, so angles are turned against a mirror."""
    sense = -1.0 if pen.mirror else 1.0
    for row, number in enumerate(rows):
        if number == EMPTY:
            continue
        heard, dial_x, y = memory.heard[number], x + _DIAL_X, bottom - row * ROW_PITCH - ROW_HEIGHT / 2
        if heard["source"] == UNPLACED:
            mark(pen, Shape.DISC, dial_x, y, 5.0, (BONE, 0.8), 0.0, 1.5)
            continue
        mark(pen, Shape.ARROW, dial_x, y, 8.0, (AMBER, 1.0), sense * (heard["bearing"] - facing), 0.0)
        for sector in range(SECTORS):
            if memory.sectors[number, sector] > tick:
                angle = sense * (sector * math.tau / SECTORS - facing)
                dot_x, dot_y = dial_x + 10.7 * math.sin(angle), y - 10.7 * math.cos(angle)
                mark(pen, Shape.DISC, dot_x, dot_y, 1.5, (BONE, 0.85), 0.0, 0.0)
        for bar, within in enumerate(BARS_WITHIN):
            height, opacity = 5.0 + 4 * bar, 1.0 if heard["distance"] < within else 0.2
            box(pen, (x + _BARS_X + 5 * bar, y + 6.5 - height, 3.5, height), (BONE, opacity), 1.0, 0.0)
