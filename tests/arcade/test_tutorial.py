"""Follows `docs/well-tutorial.md` as a reader does."""

import itertools
import re

import pytest
from lxml import etree

from engine.rules.definition import parse_definition
from engine.rules.play import Play
from tests.arcade.scripting import played
from tests.running import ROOT, json_lines

PAGE = (ROOT / "docs" / "well-tutorial.md").read_text(encoding="utf-8")
FIRST, *ADDITIONS, WHOLE = re.findall(r"```xml\n(.*?)```", PAGE, re.DOTALL)


def name_of(piece):
    return piece.tag, piece.get("name") or piece.get("title")


def with_pieces(text, pieces):
    game = etree.fromstring(text)
    for piece in etree.fromstring(f"<game>{pieces}</game>"):
        old = [each for each in game if name_of(each) == name_of(piece) and name_of(piece)[1]]
        game.replace(old[0], piece) if old else game.append(piece)
    return etree.tostring(game, encoding="unicode")


STEPS = list(itertools.accumulate(ADDITIONS, with_pieces, initial=FIRST))


def started(text, level=1):
    return Play(parse_definition(text.encode(), ROOT / "starlight.xml"), level=level)


def route(*legs):
    return itertools.chain.from_iterable([[key]] * ticks for key, ticks in legs)


ROUND_THE_YARD = (("right", 55), ("up", 25), ("left", 110), ("down", 45), ("right", 110))


@pytest.mark.parametrize("step", range(len(STEPS)))
def test_each_step_runs(run, tmp_path, step):
    (file := tmp_path / "starlight.xml").write_text(STEPS[step])
    assert run("check", file)[0] == 0
    assert run("play", file, "--headless", "--ticks", 30)[0] == 0


def test_the_steps_add_up_to_the_whole_file():
    def pieces(text):
        return sorted(
            " ".join(etree.tostring(each, encoding="unicode").split()) for each in etree.fromstring(text)
        )

    assert len(STEPS) == 7
    assert pieces(STEPS[-1]) == pieces(WHOLE)


def test_the_ball_rolls_until_a_wall_stops_it():
    (play := started(STEPS[1])).hold("right", ticks=90)
    assert play.get("hero.x") == pytest.approx(12 - 0.35, abs=0.01)


def test_the_misspelling_gets_its_line_and_the_nearest_name(run, tmp_path):
    (file := tmp_path / "starlight.xml").write_text(STEPS[1].replace('blocked-by="wall"', 'blocked-by="wal"'))
    status, _, errors = run("check", file)
    assert (status, "line 5" in errors, "'wall'" in errors) == (2, True, True)


def test_the_whole_file_is_won_lost_and_replayed(run, tmp_path):
    (file := tmp_path / "starlight.xml").write_text(WHOLE)
    keys = itertools.chain(route(*ROUND_THE_YARD), itertools.cycle([["left"]] * 40 + [["right"]] * 40))
    (script := tmp_path / "keys").write_text(
        "\n".join(played(started(WHOLE), keys, lambda play: play.finished))
    )
    words = ("--seed", 0, "--headless", "--input", script, "--trace", "-", "--record", tmp_path / "a.rec")
    _, *ticks = (line for line in json_lines(run("play", file, *words)[1]) if "tick" in line)
    stages = [stage for stage, _ in itertools.groupby((tick["level"], tick["status"]) for tick in ticks)]
    assert stages == [(1, "playing"), (1, "won"), (2, "playing"), (2, "lost")]
    assert run("replay", tmp_path / "a.rec", "--verify")[0] == 0
