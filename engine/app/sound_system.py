"""The one mixer and sound device that every game in a window plays through."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from engine.app.game import Game, Sounds
from engine.audio import Mixer, Speaker
from engine.audio.device import SoundDevice
from engine.core.arrays import Floats
from engine.scene.sound import Group
from engine.sim.events import JUMP
from engine.sim.tick import Simulation


class SoundSystem:
    """`mixer`, `speaker` and `device` are there from the first `make` or `prepare`, which may have to compile them."""

    def __init__(self, make_device: Callable[[Mixer], SoundDevice]) -> None:
        self._make_device = make_device
        self._is_made = False
        self._volumes: dict[Group, float] = {}
        self._held: int | None = None  # the voice of a film that is over
        self._opened: ExitStack | None = None

    def make(self) -> None:
        """Make the three, unless they are there."""
        if not self._is_made:
            self.mixer = Mixer()
            self.speaker, self.device = Speaker(self.mixer), self._make_device(self.mixer)
            self._is_made = True
            self.set_volumes(self._volumes)

    def set_volumes(self, volumes: dict[Group, float]) -> None:
        """Now, or when there is a mixer."""
        self._volumes = volumes
        if self._is_made:
            for group, volume in volumes.items():
                self.mixer.set_volume(group, volume)

    def prepare(self, game: Game, simulation: Simulation) -> Sounds | None:
        """A game's sounds, decoded and rehearsed. It is for another thread, while no game is being shown."""
        self.make()
        if game.make_sounds is None:
            return None
        SoundDevice.prepare()
        sounds = game.make_sounds(simulation)
        self.speaker.play(sounds.hear(JUMP))
        return sounds

    @contextmanager
    def accompanying(self, samples: Floats, rate: int) -> Iterator[None]:
        """Play a film's music within the block, during which another thread may `prepare`."""
        self.open()
        self.mixer.paused = False
        voice = self.mixer.play(self.mixer.add_clip(samples, rate), group=Group.MUSIC)
        try:
            yield
        finally:
            # The mixer takes orders from one thread at a time, so until the next `open` it is only paused.
            self.mixer.paused, self._held = True, voice

    def open(self) -> None:
        """Start the device, unless that has been tried."""
        if self._held is not None:
            self.mixer.stop(self._held)
            self._held = None
        if self._opened is None:
            self._opened = ExitStack()
            self._opened.enter_context(self.device)

    def close(self) -> None:
        """Stop the device."""
        if self._opened:
            self._opened.close()
