"""The options. Every change takes effect at once, and is stored."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec

from engine.input.feel import Feel
from engine.platform.screen import WINDOW_MODES
from engine.render.quality import PRESETS
from engine.ui.audience import LANGUAGES
from engine.ui.menus import Button, Choice, DropDown, Layout, Page, Slider, Tab, Toggle, Widget
from game.shell.pages.bindings import binding_widgets
from game.shell.settings import BRIGHTNESSES, FIELDS_OF_VIEW, TEXT_SCALES, Settings
from game.shell.wording import say

if TYPE_CHECKING:
    from game.shell.host import Host
    from game.shell.launcher import Launcher
    from game.shell.session import Session

_VOLUMES = ("volume", "effects_volume", "ambience_volume", "music_volume")


def options_page(usher: "Host | Launcher") -> Page:
    """One tab for each subject. The bindings are those of the usher's game."""
    session = usher.session
    tabs = [
        Tab(say("options.tab.general"), _general(session)),
        Tab(say("options.tab.picture"), _picture(session)),
        Tab(say("options.tab.sound"), _sound(session)),
        Tab(say("options.tab.feel"), _feel(session)),
        Tab(say("options.tab.bindings"), binding_widgets(usher.entry, usher.menu)),
    ]
    return Page(say("options.title"), [], Layout.PANEL, tabs=tabs)


class _Rows:
    """Makes the widget for a field of a struct. Its label and help are the phrases of the field's name."""

    def __init__(self, values: Settings | Feel, change: Callable[..., None]) -> None:
        self._values, self._change = values, change

    def toggle(self, name: str) -> Widget:
        return self._row(Toggle, name)

    def pick(self, kind: Callable[..., Widget], name: str, texts: dict[Any, str], **more: Any) -> Widget:
        return self._row(kind, name, texts, **more)

    def slider(
        self, name: str, ends: tuple[float, float], step: float, shown: str = "", reveals: bool = False
    ) -> Widget:
        value = getattr(self._values, name)
        shown = shown or say("options.percent", value=round(100 * value))
        return Slider(
            _label(name),
            value,
            *ends,
            step,
            self._setter(name),
            shown=shown,
            help=_help(name),
            reveals=reveals,
        )

    def reset(self, *names: str) -> Widget:
        defaults = {name: getattr(type(self._values)(), name) for name in names}
        differs = any(getattr(self._values, name) != value for name, value in defaults.items())
        return Button(say("options.reset"), lambda: self._change(**defaults), enabled=differs)

    def _row(self, kind: Callable[..., Widget], name: str, *texts: dict[Any, str], **more: Any) -> Widget:
        value = getattr(self._values, name)
        return kind(_label(name), *texts, value, self._setter(name), help=_help(name), **more)

    def _setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: self._change(**{name: value})


def _label(name: str) -> str:
    return say(f"option.{name}.label")


def _help(name: str) -> str:
    return say(f"option.{name}.help")


def _general(session: "Session") -> list[Widget]:
    rows = _Rows(session.settings, session.change)
    # Not a slider, which would move under the pointer as the text grew.
    scales = {*TEXT_SCALES, sum(TEXT_SCALES) / 2, session.settings.text_scale}
    sizes = {scale: say("options.percent", value=round(100 * scale)) for scale in sorted(scales)}
    return [
        rows.pick(DropDown, "language", LANGUAGES),
        rows.pick(Choice, "text_scale", sizes),
        *map(rows.toggle, ("captions", "shake", "flashes")),
    ]


def _picture(session: "Session") -> list[Widget]:
    settings, screen = session.settings, session.theatre.screen
    rows = _Rows(settings, session.change)
    # A size that suits a window need not be one that the screen has.
    mode_rows = _Rows(settings, lambda **mode: session.change(**mode, resolution=None))
    sizes = sorted({*screen.resolutions(), *filter(None, [settings.resolution])}, reverse=True)
    resolutions = {None: say("options.automatic")} | {
        size: f"{size[0]}\N{MULTIPLICATION SIGN}{size[1]}" for size in sizes
    }
    machine = say(f"quality.{session.theatre.picture.suits_machine.name}")
    qualities = {None: say("quality.automatic", preset=machine)} | {
        name: say(f"quality.{name}") for name in PRESETS
    }
    brightness = say("options.percent", value=round(100 * 2**settings.brightness))
    return [
        mode_rows.pick(DropDown, "window_mode", {mode: say(f"window_mode.{mode}") for mode in WINDOW_MODES}),
        rows.pick(DropDown, "resolution", resolutions, enabled=settings.window_mode != "borderless"),
        rows.pick(DropDown, "quality", qualities),
        rows.slider("brightness", BRIGHTNESSES, 0.125, brightness, reveals=True),
        rows.slider(
            "field_of_view",
            FIELDS_OF_VIEW,
            2,
            say("options.degrees", value=round(settings.field_of_view)),
            reveals=True,
        ),
        rows.reset("window_mode", "resolution", "quality", "brightness", "field_of_view"),
    ]


def _sound(session: "Session") -> list[Widget]:
    rows = _Rows(session.settings, session.change)
    return [*(rows.slider(name, (0, 1), 0.05) for name in _VOLUMES), rows.reset(*_VOLUMES)]


def _feel(session: "Session") -> list[Widget]:
    feel = session.settings.feel
    rows = _Rows(feel, lambda **changes: session.change(feel=msgspec.structs.replace(feel, **changes)))
    return [
        rows.slider("mouse_sensitivity", (0.1, 5.0), 0.1),
        rows.slider("stick_sensitivity", (0.1, 5.0), 0.1),
        rows.toggle("invert_y"),
        rows.toggle("invert_x"),
        rows.slider("dead_zone", (0.0, 0.6), 0.05),
        rows.reset(*feel.__struct_fields__),
    ]
