"""A player's whole stay in the window: their settings, and one programme after another."""

import functools
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Protocol

from engine.app.attendant import Showing
from engine.app.chain import Chain
from engine.app.theatre import Theatre
from engine.core.errors import UserError
from engine.core.store import Notice
from engine.input.bindings import Bindings, with_changes
from engine.scene.sound import Group
from engine.ui.audience import audience
from engine.ui.menus import Button, Widget
from game.shell.entries import make_entries
from game.shell.launcher import Launcher
from game.shell.pages.dialogs import fault_page
from game.shell.programme import Programme, WayBack
from game.shell.settings import Choices, Settings
from game.shell.usher import Usher

_OF_THE_AUDIENCE = ("language", "text_scale", "field_of_view", "shake", "flashes", "captions")


class Keeper(Protocol):
    """A store, or whatever else keeps a file for the player."""

    def take_notices(self) -> Iterable[Notice]:
        """Its troubles."""


class Session:
    """When a programme ends, the next is whichever was asked for meanwhile, or else the one to go back to."""

    def __init__(self, theatre: Theatre, overrides: dict[str, Any]) -> None:
        """`overrides` are settings for this run alone."""
        self.theatre, self._choices = theatre, Choices(overrides)
        self.stores: list[Keeper] = [self._choices.store]  # all whose troubles the player is told of
        self.entries = make_entries(self)
        self.launcher = Launcher(self)
        self.way_back: WayBack | None = None
        self._told: set[Notice] = set()
        self._next: Programme | None = None
        self._has_launcher = False  # to go back to
        self._apply_to_window(Settings())

    @property
    def settings(self) -> Settings:
        """Those in force."""
        return self._choices.now

    def run(self, first: Programme | None) -> None:
        """Show programmes until the player quits, from the launcher if there is no `first`."""
        self._next, self._has_launcher = first, first is None
        while not self.theatre.screen.closing and (self._next or self._has_launcher):
            programme, self._next = self._next or self.launcher.programme(), None
            self.attendant = programme.attendant
            self.attendant.done = False
            ushered = self.attendant
            if not isinstance(ushered, Usher):  # a replay takes F11, dropped files and notices as a game does
                ushered = Chain(Usher(self), ushered, leader=ushered)
            try:
                game = programme.game
                titled = replace(game, title=self.entries[game.name].title_of(game))
                self.theatre.show(titled, programme.options, programme.make_run, ushered, self._attune)
            except UserError as error:
                if programme is first or programme.attendant is self.launcher:
                    raise
                self._has_launcher = True
                self.launcher.open_on(functools.partial(fault_page, error))

    def go_to(self, programme: Programme | None) -> None:
        """End the present programme, for another if one is given, and then for the launcher."""
        self._next, self._has_launcher = programme, True
        self.attendant.done = True

    def ways_back(self) -> list[Widget]:
        """For any menu: a button that takes the `way_back`, if there is one."""
        if (way := self.way_back) is None:
            return []
        return [Button(way.label(), lambda: self.launcher.start(way.programme()))]

    def quit(self) -> None:
        """End the present programme, and the session."""
        self._next, self._has_launcher = None, False
        self.attendant.done = True

    def change(self, **changes: Any) -> None:
        """Change settings: at once, and for good."""
        before = self.settings
        self._choices.change(**changes)
        self._apply_to_window(before)
        self._attune(self.attendant.showing)

    def bindings_of(self, name: str, defaults: Bindings) -> Bindings:
        """A game's bindings, as the player has changed them."""
        return with_changes(defaults, self.settings.bindings.get(name, {}))

    def take_notices(self) -> Iterator[Notice]:
        """Troubles with settings and saves that are news. Each is also told on standard error."""
        for store in self.stores:
            for notice in store.take_notices():
                if notice in self._told:
                    continue
                self._told.add(notice)
                cause = f" ({notice.cause})" if notice.cause else ""
                print(f"{notice.path}: {notice.kind.replace('_', ' ')}{cause}.", file=sys.stderr)
                yield notice

    def _apply_to_window(self, before: Settings) -> None:
        settings, picture = self.settings, self.theatre.picture
        for name in _OF_THE_AUDIENCE:
            setattr(audience, name, getattr(settings, name))
        picture.quality, picture.brightness = settings.quality, settings.brightness
        shares = {
            group: settings.volume * getattr(settings, f"{group.name.lower()}_volume") for group in Group
        }
        # Squared, a slider's steps sound even.
        self.theatre.sound.set_volumes({group: share**2 for group, share in shares.items()})
        if (settings.window_mode, settings.resolution) != (before.window_mode, before.resolution):
            self.theatre.screen.set_mode(settings.window_mode, settings.resolution)

    def _attune(self, showing: Showing) -> None:
        """Apply the settings that need a game to be there."""
        settings, game = self.settings, showing.game
        showing.controls.feel = settings.feel
        showing.controls.bindings = showing.prompts.bindings = self.bindings_of(game.name, game.bindings)
