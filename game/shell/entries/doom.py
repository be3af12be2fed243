"""Dungeon of Doom in the launcher, and the host that shows a game's result. Its rules are imported only when wanted."""

import functools
from dataclasses import replace
from typing import TYPE_CHECKING, cast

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
from game.shell import wording as shell
from game.shell.entries.entry import Entry
from game.shell.file_kinds import FileKind
from game.shell.host import Host
from game.shell.pages.files import open_map_button
from game.shell.programme import Programme
from game.shell.seeds import new_seed

if TYPE_CHECKING:
    from game.doom.rules import Map
    from game.doom.simulation import DoomSimulation
    from game.shell.launcher import Launcher

RESULT_DELAY = 2.2  # seconds, in which the ending plays out


class DoomEntry(Entry):
    """Its first button plays the shipped map that was played last."""

    name, bindings, words = "doom", BINDINGS, say
    bot: BotName = BOTS[0]
    _latest = next(iter(MAPS))

    def backdrop(self) -> Game:
        """The careful player, in the crypt."""
        from game.doom.demonstration import backdrop

        return backdrop(_shipped("crypt"), new_seed())

    def host(self, game: Game, by_player: bool) -> Host:
        """Nothing is saved."""
        return DoomHost(self)

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """Play, the shipped maps with the choice of bot, and the player's own."""
        return [
            Button(
                say("play"),
                lambda: launcher.start(self.programme(self._latest)),
                detail=say(f"map.{self._latest}.name"),
                first=True,
            ),
            Button(say("dungeons"), lambda: launcher.menu.push(lambda: self._dungeons_page(launcher))),
            open_map_button(launcher, FileKind.DOOM_MAP),
        ]

    def programme(self, name: str) -> Programme:
        """A new game on a shipped map."""
        self._latest = name
        return Programme(game_on(_shipped(name), new_seed(), self.bot), DoomHost(self, name))

    def _dungeons_page(self, launcher: "Launcher") -> Page:
        def start(name: str) -> None:
            launcher.start(self.programme(name))

        maps = [
            Button(say(f"map.{name}.name"), functools.partial(start, name), detail=say(f"map.{name}.note"))
            for name in MAPS
        ]
        bots, choose = {bot: say(f"bot.{bot}.name") for bot in BOTS}, functools.partial(setattr, self, "bot")
        choice = Choice(say("bot.label"), bots, self.bot, choose, help=say(f"bot.{self.bot}.help"))
        return Page(say("dungeons"), [*maps, choice])


class DoomHost(Host):
    """Soon after the game's end it shows the result, with the board still moving behind."""

    entry: DoomEntry

    def __init__(self, entry: DoomEntry, shipped: str | None = None) -> None:
        """A `shipped` map leads on to the next."""
        super().__init__(entry)
        self._shipped, self._ended_for = shipped, 0.0
        self._pointer = (0.0, 0.0)

    @property
    def plays_on(self) -> bool:
        """Whether the result is showing."""
        return self._ended_for >= RESULT_DELAY

    @property
    def _simulation(self) -> "DoomSimulation":
        return cast("DoomSimulation", self.showing.run.simulation)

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
        was_showing = self.plays_on
        self._ended_for = self._ended_for + seconds * self.speed if self._simulation.finished else 0.0
        if self.plays_on and not was_showing:
            self.menu.replace(self._result_page)
        elif was_showing and not self.plays_on:
            self.menu.close()
        super().update(seconds)

    def viewport(self, viewport: Viewport) -> Viewport:
        """Any menu takes the panel's place."""
        return replace(viewport, hud=False) if self.menu.is_open else viewport

    def situation(self) -> str:
        """The map, and how many moves have been made."""
        return say("situation", name=map_title(self._simulation.map.name), count=self._simulation.logic.moves)

    def pause_widgets(self) -> list[Widget]:
        """A fresh start."""
        return [Button(say("again"), self._play_again, help=say("again_help"), closes=True)]

    def _play_again(self) -> None:
        self.showing.controls.tap("again")

    def _result_page(self) -> Page:
        logic, session = self._simulation.logic, self.session
        needed, names = logic.map.gold_needed, list(MAPS)
        figures = [
            Figure(
                say("result.gold"),
                number(logic.gold, "d"),
                say("result.needed", needed=needed),
                logic.gold >= needed,
            ),
            Figure(say("result.moves"), number(logic.moves, "d")),
        ]
        later = names[names.index(self._shipped) + 1 :] if self._shipped and logic.ending == "escaped" else []
        onward = [
            Button(
                say("next"),
                lambda: session.go_to(self.entry.programme(later[0])),
                detail=say(f"map.{name}.name"),
            )
            for name in later[:1]
        ]
        ways = [
            *onward,
            Button(say("again"), self._play_again, help=say("again_help")),
            Button(shell.say("main_menu"), lambda: session.go_to(None)),
        ]
        return Page(
            say(f"ending.{logic.ending}"),
            [Figures(figures), *ways],
            subtitle=map_title(logic.map.name),
            can_go_back=False,
        )


@functools.cache
def _shipped(name: str) -> "Map":
    from game.doom.rules import Map

    return Map.read(MAPS[name])
