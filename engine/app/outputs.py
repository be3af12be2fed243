"""The files that a run can write as it goes: a trace, a recording and its sound."""

import sys
from contextlib import ExitStack
from pathlib import Path

from engine.app.game import Game, RunOptions
from engine.app.loop import AfterTick
from engine.sim.events import Events
from engine.sim.recording import Recorder
from engine.sim.tick import TICKS_PER_SECOND, Command, Simulation
from engine.sim.trace import Tracer

STANDARD_OUTPUT = Path("-")
WAV_RATE = 48_000


def open_outputs(
    game: Game, simulation: Simulation, options: RunOptions, files: ExitStack
) -> dict[str, AfterTick]:
    """The observers that write them. `files` finishes each, also when the run is interrupted."""
    observers: dict[str, AfterTick] = {}
    if options.trace:
        to_terminal = options.trace == STANDARD_OUTPUT
        file = sys.stdout.buffer if to_terminal else files.enter_context(options.trace.open("wb"))
        observers["trace"] = Tracer(simulation, file).after_tick
    if options.record:
        recorder, path = Recorder(game.name, game.setup, simulation), options.record
        files.callback(lambda: path.write_bytes(recorder.file_contents()))
        observers["recording"] = recorder.after_tick
    if options.wav:
        observers["wav"] = _wav_writer(game, simulation, options.wav, files)
    return observers


def _wav_writer(game: Game, simulation: Simulation, path: Path, files: ExitStack) -> AfterTick:
    import soundfile

    from engine.audio import Mixer, Speaker

    file = files.enter_context(path.open("wb"))
    wav = files.enter_context(soundfile.SoundFile(file, "w", WAV_RATE, 2, "PCM_16", format="WAV"))
    mixer = Mixer(WAV_RATE)
    speaker, sounds = Speaker(mixer, backdrop=False), game.make_sounds and game.make_sounds(simulation)

    def after_tick(command: Command, events: Events) -> None:
        if sounds:
            speaker.play(sounds.hear(events))
        wav.write(mixer.render(WAV_RATE // TICKS_PER_SECOND))

    return after_tick
