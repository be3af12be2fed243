"""A broken window and a moved jar, with every system running; and a save of the first release."""

import shutil
from pathlib import Path

import pytest

from engine.sectors.shelf import Shelf
from game.city.rules.things.kinds import NAMES
from game.city.simulation import CitySimulation
from harness.city_runs import Mischief
from tests.city.world.wandering import atlas, player_of, run, travel


def test_they_are_still_so_after_walking_away_and_back_and_after_a_restart(tmp_path):
    city, market = CitySimulation(atlas(), Shelf(tmp_path / "save")), atlas().plan.start_key
    mischief = Mischief(city)
    assert mischief.undone(CitySimulation(atlas()).client) == 4
    run(city, 120)
    assert mischief.undone(city.client) == 0
    travel(city, (7, 5))
    assert not any(abs(key[0] - market[0]) + abs(key[1] - market[1]) <= 1 for key in city.world.terrain.slots)
    travel(city, market)
    assert mischief.undone(city.client) == 0
    city.close()

    city = CitySimulation(atlas(), Shelf(tmp_path / "save"))
    assert mischief.undone(city.client) == 0
    city.close()


def test_a_save_of_version_1_opens(tmp_path):
    """It was left at 15:00, by a player who had turned west after some `Mischief`."""
    shutil.copy(Path(__file__).with_name("version_1.sqlite"), tmp_path / "save")
    city = CitySimulation(atlas(), Shelf(tmp_path / "save"))
    assert city.world.hour == pytest.approx(15, abs=0.1) and player_of(city)["heading"] == 180
    assert NAMES.index("broken_pane") in city.client.things["kind"]
    city.close()
