"""Hilly Dungeon in the launcher, and its host in play."""

import functools
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import msgspec

from engine.app.attendant import Showing
from engine.app.game import Game
from engine.sim.tick import TICK, TICKS_PER_SECOND
from engine.ui.menus import Button, Choice, Figure, Figures, Page, Widget
from game.common.clock import clock
from game.crawl.controls import BINDINGS
from game.crawl.launch import SHIPPED, CrawlSetup, crawl_game, crawl_sounds, shipped_path, shipped_setup
from game.crawl.wording import dungeon_title, say
from game.shell import wording as shell
from game.shell.entries.entry import Entry
from game.shell.file_kinds import FileKind
from game.shell.host import Host
from game.shell.pages.files import open_map_button
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.crawl.rules import CrawlSimulation
    from game.shell.launcher import Launcher

RESULTS_AFTER = 6 * TICKS_PER_SECOND  # from the last treasure: time to watch the fireworks


class CrawlEntry(Entry):
    """All three dungeons are open from the start."""

    name, bindings, words = "crawl", BINDINGS, say
    _movement = "free"

    def backdrop(self) -> Game:
        """A stroll through the first dungeon."""
        from game.crawl.dungeon_file import read_dungeon
        from game.crawl.guide import Tour

        return replace(
            crawl_game(shipped_setup(SHIPPED[0])),
            start=lambda: Tour(read_dungeon(shipped_path(SHIPPED[0]))),
            make_sounds=functools.partial(crawl_sounds, effects=False),
        )

    def host(self, game: Game, by_player: bool) -> Host:
        """Nothing is saved, whoever plays."""
        return CrawlHost(self)

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """The first dungeon, a page of all three, and one of the player's own."""
        start = functools.partial(self._start, launcher, SHIPPED[0])
        return [
            Button(say("menu.play"), start, detail=dungeon_title(SHIPPED[0]), first=True),
            Button(say("menu.dungeons"), lambda: launcher.menu.push(lambda: self._dungeons_page(launcher))),
            open_map_button(launcher, FileKind.CRAWL_MAP),
        ]

    def _dungeons_page(self, launcher: "Launcher") -> Page:
        dungeons = [
            Button(
                dungeon_title(name),
                functools.partial(self._start, launcher, name),
                help=say(f"dungeon.{name}.teaser"),
            )
            for name in SHIPPED
        ]
        ways = {way: say(f"movement.{way}") for way in ("free", "step")}
        choose = functools.partial(setattr, self, "_movement")
        movement = Choice(say("menu.movement"), ways, self._movement, choose, help=say("menu.movement_help"))
        return Page(say("menu.dungeons"), [*dungeons, movement])

    def _start(self, launcher: "Launcher", name: str) -> None:
        launcher.start(Programme(crawl_game(shipped_setup(name, self._movement == "step")), CrawlHost(self)))


class CrawlHost(Host):
    """Leaves when the player quits, and offers a way on after the last treasure."""

    _has_told = False  # the results

    def begin(self, showing: Showing) -> None:
        """Learn which dungeon this is."""
        super().begin(showing)
        self._simulation = cast("CrawlSimulation", showing.run.simulation)
        self._setup = msgspec.convert(showing.game.setup, CrawlSetup)

    def update(self, seconds: float) -> None:
        """Follow what the last frame's ticks did."""
        state = self._simulation.state
        self.done |= state.quit
        if state.won_at is None:
            self._has_told = False
        elif state.ticks >= state.won_at + RESULTS_AFTER and not self._has_told:
            self._has_told = True
            self.menu.replace(functools.partial(self._results_page, state.won_at * TICK))
        super().update(seconds)

    def situation(self) -> str:
        """The dungeon, and the treasures found."""
        found, total = len(self._simulation.state.taken), len(self._simulation.dungeon.treasures)
        return say("menu.situation", dungeon=dungeon_title(self._setup.name), found=found, total=total)

    def pause_widgets(self) -> list[Widget]:
        """What the reset key does, for a gamepad."""
        return [Button(say("action.reset"), self._reset, help=say("menu.reset_help"))]

    def _reset(self) -> None:
        self.showing.controls.tap("reset")
        self.menu.close()

    def _results_page(self, seconds: float) -> Page:
        count, name = len(self._simulation.state.taken), self._setup.name
        figures = [
            Figure(say("hud.treasures"), str(count), met=True),
            Figure(say("menu.time"), clock(seconds)),
        ]
        later = SHIPPED[SHIPPED.index(name) + 1 :] if name in SHIPPED else ()
        onward = [
            Button(
                say("menu.next"), functools.partial(self._go_to, following), detail=dungeon_title(following)
            )
            for following in later[:1]
        ]
        ways = [
            Button(say("menu.stay"), self.menu.close),
            Button(say("action.reset"), self._reset, help=say("menu.reset_help")),
            Button(shell.say("main_menu"), lambda: self.session.go_to(None)),
        ]
        return Page(say("hud.won"), [Figures(figures), *onward, *ways], subtitle=dungeon_title(name))

    def _go_to(self, name: str) -> None:
        setup = msgspec.structs.replace(self._setup, rows=shipped_setup(name).rows, name=name)
        self.session.go_to(Programme(crawl_game(setup), CrawlHost(self.entry)))
