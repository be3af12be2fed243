"""The five games, played through the real command. After changing one, run `python -m tests.arcade.scripting`."""

import itertools
import re

import numpy as np
import pytest
import soundfile

from engine.rules.play import Play
from engine.rules.vocabulary.stage import Figure, Hint
from engine.ui.audience import audience
from game.arcade.assets import stage_of
from game.arcade.shelf import SHIPPED
from game.arcade.wording import Translations
from game.shell.replaying.session import Replay
from tests.arcade.scripting import DEMONSTRATED, NAMES, like_a_person, played, shipped
from tests.rules.models import Sokoban
from tests.running import ROOT, json_lines

each_game = pytest.mark.parametrize("name", NAMES)


def recorded(run, tmp_path, name, script, *more):
    """The game as a recording of the command leaves it, once that has been verified."""
    recording = tmp_path / "a.rec"
    assert (
        run("play", name, "--seed", 1, "--headless", "--input", script, "--record", recording, *more)[0] == 0
    )
    status, _, errors = run("replay", recording, "--verify")
    assert (status, "ticks match" in errors) == (0, True)
    play = (replay := Replay(recording)).game.start()
    watching = replay.make_run(play, None)
    for _ in range(replay.playback.length):
        watching.tick()
    return play


@each_game
def test_its_demonstration_wins(run, tmp_path, name):
    play = recorded(run, tmp_path, name, SHIPPED / name / "demo.txt")
    assert (play.level, play.status) == (DEMONSTRATED[name], "won")
    assert play.get("game.score") > 0


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("blocks", [["space"], []]),
        ("bricks", [["space", "left"], ["left"]]),
        ("chomp", [[]]),
        ("invaders", [["left"]]),
    ],
)
def test_a_poor_player_loses(run, tmp_path, name, keys):
    level = len(shipped(name).levels)
    lines = played(Play(shipped(name), 1, level), itertools.cycle(keys))
    (script := tmp_path / "keys").write_text("\n".join(lines))
    play = recorded(run, tmp_path, name, script, "--level", level)
    assert (play.status, play.finished) == ("lost", True)


@pytest.mark.parametrize(("key", "moves", "penguin"), [("r", 0, 2.5), ("space", 2, 4.5)])
def test_a_quay_restarts_and_a_push_is_undone(run, tmp_path, key, moves, penguin):
    taps = [(0, "right"), (12, "right"), (24, "right"), (40, key), (45, "x")]  # a step and two pushes
    (script := tmp_path / "keys").write_text(
        "".join(f"{at} down {tap}\n{at + 1} up {tap}\n" for at, tap in taps)
    )
    play = recorded(run, tmp_path, "crates", script)
    assert (play.get("game.moves"), play.get("penguin.x")) == (moves, penguin)
    assert play.get("crate.x") == {"r": 4.5, "space": 5.5}[key]


def test_every_quay_is_solved_in_its_par_and_none_is_easier_than_the_last():
    pars = []
    for number, level in enumerate(shipped("crates").levels, 1):
        play, keys = Play(shipped("crates"), level=number), Sokoban(level.rows).solution()
        for key in keys:
            play.hold(key)
            play.hold(ticks=9)
        assert (play.status, play.get("game.moves"), play.get("game.par")) == ("won", len(keys), len(keys))
        pars.append(len(keys))
    assert pars == sorted(set(pars))


def _ticks_until(play, holds, keys=()):
    return next(tick for tick in range(20_000) if play.hold(*keys) or holds(play))


def _ticks_a_marcher(play):
    start = play.get("beetle.x")
    return (_ticks_until(play, lambda play: play.get("beetle.x") > start + 1) - 60) / len(play.ids("beetle"))


PACES = {  # the time that something takes
    "blocks": lambda play: _ticks_until(play, lambda play: play.get("falling.y") > 8),
    "bricks": lambda play: _ticks_until(play, lambda play: play.get("pearl.y") < 10, ["space"]),
    "chomp": lambda play: 1 / play.get("game.pace"),
    "invaders": _ticks_a_marcher,
}


@pytest.mark.parametrize("name", PACES)
def test_each_level_leaves_less_time_than_the_last_and_so_does_the_next_round(name):
    levels = len(shipped(name).levels)
    times = [PACES[name](Play(shipped(name), 1, level)) for level in (1, levels // 2 + 1, levels + 1)]
    assert levels >= 4
    assert times[0] > times[1] > times[2]


@pytest.mark.parametrize(
    ("name", "slowness"), [("blocks", 12), ("bricks", 12), ("chomp", 1), ("invaders", 6)]
)
def test_a_slow_bot_fares_worse_on_the_first_level_when_it_comes_round_a_third_time(name, slowness):
    def mishaps(level, seed):
        play = Play(shipped(name), seed, level)
        played(play, like_a_person(name, play, slowness), most=1800)
        return (play.status == "lost") + (0 if name == "blocks" else max(3 - play.get("game.lives"), 0))

    first, later = (
        sum(mishaps(level, seed) for seed in range(2)) for level in (1, 2 * len(shipped(name).levels) + 1)
    )
    assert first < later


def test_every_berry_can_be_reached():
    for level in shipped("chomp").levels:
        tiles = {(x, y): symbol for y, row in enumerate(level.rows) for x, symbol in enumerate(row.ljust(21))}
        reached = [place for place, symbol in tiles.items() if symbol == "H"]
        for x, y in reached:
            beside = (((x + 1) % 21, y), ((x - 1) % 21, y), (x, y + 1), (x, y - 1))
            reached += [near for near in beside if tiles[near] not in "#-" and near not in reached]
        assert {place for place, symbol in tiles.items() if symbol in ".o"} <= set(reached)


@each_game
def test_it_is_short_self_contained_and_translated(name):
    definition = shipped(name)
    rules = re.sub(r"<(level|layout) [^>]*[^/]>.*?</\1>", "", definition.source.decode(), flags=re.DOTALL)
    assert len([line for line in rules.splitlines() if line.strip()]) <= 150
    assert {path.name for path in definition.folder.iterdir()} == {
        *(path.name for path in definition.files),
        *(f"{name}.xml", "words.toml"),
    }
    stage, translate = stage_of(definition), Translations(definition.folder)
    texts = [definition.title, definition.about, *(level.title for level in definition.levels)]
    texts += [each.label for each in stage.each(Figure)] + [each.says for each in stage.each(Hint)]
    texts += re.findall(r'(?:caption|says)="([^"]*)"', rules)
    audience.language = "he"
    assert [text for text in texts if translate(text) == text] == []
    tables = translate._tables
    assert tables["de"].keys() == tables["he"].keys() == set(texts)


@each_game
def test_it_is_heard_and_does_not_clip(run, tmp_path, name):
    script, wav = SHIPPED / name / "demo.txt", tmp_path / "a.wav"
    assert (
        run("play", name, "--seed", 1, "--headless", "--input", script, "--ticks", 300, "--wav", wav)[0] == 0
    )
    assert 0.1 < np.abs(soundfile.read(wav)[0]).max() < 0.98


def test_the_trace_has_what_outside_checks_read(run):
    _, start, after = json_lines(run("play", "crates", "--headless", "--ticks", 1, "--trace", "-")[1])
    assert (start["tick"], after["tick"], after["level"], after["status"]) == (0, 1, 1, "playing")
    (penguin,) = (each for each in start["entities"] if each["type"] == "penguin")
    assert (penguin["x"], penguin["y"]) == (2.5, 2.5)


def test_no_python_that_plays_knows_these_games():
    sources = [*(ROOT / "game" / "arcade").rglob("*.py"), *(ROOT / "game" / "shell").rglob("*.py")]
    names = "|".join(NAMES)
    assert [
        path for path in sources if re.search(rf"[\"']({names})[\"']", path.read_text(encoding="utf-8"))
    ] == []
