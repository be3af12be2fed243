"""Shows games in a window: wires the window, a renderer and the sound device to the main loop."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple, Self

from engine.app import crash
from engine.app.attendant import Attendant, Showing
from engine.app.chain import Chain
from engine.app.frontend import WindowFrontend
from engine.app.game import Game, RunOptions, Sounds, View
from engine.app.loading import LoadingScreen
from engine.app.loop import ANIMATION, SOUND, RunMaker, main_loop
from engine.app.memory import loading_memory, settled_memory
from engine.app.meter import FrameMeter
from engine.app.outputs import open_outputs
from engine.app.picture import Picture
from engine.app.shader_news import ShaderNews
from engine.app.sound_system import SoundSystem
from engine.app.stills import Studio
from engine.audio import Mixer
from engine.audio.device import SoundDevice
from engine.core.errand import Errand
from engine.input.bindings import Bindings
from engine.input.controls import Controls
from engine.platform.screen import Screen
from engine.render.device import describe_context
from engine.render.quality import LOW, preset_for
from engine.render.renderer import Renderer
from engine.render.targets import Target
from engine.scene.scene import Scene, Viewport
from engine.sim.events import JUMP
from engine.sim.tick import Command, Simulation
from engine.ui.audience import audience
from engine.ui.prompts import Prompts


class _Loaded(NamedTuple):
    simulation: Simulation
    view: View
    first_scene: Scene
    sounds: Sounds | None


class Theatre:
    """Within a `with` block, shows one game after another. Each has a renderer of its own, which goes with it."""

    def __init__(
        self,
        screen: Screen,
        meter: FrameMeter | None = None,
        sound_device: Callable[[Mixer], SoundDevice] = SoundDevice,
    ) -> None:
        """Every frame is measured into `meter`. With none, frames are measured only while F3's graph shows."""
        self.screen, self._meter = screen, meter
        crash.note_device(device := describe_context())
        self.picture = Picture(preset_for(device[0]))
        self._has_shown = False
        self.sound = SoundSystem(sound_device)
        self.prompts = Prompts(Bindings({}), screen.key_label)
        audience.prompt = self.prompts.prompt

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.sound.close()

    def show(
        self,
        game: Game,
        options: RunOptions,
        make_run: RunMaker,
        attendant: Attendant,
        adjust: Callable[[Showing], None] = lambda showing: None,
    ) -> None:
        """Run a game until it is over, the attendant is done, or the window is closed.

        `adjust` is called once it has loaded, to apply the player's bindings and feel.
        """
        self.prompts.bindings, self.picture.least = game.bindings, LOW
        crash.watch(game)
        self.screen.set_title(game.title)
        self.screen.set_vsync(not options.uncapped)
        controls, run = Controls(game.bindings), None
        with ExitStack() as outputs:
            while True:  # once for each preset that the player tries
                with ExitStack() as stage:
                    renderer = Renderer(self.picture.preset)
                    stage.callback(renderer.release)
                    if not (loaded := self._load(game, run.simulation if run else None, renderer)):
                        return
                    stage.enter_context(settled_memory())
                    if run is None:
                        run = make_run(loaded.simulation, controls)
                        open_outputs(game, run, options, outputs)
                    showing = Showing(game, run, controls, self.prompts, self.screen, loaded.view, renderer)
                    adjust(showing)
                    self._perform(showing, loaded.sounds, options, attendant)
                    if renderer.quality is self.picture.preset or attendant.done or self.screen.closing:
                        attendant.end()
                        _take_screenshot(showing, options, attendant)
                        return

    def _load(self, game: Game, simulation: Simulation | None, renderer: Renderer) -> _Loaded | None:
        """Get ready behind the game's film, and a progress bar. None if the window is closed meanwhile."""
        screen, viewport = LoadingScreen(self.screen, game.title), renderer.viewport(self.screen.size)

        def load() -> Errand[_Loaded]:
            return Errand(lambda: self._prepare(game, simulation, renderer, viewport), urgent=True)

        with loading_memory(after_a_game=self._has_shown):
            if game.film and simulation is None:
                from engine.app.projector import show_film

                loading, screen = show_film(game.film, screen, self.sound, self.prompts, load)
            else:
                loading = load()
            if loaded := screen.wait_for(loading, meanwhile=renderer.upload_prepared):
                renderer.rehearse(loaded.first_scene, loaded.view.models, Target(self.screen.size))
        self._missed, self._has_shown = screen.missed, True
        return loaded

    def _prepare(
        self, game: Game, started: Simulation | None, renderer: Renderer, viewport: Viewport
    ) -> _Loaded:
        """Everything that needs no GL, with a rehearsal of each system, so that nothing compiles in play."""
        renderer.expect(outdoor_materials=game.outdoor_materials())
        simulation = started or game.start()
        # Decoding sounds, like decoding images, runs on the other core while this thread is in Python.
        hearing = Errand(lambda: self.sound.prepare(game, simulation), urgent=True)
        view = game.make_view(simulation, viewport.detail)
        renderer.expect(view.models)
        view.observe(JUMP)
        scene = view.scene(0.0, viewport)
        renderer.prepare(scene, view.models)
        game.start().step(Command())
        return _Loaded(simulation, view, scene, hearing.result())

    def _perform(
        self, showing: Showing, sounds: Sounds | None, options: RunOptions, attendant: Attendant
    ) -> None:
        observers = showing.run.observers
        observers[ANIMATION] = lambda command, events: showing.view.observe(events)
        if sounds:
            self.sound.open()
            observers[SOUND] = lambda command, events: self.sound.speaker.play(sounds.hear(events))
        panels = [showing.game.make_panel()] if showing.game.make_panel else []
        attendants = Chain(ShaderNews(), attendant, *panels, leader=attendant)
        attendants.begin(showing)
        frontend = WindowFrontend(
            showing, attendants, self.picture, self.sound, options.uncapped, self._meter
        )
        frontend.handle(self._missed)
        try:
            main_loop(showing.run, frontend)
        except OSError:  # such as a trace on a full disk. The game itself is sound, and should be kept
            attendant.end()
            raise
        self.sound.speaker.fall_silent()
        self.screen.capture_mouse(False)


def _take_screenshot(showing: Showing, options: RunOptions, attendant: Attendant) -> None:
    if options.screenshot:
        studio = Studio(showing.renderer, options.size)
        scene = showing.view.scene(1.0, attendant.viewport(studio.viewport))
        studio.save(scene, options.screenshot)
