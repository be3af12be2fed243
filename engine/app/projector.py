"""Shows a film in the window while a game loads behind it."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from engine.app.loading import LoadingScreen, outlasts_loading
from engine.app.reel import Reel
from engine.app.sound_system import SoundSystem
from engine.app.video import has_video
from engine.audio.device import SoundDevice
from engine.core.errand import Errand, Result
from engine.core.errors import UserError
from engine.input.events import DeviceEvent, Press
from engine.platform.screen import Screen
from engine.render.device import Owner
from engine.render.passes.film import FilmPass
from engine.render.passes.overlay import OverlayPass
from engine.render.targets import Target
from engine.ui.loading import skip_prompt
from engine.ui.prompts import Prompts

_IDLE_SECONDS = 0.004
_SWITCH_SECONDS = 0.0002  # the loading thread takes the GIL at each GL call, and would keep it for 5 ms


def show_film(
    path: Path,
    screen: LoadingScreen,
    sound: SoundSystem,
    prompts: Prompts,
    load: Callable[[], Errand[Result]],
) -> tuple[Errand[Result], LoadingScreen]:
    """Call `load`, and play until the film ends or is skipped. Returns the errand, and a screen to wait for it on.

    Without PyAV there is no film. One that cannot be read costs a line on standard error.
    """
    if not has_video():
        return load(), screen
    window, reel = screen.window, None
    try:
        reel = screen.wait_for(Errand(lambda: _thread_up(path, sound), urgent=True), meanwhile=lambda: None)
    except UserError as error:
        print(error, file=sys.stderr)
    if reel is None:
        loading = load()
    else:
        with ExitStack() as playing:
            playing.callback(reel.close)
            playing.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(_SWITCH_SECONDS)
            playing.enter_context(sound.accompanying(reel.sound, reel.sound_rate))
            loading = load()
            screen.missed += _project(reel, window, prompts)
    afterward = LoadingScreen(window, screen.title)
    afterward.missed += screen.missed
    return loading, afterward


def _thread_up(path: Path, sound: SoundSystem) -> Reel:
    sound.make()
    SoundDevice.prepare()
    return Reel(path)


def _project(reel: Reel, window: Screen, prompts: Prompts) -> list[DeviceEvent]:
    """Returns the events that the game should still be told of."""
    owner, missed, began = Owner(), list[DeviceEvent](), time.perf_counter()
    picture, text = FilmPass(owner, reel.size), OverlayPass(owner)
    try:
        while not (reel.has_ended or window.closing):
            events, seconds = window.poll(), time.perf_counter() - began
            missed += filter(outlasts_loading, events)
            for event in events:
                prompts.watch(event)
            if any(isinstance(event, Press) and event.down for event in events):
                break
            if (frame := reel.frame_at(seconds)) is None or window.minimised:
                time.sleep(_IDLE_SECONDS)
                continue
            picture.draw(target := Target(window.size), frame)
            text.draw(target, skip_prompt(window.size, prompts.on_gamepad))
            window.show_frame()
    finally:
        owner.release()
    return missed
