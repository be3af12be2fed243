"""What outlives unloading, a restart, a kill, a snapshot and a recording."""

import random
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from engine.core.errors import UserError
from engine.sectors.shelf import Shelf
from engine.sim.playback import Playback
from engine.sim.recorder import Recorder
from engine.sim.tick import Command
from game.city.controls import RUN
from game.city.rules.realm import TICKS_A_SAVE
from game.city.simulation import CitySimulation
from game.city.walker import Streets, Walker
from tests.city.world.wandering import WALK, atlas, bare_city, player_of, put, run, travel

HOME, FAR = (3, 4), (7, 6)


def marks(city):
    chalk, sectors = city.world.systems[0], city.world.sectors
    return {sector.key: chalk.marks[slot] for slot, sector in sectors.items() if chalk.marks[slot]}


def mark(city, key, text):
    city.world.systems[0].marks[city.world.terrain.slots[key]] = text


def test_changes_and_kept_people_are_there_after_walking_away_and_after_a_restart(tmp_path):
    city, (x, _, z) = bare_city(Shelf(tmp_path / "save")), atlas().plan.start
    mark(city, HOME, b"was here")
    kept, _ = city.world.add_people(
        city.world.terrain.slots[HOME], [30, 31], [(x, z - 2), (x, z - 4)], [0, 0]
    )
    city.world.people.rows["kept"][kept] = 1
    kept_id = city.world.people.rows["id"][kept]
    travel(city, FAR)
    assert HOME not in city.world.terrain.slots and HOME not in city.client.sectors
    run(city, 20, Command(forward=1, turn=1))
    place, hour = player_of(city)[["id", "x", "z", "heading"]].tolist(), city.world.hour
    city.close()
    with closing(sqlite3.connect(tmp_path / "save")) as file:
        assert {name for (name,) in file.execute("SELECT name FROM items")} == {
            "city",
            "player player",
            "sector 3 4",
        }

    city = bare_city(Shelf(tmp_path / "save"))
    assert player_of(city)[["id", "x", "z", "heading"]].tolist() == place and city.world.hour == hour
    travel(city, HOME)
    assert marks(city) == {HOME: b"was here"}
    assert sorted(set(city.client.people["id"].tolist()) - {0}) == [place[0], kept_id]
    city.close()


def test_it_is_saved_as_play_goes_on(tmp_path):
    city = bare_city(Shelf(tmp_path / "save"))
    mark(city, HOME, b"early")
    run(city, TICKS_A_SAVE)
    mark(city, HOME, b"late")
    city.shelf._writing.result(60)
    shutil.copy(tmp_path / "save", tmp_path / "as a kill leaves it")
    assert marks(bare_city(Shelf(tmp_path / "as a kill leaves it"))) == {HOME: b"early"}


@pytest.mark.parametrize("damage", ["junk", "beyond the wall", "no such body"])
def test_a_player_whose_record_cannot_be_used_begins_in_the_market(damage):
    city = bare_city(shelf := Shelf())
    put(city, 200, 200)
    player_of(city)["x" if damage == "beyond the wall" else "body"] = 2000
    city.realm.save()
    if damage == "junk":
        shelf.put("player player", b"junk")
    assert player_of(bare_city(shelf))[["x", "z"]].tolist() == atlas().plan.start[::2]


def test_a_save_whose_head_is_damaged_is_refused_and_not_overwritten(tmp_path):
    bare_city(Shelf(tmp_path / "save")).close()
    with closing(sqlite3.connect(tmp_path / "save")) as file, file:
        file.execute("UPDATE items SET data = x'00' WHERE name = 'city'")
    for _ in range(2):
        with pytest.raises(UserError, match=r"save.*damaged.*afresh"):
            bare_city(Shelf(tmp_path / "save"))


def test_a_recording_of_a_saved_city_verifies_and_seeks_without_the_save():
    city = bare_city(shelf := Shelf())
    travel(city, (3, 2))
    mark(city, (3, 1), b"only in the save")
    travel(city, (3, 6))
    travel(city, HOME)
    put(city, *atlas().plan.start[::2])
    city.realm.save()

    city = bare_city(shelf, patient=False)
    (x, _, z), recorder = atlas().plan.start, Recorder("city", {}, city)
    walker = Walker(
        city.client, Streets(city.client.sectors.values()), [(x, z - 64), (x + 9, z - 64)], runs=True
    )
    assert not marks(city)
    for _ in range(100_000):
        recorder.after_tick(command := walker.command(), city.step(command))
        if marks(city):
            break
    playback = Playback(recorder.recording(), "run.rec", strict=True)
    playback.begin(again := playback.rewound(bare_city()))
    for tick, expected in ((playback.length, marks(city)), (5, {}), (playback.length, marks(city))):
        while playback.tick < tick and not playback.differs_at:
            playback.step_unseen()
        playback.seek(tick)
        assert marks(again) == expected and playback.differs_at is None
    assert marks(city) == {(3, 1): b"only in the save"}


def test_the_whole_city_goes_on_from_a_snapshot_exactly_as_it_would_have():
    city, again = CitySimulation(atlas()), CitySimulation(atlas(), hour=3)
    run(city, 200, WALK)
    travel(city, (4, 4))
    again.restore(city.snapshot())
    assert again.snapshot() == city.snapshot()
    assert np.count_nonzero(again.client.people["id"]) > 200
    for tick in range(300):
        for each in (city, again):
            each.step(Command(forward=1, turn=0.5, buttons=RUN))
        assert again.state_hash() == city.state_hash(), tick
    assert again.snapshot() == city.snapshot()
    player_of(again)["x"] += 0.001
    assert again.state_hash() != city.state_hash()


def test_a_damaged_snapshot_changes_nothing_or_else_plays_on():
    city, chance, refused = CitySimulation(atlas()), random.Random(0), 0
    run(city, 30)
    snapshot = city.snapshot()
    for _ in range(40):
        name = chance.choice(["city", *list(snapshot)[:4]])
        data, before = bytearray(snapshot[name]), city.state_hash()
        for _ in range(chance.choice((1, 4))):
            data[chance.randrange(len(data))] = chance.choice((127, 255, chance.randrange(256)))
        try:
            city.restore(snapshot | {name: bytes(data)})
        except ValueError:
            refused += 1
            assert city.state_hash() == before
        run(city, 7, WALK)
    assert refused > 10


def test_a_snapshot_whose_player_is_impossibly_fast_is_refused():
    city = bare_city()
    player_of(city)["wish_x"] = 1e9
    with pytest.raises(ValueError, match="speed"):
        city.restore(city.snapshot())
