"""A nats-server and several `serve --nats` as processes, all on 127.0.0.1 and on ports that the system chose."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from engine.net.cluster.nats_bus import NatsBus
from engine.net.cluster.tenure import Record, key_of, record_in
from engine.net.codes import JoinCode, read_code
from engine.net.credentials import Credentials
from engine.net.sockets import Listener
from engine.sim.tick import TICK
from game.city.launch import CitySetup
from game.city.together.charter import plan_from
from game.city.together.cluster.blocks import BLOCKS
from game.city.together.cluster.founding import BUCKET, found
from game.city.together.cluster.serving import ClusterServer
from game.city.together.hosting import rehearsed_atlas
from harness.shuttles import Shuttle, census, crossings, people_the_city

ROOT = Path(__file__).resolve().parents[2]
LONGEST_WAIT = 120.0  # seconds
LOOK_EVERY = 6  # ticks between reads of the store


def nats_program() -> str | None:
    """Debian puts it where only root looks."""
    return shutil.which("nats-server", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")


def wait_until(what: str, is_so: Callable[[], object], seconds: float = LONGEST_WAIT) -> None:
    """Ask sixty times a second. Raises `TimeoutError`."""
    due = time.monotonic()
    end = due + seconds
    while not is_so():
        if (now := time.monotonic()) > end:
            raise TimeoutError(f"Waited in vain until {what}")
        due = max(due + TICK, now)
        time.sleep(due - now)


class Processes(contextlib.ExitStack):
    """All that it starts is killed when it closes."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._logs: dict[subprocess.Popen[bytes], Path] = {}

    def start(self, *command: str) -> subprocess.Popen[bytes]:
        """With a home of its own, as if on another computer."""
        home = self.folder / f"process-{len(self._logs)}"
        home.mkdir()
        with (home / "log").open("wb") as log:
            variables = os.environ | {"AFTERIMAGE_HOME": str(home)}
            process = subprocess.Popen(command, cwd=ROOT, env=variables, stdout=log, stderr=log)
        self.enter_context(process)
        self.callback(process.kill)
        self._logs[process] = home / "log"
        return process

    def log_of(self, process: subprocess.Popen[bytes]) -> str:
        """All that it has printed."""
        return self._logs[process].read_text(errors="replace")

    def start_nats(self, *options: str, port: int = -1) -> tuple[subprocess.Popen[bytes], str]:
        """Returns its URL too."""
        folders = "--ports_file_dir", str(self.folder), "--store_dir", str(self.folder / "store")
        process = self.start(str(nats_program()), "-a", "127.0.0.1", "-p", str(port), *folders, *options)
        ports = self.folder / f"nats-server_{process.pid}.ports"
        wait_until("NATS listens", lambda: ports.exists() and ports.read_text().endswith("}"))
        return process, json.loads(ports.read_text())["nats"][0]


class Cluster(Processes):
    """A new city, with shuttles at its borders, who run whenever it is waited on."""

    def open(self, setup: CitySetup, servers: int, shuttles: int) -> None:
        """Start all, and wait until the blocks are shared out."""
        self.nats, self.url = self.start_nats("-js")
        self.bus = self.enter_context(contextlib.closing(NatsBus(self.url, BUCKET)))
        self._founding = found(self.bus, setup, Credentials(os.urandom(32)))
        self._atlas = rehearsed_atlas(plan_from(self._founding.charter), shuttles)
        starts = crossings(self._atlas.plan)[:shuttles]
        self.ids = people_the_city(self.bus, self._atlas, starts)
        self.shuttles: list[Shuttle] = []
        self.records, self._ticks = [Record()] * BLOCKS, 0
        options = "--listen", "127.0.0.1:0", "--seed", str(setup.seed), "--sectors", str(setup.size)
        command = sys.executable, "-m", "game", "serve", "--nats", self.url, *options
        self.servers = [self.start(*command) for _ in range(servers)]
        self.run_until("a server is up", lambda: any(map(self._code_of, self.servers)))
        code = next(filter(None, map(self._code_of, self.servers)))
        self.shuttles = [Shuttle(code, self._atlas.plan, *each) for each in enumerate(starts)]
        for shuttle in self.shuttles:
            self.callback(shuttle.tether.close)
        self.run_until("all run a block", lambda: len(set(self.owners) - {""}) == servers)

    @property
    def owners(self) -> list[str]:
        """Of the blocks, as the store lately had them."""
        return [record.owner for record in self.records]

    @property
    def crossed(self) -> int:
        """By all shuttles, as they have seen it."""
        return sum(shuttle.crossed for shuttle in self.shuttles)

    def run_until(self, what: str, is_so: Callable[[], object], seconds: float = LONGEST_WAIT) -> None:
        """Raises `TimeoutError`, or `RuntimeError` if a server fails."""

        def is_so_after_a_step() -> object:
            self._step()
            return is_so()

        wait_until(what, is_so_after_a_step, seconds)

    def run_until_all_cross(self) -> None:
        """Each at least twice more, so that one crossing at least began after now."""
        before = [(shuttle, shuttle.crossed) for shuttle in self.shuttles]
        self.run_until("all shuttles cross", lambda: all(each.crossed >= was + 2 for each, was in before))

    def run_until_all_are_shown(self) -> None:
        """Until each has had a snapshot since now."""
        ticks = self._ticks
        self.run_until(
            "all are shown",
            lambda: all(each.connection.unheard < self._ticks - ticks for each in self.shuttles),
        )

    def stop_and_count(self) -> Counter[int]:
        """Stop the servers, open what they saved, and count the shuttles' ids and their stones' in it."""
        for server in self.servers:
            server.terminate()
        for server in self.servers:
            server.wait(LONGEST_WAIT)
        listener = Listener(Credentials(self._founding.key), ("127.0.0.1", 0))
        self.bus.take()
        city = ClusterServer(self.bus, self._founding, self._atlas, listener, listener.address)
        self.callback(listener.close)

        def is_at_rest() -> bool:
            city.tick()
            tenures = city.member.tenures.values()
            is_awake = sum(tenure.occupant.is_awake for tenure in tenures) == BLOCKS
            return is_awake and not any(any(tenure.post.ledger.outbox.values()) for tenure in tenures)

        wait_until("all hand-offs are done", is_at_rest)
        counts = census(city.realm.districts.values())
        return Counter({each: counts[each] for each in self.ids})

    def _code_of(self, server: subprocess.Popen[bytes]) -> JoinCode | None:
        line, ended, _ = self.log_of(server).partition("Join code: ")[2].partition("\n")
        return read_code(line) if ended else None

    def _step(self) -> None:
        for server in self.servers:
            if (server.poll() or 0) > 0:
                raise RuntimeError(f"A server failed:\n{self.log_of(server)}")
        for shuttle in self.shuttles:
            shuttle.step()
        self._ticks += 1
        if self._ticks % LOOK_EVERY == 0 and self.nats.poll() is None:
            reads = [self.bus.read(key_of(block)) for block in range(BLOCKS)]
            if not any(read.exception() for read in reads):
                self.records = [record_in(read.result()) for read in reads]
