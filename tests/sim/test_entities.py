"""Rows that are put away and taken back, also by another release and from a damaged file."""

import random

import numpy as np
import pytest

from engine.sim.entities import Entities, Ids

GOAT = np.dtype([("id", "u4"), ("horned", "?"), ("place", "f4", 2)], align=True)


def herd(row_type=GOAT, last_id=0):
    ids = Ids()
    ids.last = last_id
    goats = Entities(row_type, 6, ids)
    return goats, goats.beside("mind", np.dtype([("hunger", "u1")]))


def test_rows_are_reused_but_ids_are_not():
    goats, minds = herd()
    minds["hunger"][goats.add(4)] = 9
    goats.remove([1, 3])
    assert len(goats.used) == 3 and goats.row_of(2) is None and goats.row_of(0) is None
    assert goats.add(9).tolist() == [1, 3, 4, 5]
    assert goats.rows["id"].tolist() == [1, 5, 3, 6, 7, 8] and minds["hunger"].tolist() == [9, 0, 9, 0, 0, 0]


def test_they_come_back_to_their_own_rows_or_else_to_others():
    goats, minds = herd()
    goats.add(4)
    goats.rows["place"][2], minds["hunger"][3] = (1.5, -2), 7
    stored, checksum = goats.put_away([2, 3]), goats.checksum()
    with pytest.raises(ValueError, match="an id"):
        goats.take_back(stored)
    goats.remove([2, 3])
    assert goats.checksum() != checksum
    assert goats.take_back(stored).tolist() == [2, 3] and goats.checksum() == checksum
    goats.remove([2, 3])
    goats.add(1)
    assert goats.take_back(stored).tolist() == [3, 4]
    assert (goats.rows["id"][3], goats.rows["place"][3].tolist(), minds["hunger"][4]) == (3, [1.5, -2], 7)


def test_a_release_with_other_fields_reads_those_that_it_knows():
    goats, _ = herd()
    goats.rows["place"][goats.add(2)] = (3, 4)
    later, _ = herd(np.dtype([("age", "u2"), ("place", "f8", 2), ("id", "u4")]), last_id=2)
    later.take_back(goats.put_away([0, 1]))
    assert (later.used["place"] == (3, 4)).all() and later.used[["id", "age"]].tolist() == [(1, 0), (2, 0)]


def test_damage_is_refused_with_nothing_changed_or_else_gives_sound_numbers():
    goats, _ = herd()
    goats.rows["place"][goats.add(3)] = 1
    stored, chance, refused = goats.put_away([0, 1, 2]), random.Random(0), 0
    for _ in range(1000):
        data, (other, _) = bytearray(stored), herd(last_id=3)
        data[chance.randrange(len(data))] = chance.choice((0, 127, 255, chance.randrange(256)))
        try:
            other.take_back(bytes(data))
        except ValueError:
            refused += 1
            assert other.checksum() == 0
        assert abs(other.rows["place"]).max() <= 1e9 and other.rows["horned"].view("u1").max() <= 1
    assert 300 < refused < 1000
