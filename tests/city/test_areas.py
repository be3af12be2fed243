"""Areas: the example, the one in the manual, and folders as people really save and break them."""

import itertools
import re
import shutil

import numpy as np
import pytest
from scipy import ndimage

from engine.core.errors import UserError
from engine.core.files import SOURCE_ROOT
from game.city.plan.areas.files import areas_folder
from game.city.plan.areas.finding import SHIPPED, installed_areas
from game.city.plan.areas.legend import CHOICES
from game.city.plan.areas.reading import read_area
from game.city.plan.city import CityPlan
from game.city.plan.ground import ground_height
from game.city.plan.kinds import Feature, Solid
from game.city.plan.sector import SIDE
from game.shell.cli import main

EXAMPLE = SHIPPED / "olive_terraces"
MANUAL = (SOURCE_ROOT / "docs" / "areas.md").read_text("utf-8")
FILES = dict(re.findall(r"`(\w+\.\w+)`:\n\n```\w*\n(.*?)```", MANUAL, re.DOTALL))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The manual's orchard, installed."""
    monkeypatch.setenv("AFTERIMAGE_HOME", str(tmp_path))
    (folder := areas_folder() / "orchard").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def beyond(plan, gate):
    """The gate's sector, and all outside the city that portals lead to from it."""
    first = gate.position[0] // SIDE, gate.position[2] // SIDE
    sectors, waiting = {}, [tuple(map(int, first))]
    while waiting:
        key = waiting.pop()
        sectors[key] = plan.sector(key)
        outside = {
            portal.to for portal in sectors[key].portals if not 0 <= min(portal.to) <= max(portal.to) < 8
        }
        waiting += outside - sectors.keys() - set(waiting)
    return sectors


def assert_joined(sectors):
    """Each portal is seen from both sides, and the ground is the same all along it."""
    for key, sector in sectors.items():
        for portal in (each for each in sector.portals if each.to in sectors):
            assert (key, *portal[1:]) in sectors[portal.to].portals
            for point in np.linspace(portal.start, portal.end, 13)[1:-1]:
                near, far = (
                    ground_height(side.heights, side.stairs, *(point - side.origin))
                    for side in (sector, sectors[portal.to])
                )
                assert near == pytest.approx(far, abs=1e-4)


@pytest.mark.parametrize("name", ["north", "east", "south", "west"])
def test_the_example_joins_any_gate_without_a_seam(name, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "copy")
    edit(tmp_path / "copy" / "area.toml", '"south"', f'"{name}"')
    plan = CityPlan(3, 8, [read_area(tmp_path / "copy")])
    [gate] = (gate for gate in plan.gates if gate.title)
    assert (gate.name, gate.title) == (name, "The Olive Terraces")
    inside, outside = sectors = list(beyond(plan, gate).values())
    assert_joined({sector.key: sector for sector in sectors})
    assert ndimage.label(outside.walkable)[1] == 1
    drawn = (EXAMPLE / "map.txt").read_text()
    assert outside.walkable.sum() == sum(map(drawn.count, "@.,:=/jeqivxg0123456"))
    assert len(outside.inhabitants) == sum(map(drawn.count, "123456A")) - 2  # three tiles make one stall
    assert outside.heights[:-1, :-1][outside.walkable].min() == pytest.approx(gate.position[1] - 4.5)
    assert not (ndimage.binary_dilation(outside.walkable) & (outside.solid == Solid.FIELD)).any()
    assert inside.features[inside.features["kind"] == Feature.GATE]["variant"] == 1
    # Turned, not mirrored: the sign is on the left of somebody who walks out.
    signs = outside.features[outside.features["kind"] == Feature.SIGNPOST]
    east, _, south = min((sign["position"] - gate.position for sign in signs), key=np.linalg.norm)
    assert east * gate.facing[1] - south * gate.facing[0] == pytest.approx(3.5)


def test_the_hills_round_an_area_have_no_seams():
    plan = CityPlan(1, 8, [read_area(EXAMPLE)])
    for x, z in itertools.product(range(1, 5), range(7, 10)):
        land = plan.outline((x, z)).land
        assert np.allclose(land[:, -1], plan.outline((x + 1, z)).land[:, 0], atol=1e-3)
        assert np.allclose(land[-1], plan.outline((x, z + 1)).land[0], atol=0.5 if z == 7 else 1e-3)


def test_the_largest_area_with_everything_in_it_spans_sectors(folder):
    choices = [(kind, name) for kind, names in CHOICES.items() for name in names]
    for part in (choices[:20], choices[20:]):
        letters = dict(zip("ABCDEFGHIJKLMNOPQRST", part, strict=False))
        legend = "".join(f'{letter} = {{ {kind} = "{name}" }}\n' for letter, (kind, name) in letters.items())
        (folder / "area.toml").write_text(f'version = 1\ngate = "west"\n[legend]\n{legend}')
        rows = ["@" * 6, *["," * 128] * 127]
        rows[63] = rows[64] = "".join(f",,,,{letter * 2}" for letter in letters).ljust(128, ",")
        (folder / "map.txt").write_text("\n".join(rows))
        (folder / "heights.txt").write_text(
            "\n".join(["0" * 128] * 60 + [str(row // 8) * 128 for row in range(68)])
        )
        plan = CityPlan(1, 8, installed_areas())
        sectors = beyond(plan, plan.gates[3])
        assert len(sectors) == 7
        assert_joined(sectors)
        for sector in sectors.values():
            for edge, origin in zip(("west", "north", "east", "south"), sector.origin * 2, strict=True):
                assert ((sector.buildings[edge] >= origin) & (sector.buildings[edge] <= origin + SIDE)).all()


def test_check_describes_the_folder_or_any_of_its_files(folder, capsys):
    for path in (folder, *folder.iterdir()):
        assert main(["check", str(path)]) == 0
        assert "called 'The Orchard', beyond the east gate" in capsys.readouterr().out
    edit(folder / "map.txt", "O", "?")
    assert main(["check", str(folder)]) == 2
    assert "map.txt, line 3: unknown character '?'" in capsys.readouterr().err


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: "\n\n" + text.replace("\n", "  \n\n"),
        str.rstrip,
        str.upper,
        str.lower,
    ],
)
def test_files_as_people_save_them_give_the_same_area(folder, resave):
    clean = read_area(folder)
    for name, text in FILES.items():
        (folder / name).unlink()
        (folder / name.capitalize()).write_bytes(resave(text).encode())
    area = read_area(folder)
    assert area.gate == clean.gate
    assert {key: mark[:2] for key, mark in area.legend.items()} == {
        key: mark[:2] for key, mark in clean.legend.items()
    }
    np.testing.assert_equal((area.cells, area.heights), (clean.cells, clean.heights))


@pytest.mark.parametrize(
    ("name", "old", "new", "told"),
    [
        ("area.toml", "version = 1", "version = 2", "area.toml, line 1: is of version 2"),
        ("area.toml", "version = 1", "", "area.toml: has no version"),
        ("area.toml", '"The Orchard"', "\u201cThe Orchard\u201d", "area.toml, line 2: is not TOML"),
        ("area.toml", "title", "titel", "area.toml, line 2: 'titel' is no setting. Write 'title'"),
        ("area.toml", '"olive"', '"oak"', "area.toml, line 7: 'oak' is no tree"),
        ("area.toml", '"olive"', '"olive", object = "jar"', "line 7: O must stand for exactly one thing"),
        ("area.toml", "O =", "OO =", "line 7: 'oo' cannot be in the legend"),
        ("area.toml", "j =", "o =", "'o' is given twice"),
        ("area.toml", "storeys = 2", "storeys = 200", "line 6: 200 is no number of storeys"),
        ("area.toml", "herder", "hreder", "line 11: 'hreder' describes no body"),
        ("area.toml", 'Orchard"]', "x" * 50 + '"]', "line 9: 'xxx"),
        ("map.txt", "O", "Q", "map.txt, line 3: a letter that is not in the legend at column"),
        ("map.txt", "@@@@@@", "@@@@@#", "map.txt, line 1: the gate is not 6 tiles in a row"),
        ("map.txt", "@@@@@@", "######", "map.txt: has no gate"),
        ("map.txt", "@@@@@@", "@@@@@@,", "map.txt, line 1: the top row touches the city wall"),
        ("map.txt", "#//#,,2", "#//j,,2", "these stairs do not join two levels"),
        ("map.txt", "##//##", "######", "map.txt, line 6: these stairs do not join two levels"),
        ("map.txt", ",O,", ",W" + "W" * 4, "line 3: too large a prop"),
        ("map.txt", "\n", " " * 130 + "#\n", "Keep to 128 each way"),
        ("heights.txt", "\n4", "\n,", "map.txt, line 2: this ground has no height at column 1"),
        ("heights.txt", "\n4", "\n9", "map.txt, line 2: the ground rises by more than one digit"),
    ],
)
def test_a_broken_area_keeps_its_gate_shut_and_says_why(folder, capsys, name, old, new, told):
    edit(folder / name, old, new)
    plan = CityPlan(1, 8, installed_areas())
    _, east, south, _ = plan.gates
    assert told in east.fault and east.fault.startswith("orchard") and not east.title
    assert east.fault in capsys.readouterr().err
    assert len(beyond(plan, east)) == 1
    assert len(beyond(plan, south)) > 1


def test_stairs_that_are_too_steep_and_ground_that_is_cut_off_are_refused(folder):
    (folder / "heights.txt").write_text(FILES["heights.txt"].replace("4", "9"))
    with pytest.raises(UserError, match=r"line 5: these stairs are too steep .* Make them 6 tiles long"):
        read_area(folder)
    (folder / "heights.txt").unlink()
    (folder / "map.txt").write_text("@@@@@@\n,,,,,,#,,\n")
    with pytest.raises(UserError, match="line 2: nobody can walk here from the gate at column 8"):
        read_area(folder)


def test_too_many_people_are_refused(folder):
    (folder / "heights.txt").unlink()
    (folder / "map.txt").write_text("@@@@@@\n" + "," * 70 + "\n" + "1" * 61)
    with pytest.raises(UserError, match=r"line 3: one person too many .* Keep to 60"):
        read_area(folder)


def test_a_players_area_takes_the_gate_of_a_shipped_one_but_not_of_another(folder, capsys):
    edit(folder / "area.toml", '"east"', '"south"')
    shutil.copytree(folder, folder.with_name("second"))
    (folder.with_name("unreadable")).mkdir()
    (folder.with_name("unreadable") / "area.toml").write_text(FILES["area.toml"], "utf-16")
    assert [gate.title for gate in CityPlan(1, 8, installed_areas()).gates] == ["", "", "The Orchard", ""]
    told = capsys.readouterr().err
    assert "second: is left out, since another area has the south gate" in told
    assert "area.toml: is not UTF-8 text" in told
    assert "olive" not in told


def test_no_damage_to_a_map_gives_anything_but_an_area_or_a_message(folder):
    chance, built = np.random.default_rng(4), 0
    for _ in range(90):
        text = list(FILES["map.txt"])
        for index in chance.integers(len(text), size=2):
            text[index] = chance.choice(list(" \n.,/#|%@HOWSj12"))
        (folder / "map.txt").write_text("".join(text))
        try:
            area = read_area(folder)
        except UserError:
            continue
        if (built := built + 1) <= 12:
            plan = CityPlan(1, 8, [area])
            sectors = beyond(plan, plan.gates[1])
            assert all(
                np.isfinite(each.heights).all() and np.isfinite(each.tops).all() for each in sectors.values()
            )
    assert built >= 12


def test_no_tree_stands_before_a_sign_of_the_shipped_area():
    features = CityPlan(areas=installed_areas()).sector((3, 8)).features
    trees, signs = (features[features["kind"] == kind] for kind in (Feature.TREE, Feature.SIGNPOST))
    assert len(signs)
    for sign in signs:
        offsets = (trees["position"] - sign["position"])[:, ::2]
        assert not np.any((offsets @ sign["facing"] > 0) & (np.hypot(*offsets.T) < 2))


def test_the_txt_that_notepad_adds_unseen_loses_no_file(folder):
    clean = read_area(folder)
    for name in FILES:
        (folder / name).rename(folder / f"{name}.txt")
    np.testing.assert_array_equal(read_area(folder).heights, clean.heights)
