"""What only shows over time: an hour of random input in each game, and a hundred switches between them."""

import itertools
import os
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from engine.input.events import DeviceEvent
from engine.sim.tick import TICKS_PER_SECOND, Command, Simulation
from engine.ui.menus import Button
from harness.holdings import count_gl_objects, growth, resident_megabytes
from harness.monkey import PLAYGROUNDS, Monkey, Playground
from harness.play import Staging, play
from harness.scene import Bench, Budget, Scene
from harness.screens import HiddenScreen, open_screen
from scenes.endurance import ALLOCATOR_SLACK, MINUTE

if TYPE_CHECKING:
    from game.shell.session import Session

GLIMPSES = Staging((64, 48), "low", ticks_a_frame=30)  # really drawn: the driver that draws nothing leaks
SWITCHES, FRAMES_A_VISIT = 100, 20
ROUND = ("crawl", "doom", "city", "play chomp", "house")  # rows of the launcher's drop-down


def _no_leaks(span: str) -> tuple[Budget, ...]:
    return (
        Budget(f"No growth in memory over {span}", "memory growth", ALLOCATOR_SLACK, "MB"),
        Budget(f"No growth in GL objects over {span}", "growth in GL objects", 0, ""),
    )


class _Ledger:
    """What the process held at each of several like moments."""

    def __init__(self) -> None:
        self._memory: list[float] = []
        self._objects: list[int] = []

    def note(self) -> None:
        self._memory.append(resident_megabytes())
        self._objects.append(count_gl_objects())

    def close(self, bench: Bench) -> None:
        bench.record("memory", max(self._memory), "MB", "lower")
        bench.record("memory growth", growth(self._memory), "MB")
        bench.record("growth in GL objects", growth(self._objects), "")


class _Inspector(Monkey):
    """The monkey, which looks for bodies in walls each second, and for leaks each minute."""

    def __init__(self, playground: Playground, seed: int, simulation: Simulation) -> None:
        super().__init__(simulation, playground.game.bindings, seed)
        self._count_in_walls = playground.count_in_walls
        self.ledger, self.in_walls = _Ledger(), 0

    def command(self) -> Command:
        if self.ticks % TICKS_PER_SECOND == 0:
            self.in_walls += self._count_in_walls(self._simulation)
        if self.ticks % MINUTE == 0:
            self.ledger.note()
        return super().command()


def _random_hour(name: str, bench: Bench) -> None:
    playground = PLAYGROUNDS[name](bench.seed)
    make_inspector = partial(_Inspector, playground, bench.seed)
    ticks, warm_up = bench.shortened(MINUTE), bench.shortened(59 * MINUTE)
    played = play(bench, playground.game, make_inspector, ticks, warm_up, GLIMPSES)
    inspector = played.run.source
    assert isinstance(inspector, _Inspector)
    bench.record("bodies in walls", inspector.in_walls, "", "lower")
    inspector.ledger.close(bench)


class _Tourist(HiddenScreen):
    """Chooses each game of `ROUND` in the launcher, presses its first button, stays a moment and leaves."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size)
        self.ledger, self.games_entered = _Ledger(), 0
        self._frames: Iterator[bool] = iter(())
        self._is_loading = True

    def tour(self, session: "Session", switches: int) -> None:
        """Returns when the last game has been left."""
        self._frames = self._steps(session, switches)
        session.run(None)

    def set_title(self, title: str) -> None:
        self._is_loading = True

    def capture_mouse(self, captured: bool) -> None:
        self._is_loading = False

    def poll(self) -> list[DeviceEvent]:
        self.closing = not (self._is_loading or next(self._frames, False))
        return []

    def _steps(self, session: "Session", switches: int) -> Iterator[bool]:
        launcher, stay = session.launcher, [True] * FRAMES_A_VISIT
        for key in itertools.islice(itertools.cycle(ROUND), switches):
            launcher.choose(key)
            yield from stay
            widgets = launcher.entry.widgets(launcher)
            next(each.action for each in widgets if isinstance(each, Button) and each.action)()
            yield from stay
            self.games_entered += session.attendant is not launcher and launcher.entry.key == key
            session.go_to(None)
            yield from stay
            if key == ROUND[-1]:
                self.ledger.note()


def _switches(bench: Bench) -> None:
    os.environ["AFTERIMAGE_HOME"] = str(bench.folder)
    with open_screen(GLIMPSES.size):
        from engine.app.theatre import Theatre  # it imports OpenGL
        from game.shell.session import Session

        tourist = _Tourist(GLIMPSES.size)
        with Theatre(tourist) as theatre:
            tourist.tour(Session(theatre, {"quality": "low"}), bench.shortened(SWITCHES))
    bench.record("games entered", tourist.games_entered, "")
    tourist.ledger.close(bench)


SCENES = [
    *(
        Scene(
            f"soak-{name}",
            "An hour of random keys, sticks and mouse, flat out, with a tiny frame drawn every 30 ticks",
            partial(_random_hour, name),
            (
                Budget(f"Bodies in walls in an hour of {name}", "bodies in walls", 0, ""),
                *_no_leaks(f"an hour of {name}"),
            ),
            once=True,
            opt_in=True,
        )
        for name in PLAYGROUNDS
    ),
    Scene(
        "soak-switches",
        "A hundred times from the launcher into one of the five games, and back",
        _switches,
        _no_leaks("a hundred switches"),
        once=True,
        opt_in=True,
    ),
]
