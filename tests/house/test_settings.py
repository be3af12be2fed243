import re
from dataclasses import asdict

import pytest

from engine.core.errors import UserError
from engine.core.files import SOURCE_ROOT
from game.house.rules import HouseSimulation
from game.house.settings import ABOUT, Settings, parse_overrides
from tests.house.playing import SPRINT, drawn, play


def test_assignments_are_read_as_people_type_them():
    typed = ["rooms=3", " Player-Speed = 2.5 ", "rooms=31.0", "zombie_spawn=1e-2"]
    assert parse_overrides(typed) == {"rooms": 31, "player_speed": 2.5, "zombie_spawn": 0.01}


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("zombie_sped=1", "no setting called 'zombie_sped'. Use zombie_speed"),
        ("xyz=1", "Use one of player_speed"),
        ("rooms", "has no value"),
        ("rooms=", "rooms cannot be ''"),
        ("rooms=2.5", "whole number"),
        ("rooms=2001", "from 0 to 2000"),
        ("plates=1", "Give 2 or 3, or 0 for no relic"),
        ("wall_slide=2", "from 0 to 1"),
        ("player_speed=fast", "cannot be 'fast'"),
        ("player_speed=nan", "cannot be 'nan'"),
        ("player_speed=inf", "cannot be 'inf'"),
        ("player_speed=-1", "cannot be '-1'"),
        ("zombie_decision_rate=0", "from 0.001"),
    ],
)
def test_bad_assignments_are_refused(assignment, message):
    with pytest.raises(UserError, match=re.escape(message)):
        parse_overrides([assignment])


@pytest.mark.parametrize(("level", "overrides"), [(0, {}), (1, {"rooms": 1e9}), (1, {"ghosts": 1})])
def test_a_simulation_checks_what_it_is_given(level, overrides):
    with pytest.raises(UserError):
        HouseSimulation(1, level, overrides)


@pytest.mark.parametrize("end", ["least", "most"])
@pytest.mark.parametrize("name", ABOUT)
def test_each_setting_plays_at_both_ends_of_its_range(name, end):
    settings = {"zombie_decision_rate": 0.1, name: getattr(ABOUT[name], end)}
    lines = play(drawn("####### #P.RLM# ###E###", **settings), (30, SPRINT))
    assert all(1 < actor["x"] < 6 and 1 < actor["y"] < 2 for line in lines for actor in line["actors"])


def test_the_documented_settings_are_the_real_ones():
    page = (SOURCE_ROOT / "docs" / "house.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d.]+) \| ([\d.e]+) to ([\d.e]+) \|", page, re.MULTILINE)
    documented = {name: [float(number) for number in numbers] for name, *numbers in rows}
    defaults = asdict(Settings())
    assert documented == {name: [defaults[name], a.least, a.most] for name, a in ABOUT.items()}
