"""The Walled City in the launcher, and its host in play, which saves it and leads through its doorways."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import msgspec

from engine.app.attendant import Showing
from engine.app.game import Game
from engine.app.video import has_video
from engine.core.errors import UserError
from engine.core.store import Notice, Trouble
from engine.ui.menus import Button, Choice, Page, Widget
from game.city.controls import BINDINGS
from game.city.launch import (
    FILM,
    CitySetup,
    city_game,
    make_sounds,
    put_save_aside,
    save_path,
    saved_city_game,
)
from game.city.wording import say
from game.shell.entries.city_guide import Guide
from game.shell.entries.entry import Entry
from game.shell.host import Host
from game.shell.pages.dialogs import fault_page, question_page
from game.shell.pages.recordings import keep_button
from game.shell.programme import Programme

if TYPE_CHECKING:
    from engine.sectors.shelf import Shelf
    from game.city.simulation import CitySimulation
    from game.shell.entries.together.lobby import Lobby
    from game.shell.launcher import Launcher
    from game.shell.session import Session

TIMES = {"as_left": None, "dawn": 5.9, "noon": 12.0, "dusk": 17.9, "night": 22.0}


def _film_buttons(launcher: "Launcher", then: Callable[[], Programme]) -> list[Widget]:
    """One that plays the film while a programme loads. There is none without the extra that plays films."""

    def watch() -> None:
        programme = then()
        launcher.start(programme._replace(game=replace(programme.game, film=FILM)))

    return [Button(say("menu.film"), watch)] if has_video() else []


class CityEntry(Entry):
    """Nothing of the city's rules is imported until it is chosen."""

    name, bindings, words = "city", BINDINGS, say
    shelf: "Shelf | None" = None  # of the city that was last played
    _time = "as_left"
    _lobby: "Lobby | None" = None

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        session.stores.append(self)

    @property
    def lobby(self) -> "Lobby":
        """For playing with friends. It is made when first wanted."""
        from game.shell.entries.together.lobby import Lobby

        self._lobby = self._lobby or Lobby(self)
        return self._lobby

    def has_news(self) -> bool:
        """Whether its server has started or stopped."""
        return self._lobby is not None and self._lobby.update()

    def backdrop(self) -> Game:
        """A city that nobody has touched, in which the sun sets as one watches."""
        game = city_game(CitySetup(hour=17.2), patient=False)
        return replace(game, make_sounds=functools.partial(make_sounds, from_the_air=True))

    def host(self, game: Game, by_player: bool) -> Host:
        """It saves whatever the game was given to save to."""
        if game.setup.get("joined"):
            from game.shell.entries.together.host import SharedHost

            return SharedHost(self.lobby, from_launcher=False)
        return CityHost(self)

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """The way in, the time of day, and a fresh start if there is anything to lose."""
        if self._lobby and self._lobby.is_hosting:
            return self._lobby.hosting_widgets()
        friends = Button(
            say("menu.friends"), lambda: launcher.menu.push(lambda: self.lobby.page(TIMES[self._time]))
        )
        enter, times = functools.partial(self._enter, launcher), {time: say(f"time.{time}") for time in TIMES}
        is_new = not save_path(CitySetup()).exists()
        times |= {"as_left": say("time.morning")} if is_new else {}
        time = Choice(say("menu.time"), times, self._time, functools.partial(setattr, self, "_time"))
        film = _film_buttons(launcher, lambda: Programme(self.backdrop(), launcher))
        if is_new:
            return [Button(say("menu.enter"), enter, first=True), friends, time, *film]

        def ask() -> Page:
            afresh = functools.partial(enter, afresh=True)
            return question_page(say("menu.afresh"), say("menu.afresh_text"), say("menu.afresh"), afresh)

        go_on = Button(say("menu.go_on"), enter, help=say("menu.go_on_help"), first=True)
        return [go_on, friends, time, Button(say("menu.afresh"), lambda: launcher.menu.push(ask)), *film]

    def programme(self, setup: CitySetup) -> Programme:
        """A city, as it was saved."""
        return Programme(saved_city_game(setup), CityHost(self))

    def take_notices(self) -> Iterator[Notice]:
        """Why the city could not be saved, and what of its save could not be read."""
        if (shelf := self.shelf) and shelf.path:
            if shelf.trouble:
                yield Notice(Trouble.NOT_SAVED, shelf.path, shelf.trouble)
            if shelf.damaged:
                yield Notice(Trouble.SET_ASIDE, shelf.path, "only a part of it, which is new again")

    def _enter(self, launcher: "Launcher", afresh: bool = False) -> None:
        setup, self._time = CitySetup(hour=TIMES[self._time]), "as_left"
        try:
            if afresh:
                put_save_aside(setup)
        except UserError as error:
            launcher.open_on(functools.partial(fault_page, error))
        else:
            launcher.start(self.programme(setup))


class CityHost(Guide):
    """The city saves itself as it goes. This has it save on a pause too, and on leaving."""

    entry: CityEntry

    def begin(self, showing: Showing) -> None:
        """Learn which city this is."""
        self._simulation = cast("CitySimulation", showing.run.simulation)
        self.entry.shelf = self._simulation.shelf
        super().begin(showing)

    def same_city(self) -> Callable[[], Programme]:
        """As it was saved."""
        setup = msgspec.convert(self.showing.game.setup | {"hour": None}, CitySetup)
        return functools.partial(self.entry.programme, setup)

    def pause_widgets(self) -> list[Widget]:
        """The city loads again behind the film, so only one that is saved offers it."""
        film = _film_buttons(self.session.launcher, self.same_city()) if self._simulation.shelf.path else []
        return [*film, keep_button(self)]

    def pause(self) -> None:
        """A player who has paused may well switch off."""
        self._simulation.realm.save()
        super().pause()

    def end(self) -> None:
        """Wait until the save is on the disk."""
        self._simulation.close()

    def leaving_note(self) -> str:
        """Nothing is lost."""
        return say("menu.saved")
