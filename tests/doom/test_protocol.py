"""`doom --text`, through pipes and at a terminal."""

import os
import select
import subprocess
import sys

import pytest

from tests.doom.talking import COINS, TO_WIN
from tests.running import ROOT, command, environment, json_lines, run_game


@pytest.fixture
def coins(tmp_path):
    (path := tmp_path / "coins.txt").write_text(COINS)
    return path


def piped(typed, *words, **changes):
    return subprocess.run(
        command("doom", "--text", *words),
        input=typed,
        cwd=ROOT,
        env=environment(**changes),
        capture_output=True,
        timeout=300,
    )


def test_output_is_the_replies_and_nothing_else(coins):
    typed = "\ufeffhello\r\n\n".encode() + b"\xff\n" + "\n".join([*TO_WIN, "LOOK"]).encode()
    done = piped(typed, coins, "--bot", "none")
    first, blank, junk, *moves, last = done.stdout.decode().splitlines()
    assert (done.returncode, done.stderr, first, blank) == (0, b"", "Gold: 2", junk)
    assert junk.startswith("Invalid") and all(
        word in junk for word in ("HELLO", "GOLD", "MOVE", "PICKUP", "LOOK", "QUIT")
    )
    assert [move.partition(".")[0] for move in moves] == ["Success"] * 7 and last.startswith("WIN")


@pytest.mark.parametrize("typed", [b"", b"quit\nLOOK\n"])
def test_quitting_and_the_end_of_input_lose(coins, typed):
    done = piped(typed, coins)
    assert (done.returncode, done.stdout[:4], done.stdout.count(b"\n")) == (0, b"LOSE", 1)


def test_a_seed_repeats_a_game_and_invalid_lines_do_not_move_the_bot():
    walk = b"MOVE N\nLOOK\nMOVE E\nLOOK\nMOVE S\nLOOK\nMOVE W\nLOOK\n" * 30
    first, other = (piped(walk, "--seed", seed).stdout for seed in (5, 6))
    muddled = piped(walk.replace(b"LOOK", b"DANCE\nLOOK"), "--seed", 5).stdout.splitlines()
    assert first != other and b"B" in first
    assert [line for line in muddled if not line.startswith(b"Invalid")] == first.splitlines()


def test_it_answers_before_more_is_typed_with_no_gl_and_no_kernel(coins):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    changes = environment(PYTHONPROFILEIMPORTTIME="1")
    changes.pop("PYTHONUNBUFFERED", None)
    with subprocess.Popen(command("doom", coins, "--text"), cwd=ROOT, env=changes, **pipes) as game:
        os.write(game.stdin.fileno(), b"HELLO\n")
        assert read_until(game.stdout.fileno(), b"\n").strip() == b"Gold: 2"
        imported = {line.rpartition("|")[2].strip() for line in game.communicate()[1].decode().splitlines()}
    assert "game.doom.rules" in imported and not imported & {"OpenGL", "glfw", "numba", "sounddevice"}


def read_until(descriptor, ending):
    seen = b""
    while not seen.endswith(ending):
        assert select.select([descriptor], [], [], 30)[0], seen
        seen += os.read(descriptor, 1)
    return seen


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_has_a_prompt_help_and_line_editing(coins):
    keyboard, terminal = os.openpty()
    ends, changes = (
        dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
        environment(TERM="xterm", INPUTRC=os.devnull),
    )

    def answer_to(keys):
        os.write(keyboard, keys)
        return read_until(keyboard, b"\n> ")

    with subprocess.Popen(
        command("doom", coins, "--text", "--bot", "none"), cwd=ROOT, env=changes, **ends
    ) as game:
        try:
            assert b"Dungeon of Doom: Coins" in answer_to(b"")
            assert b"Take the gold" in answer_to(b"help\n")
            assert b"Success" in answer_to(b"ove e\x01m\n")  # Ctrl-A goes to the line's start
            assert b"Success. Gold owned: 1" in answer_to(b"pi\t\n")
            assert b"Fail. Gold owned: 1" in answer_to(b"\x1b[A\n")  # Up
            os.write(keyboard, b"\x04")
            read_until(keyboard, b"LOSE")
            assert game.wait(30) == 0
        finally:
            game.kill()
    os.close(keyboard)
    os.close(terminal)


def test_a_faulty_map_exits_2_with_one_message(coins):
    coins.write_text(COINS.replace("E", "."))
    done = piped(b"HELLO\n", coins)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (
        2,
        b"",
        1,
    ) and b"no exit" in done.stderr


def test_a_million_tiles_play(tmp_path):
    bends = ["#" * 999 + ".", "." + "#" * 999]
    rows = [bends[row // 2 % 2] if row % 2 else "." * 1000 for row in range(999)]
    rows[0], rows[2] = "PG" + rows[0][2:], "B" + rows[2][1:]
    (path := tmp_path / "vast.txt").write_text("\n".join([*rows, "E" * 1000]))
    replies = piped(b"MOVE N\n" * 2500, path).stdout.splitlines()
    assert replies[-1].startswith(b"LOSE: the bot") and len(replies) == 999 + 2 + 999 + 1


def test_a_typed_game_can_be_recorded_and_traced(coins, tmp_path):
    recording, trace = tmp_path / "typed.rec", tmp_path / "trace.jsonl"
    done = piped("\n".join(TO_WIN).encode(), coins, "--bot", "none", "--record", recording, "--trace", trace)
    last = json_lines(trace.read_text())[-1]
    assert last["reply"] == done.stdout.decode().splitlines()[-2:]
    assert (last["x"], last["y"], last["gold"], last["status"]) == (4.5, 3.5, 2, "won")
    coins.unlink()
    assert run_game("replay", recording, "--verify").returncode == 0
