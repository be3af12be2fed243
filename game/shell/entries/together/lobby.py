"""`Lobby`: hosting and joining from the launcher. Nothing of the network is imported until one is chosen."""

import functools
import textwrap
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from engine.core.errand import Errand
from engine.core.errors import UserError
from engine.net.codes import JoinCode, read_code, written
from engine.net.endings import PartedError
from engine.net.texts import LONGEST_NAME, is_a_name, plain_text
from engine.ui.menus import Button, Choice, Heading, Layout, Menu, Page, Paragraph, TextField, Widget
from game.city.launch import joined_city_game
from game.city.together.identity import Card, Identity, card_store, own_identity
from game.city.together.lodge import EVERYWHERE, LOOPBACK, Lodge
from game.city.together.wording import say
from game.shell.entries.entry import Entry
from game.shell.entries.together.host import SharedHost
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.city.together.joined import JoinedCity

LONGEST_TEXT, CODE_GROUP = 600, 8


class Lobby:
    """A server that it starts runs until the player stops it or quits, whatever they play meanwhile."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self._session, self._store = entry, entry.session, card_store()
        self._session.stores.append(self._store)
        self._card = self._store.load() or Card()
        self._name, self._pasted, self._listen = self._card.name, self._card.code, LOOPBACK
        self._lodge: Lodge | None = None
        self._own_code: JoinCode | None = None
        self._was_hosting = False
        self._calling: Errand[Programme] | None = None

    @property
    def is_hosting(self) -> bool:
        """Whether its server is running, and so has the saved city."""
        return bool(self._lodge and self._own_code and self._lodge.is_running)

    @property
    def _menu(self) -> Menu:
        return self._session.launcher.menu

    def page(self, hour: float | None) -> Page:
        """A name, and the two ways. A hosted city begins at the `hour`, if there is one."""
        reaches = {LOOPBACK: say("host.computer"), EVERYWHERE: say("host.network")}
        reach_help = say("host.computer_help") if self._listen == LOOPBACK else say("host.network_help")
        set_listen, set_code = (functools.partial(setattr, self, name) for name in ("_listen", "_pasted"))
        code = self._pasted, set_code, LONGEST_TEXT, say("join.hint"), self._join
        widgets = [
            TextField(
                say("name"), self._name, self._rename, LONGEST_NAME, say("name_hint"), help=say("name_help")
            ),
            Heading(say("join.title")),
            TextField(say("code.title"), *code, help=say("join.help")),
            Button(say("join.paste"), self._paste, help=say("join.help")),
            Button(say("join.go"), self._join, enabled=bool(self._pasted.strip())),
            Heading(say("host.title")),
            Choice(say("host.reach"), reaches, self._listen, set_listen, help=reach_help),
            Button(say("host.go"), lambda: self._host(hour), help=say("host.help")),
        ]
        return Page(say("title"), widgets, Layout.PANEL)

    def hosting_widgets(self) -> list[Widget]:
        """In place of the launcher's usual ones, while it `is_hosting`."""
        code = self._own_code
        assert code
        return [
            Button(say("host.return"), lambda: self._call(lambda: code, say("host.return")), first=True),
            Button(say("code.title"), lambda: self._menu.push(lambda: self.code_page(self._menu, code))),
            Button(say("host.stop"), self.stop_hosting, help=say("host.stop_help")),
        ]

    def code_page(self, menu: Menu, code: JoinCode) -> Page:
        """The code, to read out or to copy."""

        def copy() -> None:
            self._session.theatre.screen.copy(str(code))
            menu.toast(say("code.copied"))

        is_local = code.address[0] == LOOPBACK
        reach = say("code.computer") if is_local else say("code.network", address=written(code.address))
        widgets = [
            Paragraph(" ".join(textwrap.wrap(str(code), CODE_GROUP))),
            Paragraph(reach, quiet=True),
            Button(say("code.copy"), copy, first=True),
            Button(say("code.close"), closes=True),
        ]
        return Page(say("code.title"), widgets, Layout.DIALOG)

    def update(self) -> bool:
        """On each of the launcher's frames: go in, or say why not. Returns whether `is_hosting` has changed."""
        if self._calling and self._calling.is_done():
            calling, self._calling = self._calling, None
            self._menu.pop()
            try:
                self._session.launcher.start(calling.result())
            except UserError as error:
                self._menu.push(functools.partial(_failure_page, error))
        was_hosting, self._was_hosting = self._was_hosting, self.is_hosting
        return was_hosting != self._was_hosting

    def tell_of(self, parting: PartedError) -> None:
        """Have the launcher say why the game ended."""
        self._session.launcher.open_on(functools.partial(_failure_page, parting))

    def way_back_to(self, city: "JoinedCity") -> Callable[[], Programme]:
        """What joins the same server again."""
        return functools.partial(self._programme, city.code, city.charter, city.identity)

    def stop_hosting(self) -> None:
        """The server tells its guests, and saves."""
        lodge, self._lodge, self._own_code = self._lodge, None, None
        if lodge:
            lodge.stop()

    def _rename(self, name: str) -> None:
        self._name = name
        name = plain_text(name, LONGEST_NAME)
        self._keep(Card(name if is_a_name(name) else "", self._card.code))

    def _keep(self, card: Card) -> None:
        self._card = card
        self._store.save(card)

    def _paste(self) -> None:
        self._join(self._session.theatre.screen.clipboard())

    def _join(self, pasted: str | None = None) -> None:
        """Of what was on the clipboard only a code is ever shown: it might have been a password."""
        try:
            self._pasted = str(code := read_code(self._pasted if pasted is None else pasted))
        except UserError:
            self._menu.push(lambda: _dialog(say("failed"), Paragraph(say("join.mistyped"))))
        else:
            self._keep(Card(self._card.name, self._pasted))
            self._call(lambda: code, say("join.waiting"))

    def _host(self, hour: float | None) -> None:
        self.stop_hosting()
        self._store.flush()
        own_identity()  # the server reads its key too, so it must be there first
        self._lodge = lodge = Lodge(self._listen, hour)

        def wait_for_code() -> JoinCode:
            self._own_code = lodge.wait_for_code()
            return self._own_code

        self._call(wait_for_code, say("host.waiting"), on_cancel=self.stop_hosting)

    def _call(
        self, find_code: Callable[[], JoinCode], title: str, on_cancel: Callable[[], object] = lambda: None
    ) -> None:
        def call() -> Programme:
            from engine.net.tether import enquire

            code, identity = find_code(), own_identity()
            return self._programme(code, enquire(code, identity.hello(code.pin)), identity)

        def cancel() -> None:
            self._calling = None
            on_cancel()
            self._menu.pop()

        self._store.flush()
        self._calling = Errand(call, urgent=True)
        waiting = [Paragraph(say("waiting")), Button(say("cancel"), cancel)]
        self._menu.push(lambda: Page(title, waiting, Layout.DIALOG, on_back=cancel))

    def _programme(self, code: JoinCode, charter: bytes, identity: Identity) -> Programme:
        return Programme(joined_city_game(code, charter, identity, ExitStack()), SharedHost(self, True))


def _failure_page(error: UserError) -> Page:
    if isinstance(error, PartedError):
        why = Paragraph(say(f"ending.{error.ending.name.lower()}"))
        return _dialog(say("failed"), why, Paragraph(error.server, quiet=True))
    return _dialog(say("failed"), Paragraph(textwrap.shorten(str(error), LONGEST_TEXT), quiet=True))


def _dialog(title: str, *paragraphs: Paragraph) -> Page:
    return Page(title, [*paragraphs, Button(say("code.close"), closes=True)], Layout.DIALOG)
