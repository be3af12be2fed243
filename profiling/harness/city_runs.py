"""What the city's scenes do. Only they import it, so that the city's rules are in no other scene's memory."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
import psutil

from engine.sectors.shelf import Shelf
from engine.sim.tick import TICKS_PER_SECOND, Command
from game.city.choices import USUAL_SIZE
from game.city.client import CityClient
from game.city.launch import CitySetup, atlas_of, city_game
from game.city.plan.sector import SIDE, Point
from game.city.rules.player import RUN_SPEED
from game.city.rules.things.kinds import NAMES, RESTING
from game.city.rules.things.system import Things
from game.city.simulation import CitySimulation
from game.city.walker import Streets, Walker
from harness import results
from harness.play import Performance, Staging, play
from harness.scene import Bench, NotMeasurableError

DETOURS = 1.5  # how much longer than a straight line a way through the lanes is
CROSSING = round(USUAL_SIZE * SIDE * DETOURS / RUN_SPEED * TICKS_PER_SECOND)  # ticks
SMASH = 20.0  # metres a second
CLOSE = 0.05  # metres


class Runner(Walker):
    """It crosses as many sectors as the usual city has, from west to east and back, and notes each second."""

    def __init__(self, simulation: CitySimulation) -> None:
        """It has reached the western end by the time that it is made."""
        super().__init__(simulation.client, *_market_row(simulation.client), runs=True)
        self._city: CityClient = simulation.client
        self._process, self._ticks = psutil.Process(), 0
        self.people: list[int] = []
        self.resident: list[int] = []
        self.columns: set[int] = set()  # of sectors
        _run_to_next_stop(simulation, self)
        self.people, self.resident, self.columns = [], [], set()

    def command(self) -> Command:
        """A walker's."""
        self._ticks += 1
        if self._ticks % TICKS_PER_SECOND == 0:
            self.people.append(int(np.count_nonzero(self._city.people["id"])))
            self.resident.append(self._process.memory_info().rss)
            self.columns.add(int(self._city.player["x"] // SIDE))
        return super().command()


def cross(
    bench: Bench, size: int, crossings: float, staging: Staging, point: results.Point | None = None
) -> tuple[Performance, Runner]:
    """Paced, sectors come when they are ready, as in play. Flat out the bot would outrun them, so ticks wait."""
    game = city_game(CitySetup(bench.seed, size), patient=not staging.paced)
    played = play(bench, game, Runner, bench.shortened(round(crossings * CROSSING)), 240, staging, point)
    runner = played.run.source
    assert isinstance(runner, Runner)
    bench.record("people", fmean(runner.people), "")
    bench.record("sectors crossed", len(runner.columns), "")
    return played, runner


class Mischief:
    """A window of the market is broken, and a jar from a sector beside it is stood where the player began."""

    def __init__(self, simulation: CitySimulation) -> None:
        world, (x, y, z) = simulation.world, simulation.world.plan.start
        things = next(system for system in world.systems if isinstance(system, Things))
        rows, market = world.things.used, world.terrain.slots[world.plan.start_key]
        pane = np.flatnonzero((rows["kind"] == NAMES.index("pane")) & (rows["slot"] == market))[0]
        is_jar = (rows["kind"] == NAMES.index("jar")) & (rows["state"] == RESTING)
        jar = np.flatnonzero(is_jar & (world.hops[market, rows["slot"]] == 1))[0]
        self._window, self._shelf = (rows[row][["x", "z"]].tolist() for row in (pane, jar))
        self._street = x + 1, z
        things.blows.strike(int(pane), SMASH)
        things.stock.set_down(int(jar), (x + 1, y + 0.21, z))

    def undone(self, client: CityClient) -> int:
        """How many of four facts a client in the market does not see: each thing is as it is, and not as it was."""
        facts = (
            ("broken_pane", self._window, 1),
            ("pane", self._window, 0),
            ("jar", self._street, 1),
            ("jar", self._shelf, 0),
        )
        return sum(_count(client, kind, place) != count for kind, place, count in facts)


def undone_by_leaving(seed: int, save: Path) -> tuple[int, int]:
    """What is undone of some `Mischief` after running out of range and back, and then after a restart."""
    simulation = CitySimulation(atlas_of(CitySetup(seed)), Shelf(save))
    mischief, plan = Mischief(simulation), simulation.client.plan
    streets, ends = _market_row(simulation.client)
    far_end = max(ends, key=lambda end: abs(end[0] - plan.start[0]))
    walker = Walker(simulation.client, streets, [far_end, plan.start[::2]], runs=True)
    _run_to_next_stop(simulation, walker)
    if plan.start_key in simulation.world.terrain.slots:
        raise NotMeasurableError("The market was never unloaded")
    _run_to_next_stop(simulation, walker)
    simulation.close()
    restarted = CitySimulation(atlas_of(CitySetup(seed)), Shelf(save))
    restarted.close()
    return mischief.undone(simulation.client), mischief.undone(restarted.client)


def _count(client: CityClient, kind: str, place: Sequence[float]) -> int:
    things = client.things[client.things["kind"] == NAMES.index(kind)]
    return int(np.count_nonzero(np.hypot(things["x"] - place[0], things["z"] - place[1]) < CLOSE))


def _market_row(client: CityClient) -> tuple[Streets, list[Point]]:
    """The streets along it, and its western and eastern ends."""
    plan = client.plan
    (column, row), z = plan.start_key, plan.start[2]
    west = min(max(column - USUAL_SIZE // 2 + 1, 0), plan.size - USUAL_SIZE)
    keys = itertools.product(range(west, west + USUAL_SIZE), range(row - 1, row + 2))
    return Streets([plan.sector(key) for key in keys]), [(west * SIDE, z), ((west + USUAL_SIZE) * SIDE, z)]


def _run_to_next_stop(simulation: CitySimulation, walker: Walker) -> None:
    """Unseen, and flat out."""
    was_patient, simulation.inbox.patient, reached = simulation.inbox.patient, True, walker.stops_reached
    for _ in range(3 * CROSSING):
        simulation.step(walker.command())
        if walker.stops_reached > reached:
            simulation.inbox.patient = was_patient
            return
    raise NotMeasurableError("The bot found no way through")
