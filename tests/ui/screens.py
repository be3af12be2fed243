"""Opens each of the shell's screens in turn, with no window and no game behind it."""

from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

from engine.core.errors import UserError
from engine.core.store import Notice, Trouble
from engine.input.bindings import Bindings
from engine.render.quality import PRESETS
from engine.ui.audience import audience
from engine.ui.menus import Binding, DropDown
from engine.ui.prompts import Prompts
from game.house.campaign import LAST_LEVEL
from game.house.rules.result import Result
from game.house.wording import level_name
from game.shell.entries.house.host import HouseHost
from game.shell.entries.house.saves import Best, Slot, Unfinished
from game.shell.pages.dialogs import fault_page, notice_page
from game.shell.session import Session
from tests.shell.visiting import StandInScreen
from tests.ui.player import Player

PATH = Path("/home/somebody/.local/share/afterimage/house-campaign.save.damaged-2027-01-01")


def screens(size, language, text_scale):
    """Yields a name, and a player in front of that screen. Saves are read from `AFTERIMAGE_HOME`."""
    theatre = Mock(screen=StandInScreen(size), prompts=Prompts(Bindings({})))
    theatre.picture.suits_machine = PRESETS["medium"]
    session = Session(theatre, {"language": language, "text_scale": text_scale})
    assert (audience.language, audience.text_scale) == (language, text_scale)
    yield from _launcher(session, size)
    yield from _in_play(session, size)


def _open(player, row):
    """Choose a row by keyboard, counting from the end if negative."""
    player.press(*(["end", *["up"] * (-row - 1)] if row < 0 else ["home", *["down"] * row]), "enter")


def _launcher(session, size):
    launcher, house = session.launcher, session.entries["house"]
    player = Player(size=size, menu=launcher.menu, prompts=session.theatre.prompts)
    for name, launcher.entry in reversed(session.entries.items()):
        launcher.menu.replace(launcher._page)
        yield f"launcher-{name}", player

    wordiest = max(range(1, LAST_LEVEL + 1), key=lambda level: len(level_name(level)))
    house.saves.progress.bests["normal"] = {
        level: Best(level, 61.0 * level, level % 2 == 1, level % 3 == 1, level < 4) for level in range(1, 9)
    }
    house.saves.unfinished[Slot.CAMPAIGN] = Unfinished(Mock(difficulty="normal"), level=wordiest, life=12)
    launcher.menu.replace(launcher._page)
    yield "launcher-saved", player
    for name, row, further in (
        ("games", 0, None),
        ("campaign", 2, "abandon"),
        ("endless", 3, None),
        ("credits", -2, None),
    ):
        _open(player, row)
        yield name, player
        if further:
            _open(player, 2)
            yield further, player
        launcher.menu.replace(launcher._page)

    _open(player, -3)
    for tab in range(len(launcher.menu.page.tabs)):
        yield f"options-{tab}", player
        widgets = [widget for widget in launcher.menu.page.tabs[tab].widgets if widget.focusable]
        opening = [row for row, widget in enumerate(widgets) if isinstance(widget, DropDown)]
        for row in opening or [0] * isinstance(widgets[0], Binding):
            _open(player, row)
            yield f"options-{tab}-{row}", player
            player.press("escape")
        player.press("tab")

    messages = {kind.value: partial(notice_page, Notice(kind, PATH, "")) for kind in Trouble}
    messages["fault"] = partial(fault_page, UserError("is not a model", "Export it as COLLADA", PATH, 12))
    for name, page in messages.items():
        launcher.open_on(page)
        yield f"notice-{name}", player


def _in_play(session, size):
    wordiest = max(range(1, LAST_LEVEL + 1), key=lambda level: len(level_name(level)))
    host = HouseHost(session.entries["house"], Slot.CAMPAIGN)
    host._simulation = SimpleNamespace(level=wordiest, life=12, difficulty="normal")
    player = Player(host._pause_page, size=size, menu=host.menu, prompts=session.theatre.prompts)
    yield "pause", player
    _open(player, 1)
    yield "restart", player
    for name, level in (("results", max(wordiest - 1, 1)), ("last-results", LAST_LEVEL)):
        result = Result(level, "normal", 12, 45_000, 4000, True, name == "results", 128, 4, 750.0)
        host.menu.replace(partial(host._results_page, result))
        yield name, player
    _open(player, 0)
    yield "ending", player
