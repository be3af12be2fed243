"""The one mixer and sound device that every game in a window plays through."""

from collections.abc import Callable
from contextlib import ExitStack

from engine.app.game import Game, Sounds
from engine.audio import Mixer, Speaker
from engine.audio.device import SoundDevice
from engine.sim.events import JUMP
from engine.sim.tick import Simulation


class SoundSystem:
    """`mixer`, `speaker` and `device` are there from the first `prepare`, which may have to compile them."""

    def __init__(self, make_device: Callable[[Mixer], SoundDevice]) -> None:
        self._make_device = make_device
        self._is_made = False
        self._opened: ExitStack | None = None

    def prepare(self, game: Game, simulation: Simulation) -> Sounds | None:
        """A game's sounds, decoded and rehearsed. It is for another thread, while no game is being shown."""
        if not self._is_made:
            self.mixer = Mixer()
            self.speaker, self.device = Speaker(self.mixer), self._make_device(self.mixer)
            self._is_made = True
        if game.make_sounds is None:
            return None
        SoundDevice.prepare()
        sounds = game.make_sounds(simulation)
        self.speaker.play(sounds.hear(JUMP))
        return sounds

    def open(self) -> None:
        """Start the device, unless that has been tried."""
        if self._opened is None:
            self._opened = ExitStack()
            self._opened.enter_context(self.device)

    def close(self) -> None:
        """Stop the device."""
        if self._opened:
            self._opened.close()
