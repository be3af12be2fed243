"""What a run writes as it goes: its recording, which is always kept, and any trace or sound file."""

import sys
from contextlib import ExitStack
from pathlib import Path

from engine.app import crash
from engine.app.game import Game, RunOptions
from engine.app.loop import RECORDING, WAV_SOUND, Run
from engine.sim.events import JUMP
from engine.sim.recorder import Recorder
from engine.sim.recording import write_recording
from engine.sim.tick import TICKS_PER_SECOND
from engine.sim.trace import Tracer

STANDARD_OUTPUT = Path("-")
SOUND_RATE = 48_000
SAMPLES_A_TICK = SOUND_RATE // TICKS_PER_SECOND
CRASH_TICKS, CRASH_ROOM = 5 * 60 * TICKS_PER_SECOND, 16 * 2**20  # what is kept with no --record


def open_outputs(game: Game, run: Run, options: RunOptions, files: ExitStack) -> None:
    """Add the observers that write them. `files` finishes each, also when the run is interrupted."""
    _record(game, run, options.record, files)
    if options.trace:
        to_terminal = options.trace == STANDARD_OUTPUT
        file = sys.stdout.buffer if to_terminal else files.enter_context(options.trace.open("wb"))
        run.observers["trace"] = Tracer(run.simulation, file).after_tick
    if options.wav:
        _write_wav(game, run, options.wav, files)


def _record(game: Game, run: Run, path: Path | None, files: ExitStack) -> None:
    limits = () if path else (CRASH_TICKS, CRASH_ROOM)
    recorder = Recorder(game.name, game.setup, run.simulation, *limits)
    run.before_step, run.observers[RECORDING] = recorder.before_step, recorder.after_tick
    crash.watch(game, recorder)
    if path:
        files.push(
            lambda _, error, __: write_recording(path, recorder.recording(isinstance(error, Exception)))
        )


def _write_wav(game: Game, run: Run, path: Path, files: ExitStack) -> None:
    import soundfile

    from engine.audio import Mixer, Speaker

    file = files.enter_context(path.open("wb"))
    wav = files.enter_context(soundfile.SoundFile(file, "w", SOUND_RATE, 2, "PCM_16", format="WAV"))
    mixer = Mixer(SOUND_RATE)
    if game.make_sounds:
        speaker, sounds = Speaker(mixer, backdrop=False), game.make_sounds(run.simulation)
        speaker.play(sounds.hear(JUMP))
        run.observers[WAV_SOUND] = lambda command, events: speaker.play(sounds.hear(events))
    run.observers["wav"] = lambda command, events: wav.write(mixer.render(SAMPLES_A_TICK))
