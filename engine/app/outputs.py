"""What a run writes as it goes: its recording, which is always kept, and any trace or sound file."""

import io
import sys
import tempfile
import wave
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from engine.app import crash
from engine.app.game import Game, RunOptions
from engine.app.loop import RECORDING, WAV_SOUND, Run
from engine.core.errors import UserError
from engine.sim.events import JUMP, Events
from engine.sim.recorder import Recorder
from engine.sim.recording import Recording, write_recording
from engine.sim.tick import TICKS_PER_SECOND, Command
from engine.sim.trace import Tracer

STANDARD_OUTPUT = Path("-")
SOUND_RATE = 48_000
SAMPLES_A_TICK = SOUND_RATE // TICKS_PER_SECOND
CRASH_TICKS, CRASH_ROOM = 5 * 60 * TICKS_PER_SECOND, 16 * 2**20  # what is kept with no --record
WAV_HOURS = 6  # the format holds 4 GiB


class _OutputFile(io.BufferedWriter):
    """One that is written as the run goes. Its errors name it, which those of a full disk would not."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(str(path), "w"))

    def write(self, data: Any) -> int:
        with self._named():
            return super().write(data)

    def flush(self) -> None:
        with self._named():
            super().flush()

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            error.filename = self.name
            raise


def open_outputs(game: Game, run: Run, options: RunOptions, files: ExitStack) -> None:
    """Add the observers that write them. `files` finishes each, also when the run is interrupted."""
    _record(game, run, options.record, files)
    if options.trace:
        to_terminal = options.trace == STANDARD_OUTPUT
        file = sys.stdout.buffer if to_terminal else files.enter_context(_OutputFile(options.trace))
        run.observers["trace"] = Tracer(run.simulation, file).after_tick
    if options.wav:
        _write_wav(game, run, options.wav, files)


def _record(game: Game, run: Run, path: Path | None, files: ExitStack) -> None:
    limits = () if path else (CRASH_TICKS, CRASH_ROOM)
    run.recorder = recorder = Recorder(game.name, game.setup, run.simulation, *limits)
    run.before_step, run.observers[RECORDING] = recorder.before_step, recorder.after_tick
    crash.watch(game, recorder)
    if path:
        files.push(lambda _, error, __: _keep(recorder.recording(isinstance(error, Exception)), path))


def _keep(recording: Recording, path: Path) -> None:
    """It may be hours of play, so if its disk has filled meanwhile, the temporary folder's is tried."""
    try:
        write_recording(path, recording)
    except OSError as error:
        with suppress(OSError):
            write_recording(spare := Path(tempfile.mkdtemp(prefix="afterimage-"), path.name), recording)
            raise UserError(str(error.strerror), f"Copy the recording from {spare}", path) from None
        raise


def _write_wav(game: Game, run: Run, path: Path, files: ExitStack) -> None:
    from engine.audio import Mixer, Speaker

    wav = files.enter_context(wave.Wave_write(files.enter_context(_OutputFile(path))))
    wav.setparams((2, 2, SOUND_RATE, 0, "NONE", ""))
    mixer = Mixer(SOUND_RATE)
    if game.make_sounds:
        speaker, sounds = Speaker(mixer, backdrop=False), game.make_sounds(run.simulation)
        speaker.play(sounds.hear(JUMP))
        run.observers[WAV_SOUND] = lambda command, events: speaker.play(sounds.hear(events))

    def write(command: Command, events: Events) -> None:
        if wav.tell() >= WAV_HOURS * 3600 * SOUND_RATE:
            raise UserError(
                f"is full after {WAV_HOURS} hours", "Give fewer --ticks, or leave out --wav", path
            )
        samples = np.rint(mixer.render(SAMPLES_A_TICK) * 2**31).astype(np.int32) >> 16
        wav.writeframes(samples.astype(np.int16).tobytes())  # the header too, so a kill leaves a sound file

    run.observers["wav"] = write
