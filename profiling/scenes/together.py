"""A city server under load: light bots in another process, each on its own QUIC connection over loopback."""

import itertools
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from statistics import fmean

import numpy as np

from engine.net.credentials import SEED_BYTES, Credentials
from engine.sectors.shelf import Shelf
from engine.sim.tick import TICK, TICKS_PER_SECOND
from game.city.launch import CitySetup
from game.city.together import hosting
from harness.formulas import percentile
from harness.results import Point
from harness.scene import Bench, Budget, NotMeasurableError, Scene

PLAYERS, SMALL, VAST = 64, 8, 32
MORE = 32, 64, 96, 128, 160, 192, 256, 320
HEADERS = 28  # bytes of UDP and IPv4, on each packet
SETTLING, MEASURED, LONGEST_WAIT = (seconds * TICKS_PER_SECOND for seconds in (6, 20, 120))
HOLDS_BELOW = 0.9  # of a tick's time, on average
TRAFFIC = "traffic of the busiest client, both ways"


def _run(city: hosting.CityServer, until: Callable[[], bool]) -> list[float]:
    """At the server's own pace. Returns the CPU time of each tick, with that of its background threads."""
    stop, marks = threading.Event(), [time.process_time()]

    def tick() -> None:
        city.tick()
        marks.append(time.process_time())
        if until() or len(marks) > LONGEST_WAIT:
            stop.set()

    hosting.run(tick, stop)
    if len(marks) > LONGEST_WAIT:
        raise NotMeasurableError("The bots did not all get in, or did not all stay")
    return np.diff(marks).tolist()


def _run_for(city: hosting.CityServer, ticks: int) -> list[float]:
    count = itertools.count(1)
    return _run(city, lambda: next(count) >= ticks)


@contextmanager
def _loaded(bench: Bench, size: int, count: int) -> Iterator[hosting.CityServer]:
    """A server with that many bots in it, at noon."""
    credentials, setup = Credentials(os.urandom(SEED_BYTES)), CitySetup(bench.seed, size, 12.0)
    shelf = Shelf(bench.folder / f"{count}.sqlite")
    with closing(hosting.CityServer(setup, shelf, credentials, ("127.0.0.1", 0), count)) as city:
        code = str(credentials.code(city.listener.address))
        with subprocess.Popen(
            [sys.executable, "-m", "game", "city", "--join", code, "--bots", str(count)]
        ) as bots:
            try:
                _run(city, lambda: len(city.realm.world.players) == count)
                yield city
            finally:
                bots.kill()


def _spread(city: hosting.CityServer) -> None:
    """One to each of the 64 sectors round the market, at a portal."""
    world, (column, row) = city.realm.world, city.atlas.plan.start_key
    west, north = (min(max(at - SMALL // 2, 0), city.atlas.plan.size - SMALL) for at in (column, row))
    keys = list(itertools.product(range(west, west + SMALL), range(north, north + SMALL)))
    world.streamer.settle(keys)
    for player, key in zip(world.players.values(), itertools.cycle(keys)):
        sector, person = world.sectors[world.terrain.slots[key]], world.people.rows[player]
        portal = sector.portals[0]
        person["x"], person["z"] = np.mean([portal.start, portal.end], axis=0) + np.subtract(key, portal.to)
        person["slot"] = world.terrain.slots[key]


def _measure(size: int, is_spread: bool, bench: Bench) -> None:
    with _loaded(bench, size, PLAYERS) as city:
        if is_spread:
            _spread(city)
        _run_for(city, SETTLING)
        links, began = list(city.listener.links.values()), time.monotonic()

        def totals() -> np.ndarray:
            return np.array(
                [
                    (
                        each.bytes_sent + HEADERS * each.packets_sent,
                        each.bytes_received + HEADERS * each.packets_received,
                    )
                    for each in links
                ]
            )

        before, costs = totals(), _run_for(city, bench.shortened(MEASURED))
        seconds, world = time.monotonic() - began, city.realm.world
        if len(links) != PLAYERS or any(link.closed for link in links):
            raise NotMeasurableError("Some bots lost their connections: the machine is too busy")
        rates = (totals() - before) / max(seconds, len(costs) * TICK) / 1000
        bench.record("ticks a second", len(costs) / seconds, "", "higher")
        bench.record("CPU time a tick", fmean(costs) * 1e3, "ms", "lower")
        bench.record("CPU time a tick, 99th percentile", percentile(costs, 99) * 1e3, "ms", "lower")
        bench.record("traffic down", rates[:, 0].mean(), "kB/s", "lower")
        bench.record("traffic up", rates[:, 1].mean(), "kB/s", "lower")
        bench.record(TRAFFIC, rates.sum(axis=1).max(), "kB/s", "lower")
        bench.record("sectors loaded", len(world.sectors), "")
        bench.record("people", int(np.count_nonzero(world.people.used["id"])), "")
        players = world.people.rows[list(world.players.values())]
        bench.record("players walking", int((np.hypot(players["vx"], players["vz"]) > 0.5).sum()), "")


def _most(bench: Bench) -> None:
    """By CPU time, since past a hundred or so the bots need a core or more of their own."""
    held = 0
    for count in MORE:
        with _loaded(bench, SMALL, count) as city:
            _spread(city)
            _run_for(city, SETTLING)
            cost = fmean(_run_for(city, bench.shortened(MEASURED // 2)))
        bench.record(
            f"CPU time a tick, {count} bots",
            cost * 1e3,
            "ms",
            "lower",
            Point("A server's tick", count, "bots"),
        )
        if cost > HOLDS_BELOW * TICK:
            break
        held = count
    bench.record("most players", held, "", "higher")


def _scene(name: str, where: str, size: int, is_spread: bool) -> Scene:
    budgets = (
        Budget(f"{PLAYERS} clients {where}: ticks a second", "ticks a second", 59.9, "", at_least=True),
        Budget(f"{PLAYERS} clients {where}: traffic of each", TRAFFIC, 20, "kB/s"),
    )
    about = f"A server with {PLAYERS} bots {where}"
    return Scene(f"serve-{name}", about, partial(_measure, size, is_spread), budgets, once=True, opt_in=True)


SCENES = [
    _scene("gathered", "in the market", SMALL, False),
    _scene("spread", "all over the city", SMALL, True),
    _scene("vast", f"in the market of a city of {VAST}x{VAST} sectors", VAST, False),
    Scene(
        "serve-most", "Ever more bots, until a server's tick takes too long", _most, once=True, opt_in=True
    ),
]
