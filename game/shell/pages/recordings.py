"""Keeping the last minutes of play as a recording, and the list of those that were kept."""

import functools
import time
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.folders import saves_folder
from engine.core.store import Notice, Trouble
from engine.sim.recording import write_recording
from engine.ui.menus import Button, Page, Widget
from game.shell.pages.dialogs import notice_page
from game.shell.pages.files import ROWS_A_PAGE, say

if TYPE_CHECKING:
    from game.shell.usher import Usher


def recordings_folder(game_name: str) -> Path:
    """Where one game's are kept."""
    return saves_folder() / "recordings" / game_name


def keep_button(usher: "Usher") -> Widget:
    """For a menu of a game in play. It writes what is remembered in case of a crash."""

    def keep() -> None:
        showing = usher.showing
        assert showing.run.recorder
        path = recordings_folder(showing.game.name) / time.strftime("%Y-%m-%d %H.%M.%S.rec")
        try:
            write_recording(path, showing.run.recorder.recording())
        except OSError as error:
            usher.menu.push(
                functools.partial(notice_page, Notice(Trouble.NOT_SAVED, path, error.strerror or ""))
            )
        else:
            usher.menu.toast(say("recordings.kept"))

    return Button(say("recordings.keep"), keep, help=say("recordings.keep_help"))


def recordings_buttons(usher: "Usher", game_name: str) -> list[Widget]:
    """For the launcher: the way to a game's recordings, if it has any. The newest come first."""
    folder = recordings_folder(game_name)
    paths = sorted(folder.glob("*.rec"), reverse=True)[:ROWS_A_PAGE]

    def page() -> Page:
        rows = [Button(path.stem, functools.partial(usher.open_file, path), help=str(path)) for path in paths]
        return Page(say("recordings.title"), rows)

    return [Button(say("recordings.title"), lambda: usher.menu.push(page))] if paths else []
