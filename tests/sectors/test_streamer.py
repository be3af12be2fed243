"""Streaming over an endless grid, whose sectors hold a few bytes each."""

import threading
import time

from engine.sectors.library import Library
from engine.sectors.shelf import Shelf
from engine.sectors.streamer import Streamer
from engine.sim.inbox import Inbox


class Grid:
    def __init__(self, build=lambda key: key, patient=True, slots=13):
        self.shares, self.entered = {}, 0
        self.library, self.shelf, self.inbox = Library(build, 26), Shelf(), Inbox(patient)
        self.streamer = Streamer(self, self.library, self.shelf, self.inbox, 1, slots)

    def portals_of(self, key):
        return [(key[0] + east, key[1] + south) for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1))]

    def enter(self, slot, key, share, exact):
        self.shares[slot], self.entered = share, self.entered + 1
        if share == b"damaged":
            raise ValueError

    def put_away(self, slot, exact):
        return self.shares[slot]

    def leave(self, slot):
        del self.shares[slot]

    def stand(self, *centres):
        for _ in range(25):
            self.streamer.follow(centres)
        return set(self.streamer.slots)


def within(depth, x):
    return {(x + dx, dz) for dx in range(-3, 4) for dz in range(-3, 4) if abs(dx) + abs(dz) <= depth}


def test_sectors_come_at_the_depth_and_go_beyond_one_more():
    grid = Grid()
    assert grid.stand((0, 0)) == within(1, 0)
    assert grid.stand((1, 0)) == within(1, 0) | within(1, 1)
    entered = grid.entered
    for x in (0, 1) * 5:
        grid.stand((x, 0))
    assert grid.entered == entered
    assert grid.stand((2, 0)) == within(1, 1) | within(1, 2)


def test_each_of_several_players_has_their_surroundings_as_far_as_there_is_room():
    assert Grid().stand((0, 0), (900, 0)) == within(1, 0) | within(1, 900)
    assert {(0, 0), (900, 0)} < (crowded := Grid(slots=4).stand((0, 0), (900, 0))) and len(crowded) == 4


def test_a_change_outlives_unloading_and_a_long_walk_keeps_nothing_else():
    grid = Grid()
    grid.stand((0, 0))
    grid.shares[grid.streamer.slots[0, 1]] = b"broken window"
    for x in range(1, 60):
        assert len(grid.stand((x, 0))) <= 8 and len(grid.library) <= 26
    assert list(grid.shelf._unwritten) == ["sector 0 1"]
    grid.stand((0, 0))
    assert {key: share for key, slot in grid.streamer.slots.items() if (share := grid.shares[slot])} == {
        (0, 1): b"broken window"
    }


def test_a_sector_whose_share_is_damaged_comes_as_it_was_built():
    grid = Grid()
    grid.shelf.put("sector 1 0", b"damaged")
    assert grid.stand((0, 0)) == within(1, 0) and not any(grid.shares.values())


def test_no_tick_waits_for_a_slow_sector():
    released = threading.Event()
    grid = Grid(lambda key: released.wait(60) and key, patient=False)
    assert grid.stand((0, 0)) == set()
    released.set()
    deadline = time.monotonic() + 60
    while grid.stand((0, 0)) != within(1, 0) and time.monotonic() < deadline:
        time.sleep(0.001)
    assert len(grid.inbox.arrived) == len(grid.streamer.slots) == 5
