"""Dungeon of Doom in the launcher, and the host that shows a game's result. Its rules are imported only when wanted."""

import functools
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from engine.app.attendant import Showing
from engine.app.game import Game
from engine.input.events import DeviceEvent, Pointer, Press
from engine.scene.overlay import joined
from engine.scene.scene import Scene, Viewport
from engine.ui.canvas import Canvas
from engine.ui.keycaps import draw_hints
from engine.ui.menus import Button, Choice, Figure, Figures, Page, Widget
from engine.ui.menus.layouts import contains
from engine.ui.phrasebook import number
from game.doom.choices import BOTS, MAPS, BotName
from game.doom.launch import BINDINGS, game_on
from game.doom.wording import map_title, say
from game.shell.entries.dungeons.entry import DungeonEntry
from game.shell.entries.dungeons.host import DungeonHost, Standing
from game.shell.file_kinds import FileKind
from game.shell.host import Host
from game.shell.seeds import new_seed

if TYPE_CHECKING:
    from game.doom.rules import Map
    from game.doom.simulation import DoomSimulation

RESULT_DELAY = 2.2  # seconds, in which the ending plays out


class DoomEntry(DungeonEntry):
    """A result is the number of moves, against one kind of bot."""

    name, bindings, words = "doom", BINDINGS, say
    dungeons, ways, map_kind = tuple(MAPS), BOTS, FileKind.DOOM_MAP

    def backdrop(self) -> Game:
        """The careful player, in the crypt."""
        from game.doom.demonstration import backdrop

        return backdrop(_shipped("crypt"), new_seed())

    def dungeon_title(self, dungeon: str) -> str:
        """What it is called."""
        return say(f"map.{dungeon}.name")

    def teaser(self, dungeon: str) -> str:
        """What its map is like."""
        return say(f"map.{dungeon}.note")

    def written(self, effort: int) -> str:
        """So many moves."""
        return say("moves", count=effort)

    def way_choice(self) -> Widget:
        """Which bot."""
        bots = {bot: say(f"bot.{bot}.name") for bot in BOTS}
        return Choice(say("bot.label"), bots, self.way, self.logbook.choose, help=say(f"bot.{self.way}.help"))

    def new_game(self, dungeon: str, way: str) -> Game:
        """From a new starting place."""
        return game_on(_shipped(dungeon), new_seed(), cast(BotName, way))

    def host_in(self, slot: str | None) -> Host:
        """It shows the result."""
        return DoomHost(self, slot)


class DoomHost(DungeonHost):
    """Soon after the game's end it shows the result, with the board still moving behind."""

    _ended_for, _pointer = 0.0, (0.0, 0.0)

    def begin(self, showing: Showing) -> None:
        """Learn which dungeon this is."""
        self._simulation = simulation = cast("DoomSimulation", showing.run.simulation)
        self.dungeon = next((name for name in MAPS if _shipped(name).lines == simulation.map.lines), "")
        self.way = simulation.bot_name
        super().begin(showing)

    def standing(self) -> Standing:
        """In gold."""
        logic = self._simulation.logic
        won_in = logic.moves if logic.ending == "escaped" else None
        return Standing(logic.gold, logic.map.gold_needed, logic.ending is not None, won_in)

    @property
    def plays_on(self) -> bool:
        """Whether the result is showing."""
        return self._ended_for >= RESULT_DELAY

    def handle(self, event: DeviceEvent) -> bool:
        """The reminder of the menu's key can be clicked, for a player who has only a mouse."""
        if isinstance(event, Pointer):
            self._pointer = event.x, event.y
        elif event == Press("mouse_left", True) and not self.menu.is_open:
            canvas = Canvas(self.showing.screen.size)
            if contains(canvas.in_pixels((canvas.width - 160, canvas.height - 48, 160, 48)), *self._pointer):
                self.pause()
                return True
        return super().handle(event)

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """Draw that reminder."""
        if not self.menu.is_open:
            canvas, hint = Canvas(size), (self.showing.prompts.prompt("menu"), say("menu"))
            canvas.remember(
                hint, lambda: draw_hints(canvas, [hint], canvas.width - 20, canvas.height - 20, 0.7)
            )
            scene = replace(scene, overlay=joined(scene.overlay, canvas.overlay()))
        return super().decorate(scene, size)

    def update(self, seconds: float) -> None:
        """Open the result when it is due, and close it when another round has begun."""
        super().update(seconds)
        was_showing = self.plays_on
        self._ended_for = self._ended_for + seconds * self.speed if self._simulation.finished else 0.0
        if self.plays_on and not was_showing:
            self.menu.replace(self._result_page)
        elif was_showing and not self.plays_on:
            self.menu.close()

    def viewport(self, viewport: Viewport) -> Viewport:
        """Any menu takes the panel's place."""
        return replace(viewport, hud=False) if self.menu.is_open else viewport

    def situation(self) -> str:
        """The map, and how many moves have been made."""
        return say("situation", name=map_title(self._simulation.map.name), count=self._simulation.logic.moves)

    def again_button(self) -> Widget:
        """From a new starting place. A result stays open until that round has begun."""
        again = functools.partial(self.showing.controls.tap, "again")
        return Button(say("again"), again, help=say("again_help"), closes=not self.plays_on)

    def _result_page(self) -> Page:
        logic, needed = self._simulation.logic, self._simulation.map.gold_needed
        figures = [
            Figure(
                say("result.gold"),
                number(logic.gold, "d"),
                say("result.needed", needed=needed),
                logic.gold >= needed,
            ),
            self.effort_figure(say("result.moves"), number(logic.moves, "d")),
        ]
        return Page(
            say(f"ending.{logic.ending}"),
            [Figures(figures), *self.ways_on()],
            subtitle=map_title(logic.map.name),
            can_go_back=False,
        )


@functools.cache
def _shipped(name: str) -> "Map":
    from game.doom.rules import Map

    return Map.read(MAPS[name])
