import re
from dataclasses import replace

import pytest

from engine.core.errors import UserError
from engine.core.files import SOURCE_ROOT
from game.house.campaign import DIFFICULTIES, LAST_LEVEL
from game.house.settings import MAX_LEVEL, Settings, level_settings


def skills(level):
    settings = level_settings(level, {})
    return tuple(name for name in ("charge", "armour", "spores") if getattr(settings, f"master_{name}"))


def test_the_first_level_is_the_defaults_and_skills_come_one_at_a_time():
    assert level_settings(1, {}) == Settings()
    assert [skills(level) for level in range(1, 6)] == [(), (), ("charge",), ("armour",), ("spores",)]
    assert skills(LAST_LEVEL) == ("charge", "armour", "spores")


def test_endless_mode_starts_like_level_3_mixes_the_skills_and_levels_off():
    first, third = level_settings(11, {}), level_settings(3, {})
    assert first == third
    assert len({skills(level) for level in range(11, 18)} - {()}) == 7
    same_mix = [level_settings(11 + 70 * lap, {}) for lap in range(3)]
    assert same_mix[1].zombie_spawn > first.zombie_spawn and same_mix[1].rooms > first.rooms
    assert same_mix[1] == same_mix[2]


@pytest.mark.parametrize("level", [1, 6, 10, 11, MAX_LEVEL])
def test_difficulties_are_in_order_and_overrides_beat_them(level):
    easy, normal, hard = (level_settings(level, {}, name) for name in DIFFICULTIES)
    assert easy.player_health > normal.player_health > hard.player_health
    assert easy.zombie_spawn < normal.zombie_spawn < hard.zombie_spawn
    assert easy.par_lives == normal.par_lives < hard.par_lives
    assert level_settings(level, {"zombie_spawn": 0.01}, "hard") == replace(hard, zombie_spawn=0.01)


def test_an_unknown_difficulty_is_refused():
    with pytest.raises(UserError, match="Use easy, normal, hard"):
        level_settings(1, {}, "brutal")


def test_the_documented_levels_are_the_real_ones():
    page = (SOURCE_ROOT / "docs" / "house.md").read_text(encoding="utf-8")
    rows = re.findall(
        r"^\| (\d+) \| .+? \| (\d+) \| ([\d.]+) \| ([\w, ]+) \| (\d) \| (\d) in (\d+) s \|", page, re.M
    )
    real = [(level, level_settings(level, {})) for level in range(1, LAST_LEVEL + 1)]
    assert rows == [
        tuple(
            map(
                str,
                (
                    n,
                    s.rooms,
                    s.zombie_spawn,
                    ", ".join(skills(n)) or "none",
                    s.plates,
                    s.par_lives,
                    int(s.par_time),
                ),
            )
        )
        for n, s in real
    ]
