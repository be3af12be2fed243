"""Small pages that ask or tell one thing."""

from collections.abc import Callable

from engine.core.errors import UserError
from engine.core.store import Notice
from engine.ui.menus import Button, Layout, Page, Paragraph
from game.shell.wording import say


def question_page(title: str, text: str, yes: str, act: Callable[[], None]) -> Page:
    """Asks before something is lost. The focus starts on the safe answer."""
    return Page(
        title,
        [Paragraph(text), Button(yes, act, closes=True), Button(say("cancel"), closes=True, first=True)],
        Layout.DIALOG,
    )


def notice_page(notice: Notice) -> Page:
    """What has become of a file of settings or saves, and where it is."""
    return _message(say(f"notice.{notice.kind}.title"), say(f"notice.{notice.kind}.text"), str(notice.path))


def fault_page(error: UserError) -> Page:
    """Why a file could not be opened, in the command line's words."""
    return _message(say("fault.title"), say("fault.text"), str(error))


def _message(title: str, text: str, detail: str) -> Page:
    widgets = [Paragraph(text), Paragraph(detail, quiet=True), Button(say("ok"), closes=True)]
    return Page(title, widgets, Layout.DIALOG)
