"""Runs a game with no window, sound device or pacing."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from engine.app import crash
from engine.app.game import Game, RunOptions, View
from engine.app.loop import ANIMATION, SOUND, Run, RunMaker, main_loop
from engine.app.outputs import SAMPLES_A_TICK, SOUND_RATE, open_outputs
from engine.input.controls import Controls
from engine.sim.events import JUMP, Events
from engine.sim.tick import Command
from engine.ui.audience import audience
from engine.ui.prompts import Prompts

if TYPE_CHECKING:
    from engine.app.stills import Studio


class _FlatOut:
    """A frontend that waits for nothing and shows nothing."""

    def begin_frame(self) -> int:
        return 1

    def end_frame(self) -> None:
        pass


def run_headless(game: Game, options: RunOptions, make_run: RunMaker) -> None:
    """Run to the end. OpenGL is opened only for a screenshot or a film, and draws only that."""
    crash.watch(game)
    with ExitStack() as stack:
        run = make_run(game.start(), Controls(game.bindings))
        if options.screenshot or options.video:
            studio = _open_studio(options, stack)
            audience.prompt = Prompts(game.bindings).prompt
            view = game.make_view(run.simulation, studio.viewport.detail)
            view.observe(JUMP)
            run.observers[ANIMATION] = lambda command, events: view.observe(events)
        open_outputs(game, run, options, stack)
        if options.video:
            _film(game, run, view, studio, options.video, stack)
        main_loop(run, _FlatOut())
        if options.screenshot:
            studio.save(view.scene(1.0, studio.viewport), options.screenshot)


def _open_studio(options: RunOptions, stack: ExitStack) -> "Studio":
    from engine.app.stills import open_studio

    studio = stack.enter_context(open_studio(options.size, options.quality))
    from engine.render.device import describe_context  # only now can OpenGL be imported

    crash.note_device(describe_context())
    return studio


def _film(game: Game, run: Run, view: View, studio: "Studio", path: Path, stack: ExitStack) -> None:
    from engine.app.video import open_film
    from engine.audio import Mixer, Speaker

    film, mixer = stack.enter_context(open_film(path, studio.target.size)), Mixer(SOUND_RATE)
    if game.make_sounds:
        speaker, sounds = Speaker(mixer), game.make_sounds(run.simulation)
        speaker.play(sounds.hear(JUMP))
        speaker.wait_for_backdrop()
        run.observers[SOUND] = lambda command, events: speaker.play(sounds.hear(events))

    def shoot(command: Command, events: Events) -> None:
        studio.renderer.draw(view.scene(1.0, studio.viewport), studio.target)
        film.add(studio.target.read(), mixer.render(SAMPLES_A_TICK))

    run.observers["film"] = shoot
