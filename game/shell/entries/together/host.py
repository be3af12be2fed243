"""`SharedHost`: attends a city that others are in, and which therefore never pauses."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from engine.app.attendant import Showing
from engine.input.bindings import holder
from engine.input.events import DeviceEvent, Press, Typed
from engine.net.endings import PartedError
from engine.scene.overlay import joined
from engine.scene.scene import Scene, Viewport
from engine.ui.canvas import CENTRE, Canvas
from engine.ui.menus import Button, Layout, Page, Paragraph, Widget
from engine.ui.theme import BODY, INK
from game.city.together.wording import say
from game.shell.entries.city_guide import Guide
from game.shell.entries.together.talk import Talk, worded
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.city.together.joined import JoinedCity
    from game.shell.entries.together.lobby import Lobby

PATIENCE = 30.0  # seconds of trying to get back, since a player can see that and leave
TROUBLE_AFTER = 1.0
_CHAT_KEYS = "enter", "kp_enter"


class SharedHost(Guide):
    """Enter opens the chat, unless the player has bound it to something else."""

    plays_on = True

    def __init__(self, lobby: "Lobby", from_launcher: bool) -> None:
        """A game that was not begun `from_launcher` ends with the command line's message if the server is lost."""
        super().__init__(lobby.entry)
        self._lobby, self._from_launcher = lobby, from_launcher
        self._talk: Talk | None = None
        self._has_invited = False
        self._listed: tuple[dict[str, int], int] = {}, 0  # who is here, and the minute, as the menu has them

    @property
    def wants_text(self) -> bool:
        """For the chat, too."""
        return super().wants_text or (self._talk is not None and self._talk.draft is not None)

    def begin(self, showing: Showing) -> None:
        """A host who is alone is shown the code."""
        self._city = city = cast("JoinedCity", showing.run.simulation)
        city.tether.patience, city.on_parting = PATIENCE, self._part if self._from_launcher else None
        super().begin(showing)
        if self._talk is None:
            self._talk = Talk(self.client.connection)
            if self._lobby.is_hosting and len(self.client.connection.hearsay.present) == 1:
                self.pause()
                self.menu.push(lambda: self._lobby.code_page(self.menu, city.code))

    def handle(self, event: DeviceEvent) -> bool:
        """While a line is typed, no key that goes down reaches the game."""
        talk = self._talk
        if talk is None or self.menu.is_open:
            return super().handle(event)
        match event, talk.draft is not None:
            case Press(name, True), False if name in _CHAT_KEYS and not holder(
                self.showing.controls.bindings, name
            ):
                talk.draft = ""
            case Press(name, True), True if name in _CHAT_KEYS:
                talk.send()
            case Press("escape" | "pad_b" | "pad_start", True), True:
                talk.draft = None
            case Typed(text), True:
                talk.take(text)
            case Press(_, True), True:
                pass
            case _:
                return super().handle(event)
        return True

    def update(self, seconds: float) -> None:
        """A menu hides the chat, so then new lines are toasts, and wait to be read again."""
        super().update(seconds)
        menu, client = self.menu, self.client
        for line in self._talk.update(seconds * (not menu.is_open)) if self._talk else ():
            if line.name != self._city.identity.name:
                self._sound_cue("move")
            if menu.is_open:
                menu.toast(worded(line))
        if not (menu.is_open or self._has_invited):
            self._has_invited = True
            menu.toast(say("chat.invitation"))
        listed = client.connection.hearsay.present, int(client.hour * 60)
        if menu.is_open and listed != self._listed and not menu.page.tabs:  # the options have neither
            self._listed = listed
            menu.refresh()

    def viewport(self, viewport: Viewport) -> Viewport:
        """A menu hides the HUD, though the game goes on."""
        return replace(viewport, hud=False) if self.menu.is_open else viewport

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """The chat goes under the menu's toasts, and word of a lost connection over all."""
        if self._talk and self._talk.is_showing and not self.menu.is_open:
            self._talk.draw(canvas := Canvas(size))
            scene = replace(scene, overlay=joined(scene.overlay, canvas.overlay()))
        scene = super().decorate(scene, size)
        if self._city.tether.unheard > TROUBLE_AFTER:
            canvas, top = Canvas(size), 18 if self.menu.is_open else 90
            middle, width = canvas.width / 2, canvas.measure(say("reconnecting"), BODY) + 40
            canvas.box((middle - width / 2, top, width, 38), INK, 0.75, 19)
            canvas.text(say("reconnecting"), middle, BODY.baseline(top + 19), BODY, CENTRE)
            scene = replace(scene, overlay=joined(scene.overlay, canvas.overlay()))
        return scene

    def end(self) -> None:
        """Tell the server."""
        self._city.close()

    def same_city(self) -> Callable[[], Programme]:
        """On the same server."""
        return self._lobby.way_back_to(self._city)

    def pause_title(self) -> str:
        """Nothing is paused."""
        return self.entry.title()

    def pause_widgets(self) -> list[Widget]:
        """Who is here, and the code for more."""
        count, push = len(self.client.connection.hearsay.present), self.menu.push
        code_page = functools.partial(self._lobby.code_page, self.menu, self._city.code)
        return [
            Button(say("here.title"), lambda: push(self._here_page), note=str(count), help=say("goes_on")),
            Button(say("code.title"), lambda: push(code_page), help=say("goes_on")),
        ]

    def leaving_note(self) -> str:
        """What becomes of the player, or of the host's friends."""
        return say("leaving.host") if self._lobby.is_hosting else say("leaving.guest")

    def _here_page(self) -> Page:
        own, names = (
            self._city.identity.name,
            sorted(self.client.connection.hearsay.present, key=str.casefold),
        )
        rows: list[Widget] = [Button(name, note=say("here.you") * (name == own)) for name in names]
        return Page(say("here.title"), rows or [Paragraph(say("reconnecting"))], Layout.PANEL)

    def _part(self, parting: PartedError) -> None:
        if not self.done:
            self.session.go_to(None)
            self._lobby.tell_of(parting)
