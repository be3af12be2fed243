"""`serve` and `city --join`, as processes and from the launcher."""

import contextlib
import json
import math
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.core.folders import saves_folder
from engine.input.events import ERASE, Typed
from engine.net.codes import read_code
from engine.net.company import SAID, Line
from engine.net.credentials import stored_credentials
from engine.net.messages import Said
from engine.sectors.shelf import Shelf
from engine.ui.direction import plain
from game.city.together import lodge
from game.city.together.identity import Card, card_store, server_key_path
from game.shell.cli import main
from tests.shell.visiting import visit

LONGEST_START = 360  # seconds, in which every kernel of the city may have to compile


@contextlib.contextmanager
def serving(log):
    """What it imports is in its log too."""
    words = "-X importtime -m game serve --listen 127.0.0.1:0 --seed 7 --sectors 4"
    with (
        ThreadPoolExecutor(1) as reader,
        log.open("w") as file,
        subprocess.Popen([sys.executable, *words.split()], stdout=-1, stderr=file, text=True) as server,
    ):
        try:
            yield server, reader.submit(server.stdout.readline).result(LONGEST_START).split()[-1]
        finally:
            server.kill()


def test_a_script_plays_on_the_servers_city_which_is_saved_on_sigterm_and_keeps_its_code(tmp_path, capsys):
    script, trace = tmp_path / "walk.txt", tmp_path / "trace.jsonl"
    recording, replayed = str(tmp_path / "run.rec"), tmp_path / "replayed.jsonl"
    script.write_text("0 down w\n60 up w\n")
    join = ["city", "--headless", "--ticks", "110", "--input", str(script), "--trace", str(trace), "--join"]
    with serving(log := tmp_path / "log") as (server, code):
        assert main([*join, f"'{code.lower()}'\r\n", "--name", "Zoë\x1b[2J", "--record", recording]) == 0
        assert main([*join, str(read_code(code)._replace(secret=bytes(10)))]) == 2
        assert "refused the join code" in capsys.readouterr().err
        server.send_signal(signal.SIGTERM)
        assert server.wait(60) == 0 and "Joined: Zoë[2J\n" in (told := log.read_text())
    assert "aioquic" in told and " nats" not in told
    assert main(["replay", recording, "--verify", "--trace", str(replayed)]) == 0
    heights = re.compile('"y":[^,]*')  # which depend on how soon a sector was built
    assert heights.sub("", replayed.read_text()) == heights.sub("", trace.read_text())
    header, *ticks = map(json.loads, trace.read_text().splitlines())
    first, last = ((tick["player"]["x"], tick["player"]["z"]) for tick in (ticks[0], ticks[-1]))
    assert (header["seed"], header["size"], len(ticks)) == (7, 4, 111) and 0.8 < math.dist(first, last) < 2
    with contextlib.closing(Shelf(saves_folder() / "city-7-4.sqlite")) as shelf:
        assert shelf.read("city")
    assert str(stored_credentials(server_key_path()).code(read_code(code).address)) == code


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["city", "--join", "ABC123"], "mistyped"),
        (["city", "--join", "ABC123", "--hour", "0"], "keeps the time"),
        (["city", "--name", "ann"], "--join"),
        (["serve", "--listen", "127.0.0.1:99999"], "not an address"),
        (["serve", "--listen", "24000"], "not an address"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(words, message, capsys):
    assert main(words) == 2 and message in capsys.readouterr().err


def until(visitor, holds):
    """Nothing is drawn meanwhile, which leaves the processor to the server."""
    deadline, visitor.screen.minimised = time.monotonic() + LONGEST_START, True
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.015)  # frames here are not paced, and a server takes a hurried client for a flood
        yield []
    visitor.screen.minimised = False


def in_touch(visitor):
    """A link may have lapsed during a slow load, which shows only after a few frames."""
    yield from [[]] * 3
    connection = visitor.simulation.client.connection
    yield from until(visitor, lambda: connection.unheard == 0 and not connection.link.closed)


def test_the_launcher_hosts_copies_the_code_chats_and_joins_by_gamepad(monkeypatch):
    monkeypatch.setattr(lodge, "SERVE", (*lodge.SERVE, "--sectors", "4"))
    monkeypatch.setattr(
        "game.shell.entries.together.lobby.Lodge", lambda _, hour: lodge.Lodge("127.0.0.1:0", hour)
    )

    def scenario(visitor):
        session, screen = visitor.session, visitor.screen
        lobby = session.entries["city"].lobby
        stack.callback(lobby.stop_hosting)
        yield from visitor.choose("Play with friends")
        yield [Typed("Wasd"), Typed("x"), Typed(ERASE)]
        yield from visitor.tap("s", "space")
        assert screen.takes_text and visitor.menu.field.value == "Wasd"
        yield from visitor.choose("Paste the code")
        assert visitor.title == "Not connected"
        yield from visitor.choose("Close", "Start hosting")
        yield from until(visitor, lambda: visitor.attendant is not session.launcher)
        yield from visitor.choose("Copy the code")
        client = visitor.simulation.client
        tick = client.tick
        yield from until(visitor, lambda: client.tick > tick + 20)  # the city goes on behind the menu
        yield from visitor.tap("escape", "escape", "enter")
        yield [Typed("shalom\n")]
        yield from in_touch(visitor)
        yield from visitor.tap("enter")
        yield from until(visitor, lambda: Line(SAID, "Wasd", "shalom") in client.connection.hearsay.lines)

        code, own_id = visitor.simulation.code, client.player["id"]
        assert read_code(screen.copied) == code
        yield from visitor.tap("escape")
        client.connection.hearsay.take(Said("Bo", "anybody there?"))
        yield from [[]] * 2
        assert plain(visitor.menu._toasts.showing[-1].text) == "Bo: anybody there?"
        yield from visitor.choose("Main menu")
        yield from until(visitor, lambda: visitor.attendant is session.launcher)
        assert lobby.is_hosting and visitor.seen("Stop hosting")
        visitor.device = "gamepad"
        visitor.menu.push(lambda: lobby.page(None))
        yield from visitor.choose("Paste the code")
        yield from until(visitor, lambda: visitor.attendant is not session.launcher)
        assert visitor.simulation.client.player["id"] == own_id and card_store().load() == Card(
            "Wasd", str(code)
        )
        yield from in_touch(visitor)
        lobby.stop_hosting()
        yield from until(visitor, lambda: visitor.attendant is session.launcher)
        assert visitor.title == "Not connected" and not lobby.is_hosting

    def on_the_citys_page(session):
        session.launcher.entry = session.entries["city"]
        session.launcher.entry.backdrop = session.entries["doom"].backdrop  # which loads far sooner

    with contextlib.ExitStack() as stack:
        visit(scenario, first=on_the_citys_page, quality="low")
