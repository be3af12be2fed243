"""Small pages that ask or tell one thing."""

import textwrap
from collections.abc import Callable

from engine.core.errors import UserError
from engine.core.store import Notice
from engine.ui.menus import Button, Layout, Page, Paragraph
from game.shell.wording import say

_LONGEST_DETAIL = 600  # characters. A cause may quote the file


def question_page(title: str, text: str, yes: str, act: Callable[[], None]) -> Page:
    """Asks before something is lost. The focus starts on the safe answer."""
    return Page(
        title,
        [Paragraph(text), Button(yes, act, closes=True), Button(say("cancel"), closes=True, first=True)],
        Layout.DIALOG,
    )


def notice_page(notice: Notice) -> Page:
    """What has become of a file of settings or saves, where it is, and in the command line's words why."""
    phrase = f"notice.{notice.kind}"
    return _message(say(f"{phrase}.title"), say(f"{phrase}.text"), str(notice.path), notice.cause)


def fault_page(error: UserError) -> Page:
    """Why a file could not be opened, in the command line's words."""
    return _message(say("fault.title"), say("fault.text"), str(error))


def _message(title: str, text: str, *details: str) -> Page:
    quiet = [Paragraph(textwrap.shorten(detail, _LONGEST_DETAIL), quiet=True) for detail in details if detail]
    return Page(title, [Paragraph(text), *quiet, Button(say("ok"), closes=True)], Layout.DIALOG)
