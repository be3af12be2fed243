"""Hilly Dungeon in the launcher, and its host in play."""

import functools
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import msgspec

from engine.app.attendant import Showing
from engine.app.game import Game
from engine.sim.snapshot import Snapshot
from engine.sim.tick import TICK, TICKS_PER_SECOND
from engine.ui.menus import Button, Choice, Figure, Figures, Page, Widget
from game.common.clock import clock
from game.crawl.controls import BINDINGS
from game.crawl.launch import SHIPPED, CrawlSetup, crawl_game, crawl_sounds, shipped_path, shipped_setup
from game.crawl.wording import dungeon_title, say
from game.shell.entries.dungeons.entry import DungeonEntry
from game.shell.entries.dungeons.host import DungeonHost, Standing
from game.shell.file_kinds import FileKind
from game.shell.host import Host
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.crawl.rules import CrawlSimulation
    from game.crawl.view.chart import Chart
    from game.crawl.view.view import CrawlView

RESULTS_AFTER = 6 * TICKS_PER_SECOND  # from the last treasure: time to watch the fireworks
FREELY, BY_STEPS = "free", "step"


class CrawlEntry(DungeonEntry):
    """A result is the time to the last treasure."""

    name, bindings, words = "crawl", BINDINGS, say
    dungeons, ways, map_kind = SHIPPED, (FREELY, BY_STEPS), FileKind.CRAWL_MAP

    def backdrop(self) -> Game:
        """A stroll through the first dungeon."""
        from game.crawl.dungeon_file import read_dungeon
        from game.crawl.guide import Tour

        return replace(
            crawl_game(shipped_setup(SHIPPED[0])),
            start=lambda: Tour(read_dungeon(shipped_path(SHIPPED[0]))),
            make_sounds=functools.partial(crawl_sounds, effects=False),
        )

    def dungeon_title(self, dungeon: str) -> str:
        """What it is called."""
        return dungeon_title(dungeon)

    def teaser(self, dungeon: str) -> str:
        """What kind of walk it is."""
        return say(f"dungeon.{dungeon}.teaser")

    def written(self, effort: int) -> str:
        """Minutes and seconds."""
        return clock(effort * TICK)

    def way_choice(self) -> Widget:
        """How to move."""
        ways = {way: say(f"movement.{way}") for way in self.ways}
        return Choice(
            say("menu.movement"), ways, self.way, self.logbook.choose, help=say("menu.movement_help")
        )

    def new_game(self, dungeon: str, way: str) -> Game:
        """With the shipped crate and treasure."""
        return crawl_game(shipped_setup(dungeon, way == BY_STEPS))

    def host_in(self, slot: str | None) -> Host:
        """It keeps the map too."""
        return CrawlHost(self, slot)


class CrawlHost(DungeonHost):
    """Leaves when the player quits, and offers a way on after the last treasure."""

    _has_told = False  # the results
    _chart: "Chart | None" = None

    def begin(self, showing: Showing) -> None:
        """Learn which dungeon this is, and fill in the map: from the last preset's view, or from the save."""
        self._simulation = cast("CrawlSimulation", showing.run.simulation)
        self._setup = setup = msgspec.convert(showing.game.setup, CrawlSetup)
        self.dungeon, self.way = setup.name, BY_STEPS if setup.step else FREELY
        earlier, self._chart = self._chart, cast("CrawlView", showing.view).chart
        if earlier:
            self._chart.recall(earlier.packed())
        elif self._simulation.state.taken and (
            saved := self.entry.logbook.pages.unfinished.get(self.slot or "")
        ):
            self._chart.recall(saved.snapshot.get("seen", b""))
        super().begin(showing)

    def standing(self) -> Standing:
        """A walk is over with its last treasure."""
        state = self._simulation.state
        wanted = len(self._simulation.dungeon.treasures)
        return Standing(len(state.taken), wanted, state.won_at is not None, state.won_at)

    def snapshot(self) -> Snapshot:
        """With the map, and without the key that left."""
        assert self._chart
        state = msgspec.structs.replace(self._simulation.state, quit=False)
        return {"state": msgspec.json.encode(state), "seen": self._chart.packed()}

    def update(self, seconds: float) -> None:
        """Follow what the last frame's ticks did."""
        super().update(seconds)
        state = self._simulation.state
        self.done |= state.quit
        if state.won_at is None:
            self._has_told = False
        elif state.ticks >= state.won_at + RESULTS_AFTER and not self._has_told:
            self._has_told = True
            self.menu.replace(functools.partial(self._results_page, state.won_at * TICK))

    def situation(self) -> str:
        """The dungeon, and the treasures found."""
        found, total, *_ = self.standing()
        return say("menu.situation", dungeon=dungeon_title(self.dungeon), found=found, total=total)

    def following(self, dungeon: str) -> Programme:
        """With the player's own models, if they gave any."""
        if not (self._setup.crate or self._setup.treasure):
            return super().following(dungeon)
        setup = msgspec.structs.replace(self._setup, rows=shipped_setup(dungeon).rows, name=dungeon)
        return Programme(crawl_game(setup), CrawlHost(self.entry, self.slot))

    def again_button(self) -> Widget:
        """What the reset key does, for a gamepad."""
        reset = functools.partial(self.showing.controls.tap, "reset")
        return Button(say("action.reset"), reset, help=say("menu.reset_help"), closes=True)

    def _results_page(self, seconds: float) -> Page:
        figures = [
            Figure(say("hud.treasures"), str(self.standing().gathered), met=True),
            self.effort_figure(say("menu.time"), clock(seconds)),
        ]
        ways = self.ways_on(Button(say("menu.stay"), self.menu.close))
        return Page(say("hud.won"), [Figures(figures), *ways], subtitle=dungeon_title(self.dungeon))
