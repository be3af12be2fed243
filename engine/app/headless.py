"""Runs a game with no window, sound device or pacing."""

from contextlib import ExitStack

from engine.app.game import Game, RunOptions
from engine.app.loop import RunMaker, main_loop
from engine.app.outputs import open_outputs
from engine.input.controls import Controls
from engine.sim.events import JUMP


class _FlatOut:
    """A frontend that waits for nothing and shows nothing."""

    def begin_frame(self) -> int:
        return 1

    def end_frame(self) -> None:
        pass


def run_headless(game: Game, options: RunOptions, make_run: RunMaker) -> None:
    """Run to the end. OpenGL is opened only for a screenshot, and draws only that."""
    with ExitStack() as stack:
        run = make_run(game.start(), Controls(game.bindings))
        if options.screenshot:
            from engine.app.stills import open_studio

            studio = stack.enter_context(open_studio(options.size, options.quality))
            view = game.make_view(run.simulation, studio.viewport.detail)
            view.observe(JUMP)
            run.observers["animation"] = lambda command, events: view.observe(events)
        run.observers |= open_outputs(game, run.simulation, options, stack)
        main_loop(run, _FlatOut())
        if options.screenshot:
            studio.photograph(view.scene(1.0, studio.viewport)).save(options.screenshot)
