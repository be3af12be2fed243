"""Attends Zombie House in play: saves it, and shows the results of each level over its playback."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

import msgspec

from engine.app.attendant import Showing
from engine.scene.scene import Viewport
from engine.ui.menus import Button, Page, Widget
from game.house import wording as house
from game.house.campaign import LAST_LEVEL
from game.house.launch import HouseSetup
from game.house.rules import HouseSimulation
from game.house.rules.result import Result
from game.shell import wording as shell
from game.shell.entries.house.pages import ending_page, results_page
from game.shell.entries.house.saves import Slot
from game.shell.entries.house.wording import level_title, say, situation
from game.shell.host import Host
from game.shell.pages.credits import credits_page
from game.shell.pages.dialogs import question_page
from game.shell.pages.recordings import keep_button

if TYPE_CHECKING:
    from game.shell.entries.house.entry import HouseEntry


class HouseHost(Host):
    """It saves when a life begins or ends, a level is won, the game is paused, and the player leaves."""

    def __init__(self, entry: "HouseEntry", slot: Slot | None) -> None:
        """With no `slot`, nothing is saved."""
        super().__init__(entry)
        self._saves, self._slot = entry.saves, slot
        self._chapter: tuple[int, int, bool, bool] | None = (
            None  # level, life, and whether it is won, or lost
        )
        self._shown: Result | None = None  # on the results page
        self._is_left = False  # that page, by one of its buttons

    @property
    def plays_on(self) -> bool:
        """The playback runs behind the results."""
        return self._shown is not None

    def begin(self, showing: Showing) -> None:
        """A game that is taken up again in mid-level waits for the player."""
        super().begin(showing)
        self._simulation = simulation = cast(HouseSimulation, showing.run.simulation)
        self._setup = msgspec.convert(showing.game.setup, HouseSetup)
        if self._chapter is None and simulation.level_ticks and not simulation.won:
            self.pause()

    def update(self, seconds: float) -> None:
        """Follow what the last frame's ticks did."""
        simulation = self._simulation
        has_fallen = simulation.ending > 0 and not simulation.won
        if (chapter := (simulation.level, simulation.life, simulation.won, has_fallen)) != self._chapter:
            is_first, self._chapter = self._chapter is None, chapter
            if simulation.result and self._slot and not (self._setup.overrides or self._setup.map_rows):
                self._saves.note(simulation.result)
            if not is_first:
                self._save()
        if self._shown and not simulation.won:
            self._shown = None
            if not self._is_left:  # or else a menu that is open is a pause that the player has just asked for
                self.menu.close()
        elif simulation.playing_back and (result := simulation.result) and not self._shown:
            self._shown, self._is_left = result, False
            self.menu.replace(lambda: self._results_page(result))
        super().update(seconds)

    def viewport(self, viewport: Viewport) -> Viewport:
        """The playback's timeline and tags keep clear of the results, but would show through any other page."""
        is_covered = self.menu.is_open and not self.menu.page.layout.is_column
        return replace(viewport, hud=False) if is_covered else super().viewport(viewport)

    def end(self) -> None:
        """Keep the game for another day."""
        self._save()

    def pause(self) -> None:
        """Save too, since a pause often ends with the computer being turned off."""
        super().pause()
        self._save()

    def situation(self) -> str:
        """The level, the life and the difficulty."""
        simulation = self._simulation
        return situation(simulation.level, simulation.life, simulation.difficulty)

    def pause_widgets(self) -> list[Widget]:
        """A way out of a level that the past selves have made hopeless."""
        label = house.say("action.restart_level")

        def ask() -> Page:
            return question_page(label, say("restart.warning"), label, lambda: self._press("restart_level"))

        return [Button(label, lambda: self.menu.push(ask), help=say("restart.help")), keep_button(self)]

    def leaving_note(self) -> str:
        """That nothing is lost."""
        return say("kept") if self._slot else ""

    def _save(self) -> None:
        # A game that is closed before it has begun must not take the place of one that was played.
        simulation = self._simulation
        if self._slot and (simulation.level_ticks or simulation.level != self._setup.level):
            self._saves.keep(self._slot, self._setup, simulation)

    def _press(self, action: str) -> None:
        self.showing.controls.tap(action)
        self.menu.close()
        self._is_left = True

    def _results_page(self, result: Result) -> Page:
        if result.level == LAST_LEVEL:
            onward = Button(
                say("results.outside"), lambda: self.menu.push(lambda: ending_page(self._conclude))
            )
        else:
            teaser = level_title(result.level + 1)
            onward = Button(house.say("action.next_level"), lambda: self._press("next_level"), detail=teaser)
        ways = [
            onward,
            Button(
                say("results.again"), lambda: self._press("restart_level"), help=say("results.again_help")
            ),
            keep_button(self),
            self.options_button(),
            Button(shell.say("main_menu"), lambda: self.session.go_to(None), help=self.leaving_note()),
        ]
        return results_page(result, ways)

    def _conclude(self) -> None:
        """The story is over: go to the launcher, with the credits open."""
        if self._slot:
            self._saves.empty(self._slot)
            self._slot = None
        self.session.launcher.open_on(credits_page)
        self.session.go_to(None)
