"""Runs a game in a window: wires the window, the renderer and the sound device to the main loop."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from engine.app.frontend import Devices, WindowFrontend
from engine.app.game import Game, RunOptions, Sounds, View
from engine.app.loading import LoadingScreen
from engine.app.loop import RunMaker, main_loop
from engine.app.memory import settled_memory
from engine.app.meter import FrameMeter
from engine.app.outputs import open_outputs
from engine.app.stills import Studio
from engine.audio import Mixer, Speaker
from engine.audio.device import SoundDevice
from engine.core.errand import Errand
from engine.input.controls import Controls
from engine.platform.screen import Screen
from engine.render.device import describe_context
from engine.render.quality import PRESETS, preset_for
from engine.render.renderer import Renderer
from engine.render.targets import Target
from engine.scene.scene import Scene, Viewport
from engine.sim.events import NO_EVENTS
from engine.sim.tick import Command, Simulation


class _Loaded(NamedTuple):
    simulation: Simulation
    view: View
    first_scene: Scene
    sounds: Sounds | None
    mixer: Mixer
    speaker: Speaker


def run_in_window(
    window: Screen,
    game: Game,
    options: RunOptions,
    make_run: RunMaker,
    meter: FrameMeter | None = None,
    sound_device: Callable[[Mixer], SoundDevice] = SoundDevice,
) -> None:
    """Run until the end or until the window is closed, measuring every frame if there is a `meter`."""
    with ExitStack() as stack:
        window.set_vsync(not options.uncapped)
        quality = PRESETS[options.quality] if options.quality else preset_for(describe_context()[0])
        screen = LoadingScreen(window, game.title)
        renderer = Renderer(quality)
        viewport = renderer.viewport(window.size)
        loading = Errand(lambda: _load(game, renderer, viewport), urgent=True)
        if not (loaded := screen.wait_for(loading, meanwhile=renderer.upload_prepared)):
            return
        simulation, view, first_scene, sounds, mixer, speaker = loaded
        renderer.rehearse(first_scene, view.models, Target(window.size))
        stack.enter_context(settled_memory())

        controls = Controls(game.bindings)
        run = make_run(simulation, controls)
        run.observers["animation"] = lambda command, events: view.observe(events)
        device = sound_device(mixer)
        if sounds:
            stack.enter_context(device)
            run.observers["sound"] = lambda command, events: speaker.play(sounds.hear(events))
        run.observers |= open_outputs(game, simulation, options, stack)
        devices = Devices(window, renderer, mixer, device, controls)
        main_loop(run, WindowFrontend(game, options, view, devices, meter))
        if options.screenshot:
            studio = Studio(renderer, options.size)
            studio.photograph(view.scene(1.0, studio.viewport)).save(options.screenshot)


def _load(game: Game, renderer: Renderer, viewport: Viewport) -> _Loaded:
    """Everything that needs no GL, with a rehearsal of each system, so that nothing compiles in play."""
    simulation = game.start()
    # Decoding sounds, like decoding images, runs on the other core while this thread is in Python.
    hearing = Errand(lambda: _load_sound(game, simulation), urgent=True)
    view = game.make_view(simulation, viewport.detail)
    view.observe(NO_EVENTS)
    scene = view.scene(0.0, viewport)
    renderer.prepare(scene, view.models)
    game.start().step(Command())
    return _Loaded(simulation, view, scene, *hearing.result())


def _load_sound(game: Game, simulation: Simulation) -> tuple[Sounds | None, Mixer, Speaker]:
    mixer = Mixer()
    speaker, sounds = Speaker(mixer), game.make_sounds(simulation) if game.make_sounds else None
    if sounds:
        SoundDevice.prepare()
        speaker.play(sounds.hear(NO_EVENTS))
    return sounds, mixer, speaker
