"""The Walled City's opening film, `game/city/film.avi`: three flights through the living city, and its title.

`python -m game.forge film draft` writes `draft.avi`, with a picture every three seconds. Both need PyAV.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.signal import resample_poly

from engine.app.outputs import SOUND_RATE
from engine.app.stills import Studio, open_studio
from engine.app.video import Kind, check_film, open_film
from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.maths import direction
from engine.render.quality import HIGH
from engine.scene.overlay import Overlay
from engine.scene.scene import Camera
from engine.sim.events import JUMP
from engine.sim.tick import TICKS_PER_SECOND, Command
from engine.ui.canvas import CENTRE, Canvas
from engine.ui.ornaments import draw_flourish
from engine.ui.phrasebook import read_phrases
from engine.ui.theme import BONE, INK, LOGO
from game import city
from game.city.launch import FILM, CitySetup, atlas_of
from game.city.rules.atlas import TICKS_AN_HOUR
from game.city.rules.land import slope_height
from game.city.simulation import CitySimulation
from game.city.view.flight import Flight
from game.city.view.view import CityView
from game.forge.sounds.signals import RATE, decibels
from game.forge.voices import maqam, synthesise

SIZE, FRAME_RATE = (896, 384), 20
# Less what a software renderer is slowest at, and the encoder would blur away.
QUALITY = replace(HIGH, samples=0, anisotropy=1, shadow_taps=4, cascade_size=1536, cascade_share=20_000)
ASPECT = SIZE[0] / SIZE[1]
SECONDS = 15.75  # 28 beats of the overture, whose parts begin on beats 0, 8 and 16
CUTS = 0.0, SECONDS * 8 / 28, SECONDS * 16 / 28, SECONDS
FADE, DIP = 0.9, 0.2  # seconds, at the two ends and on each side of a cut
TITLE_AT, TITLE_RISES = 10.6, 1.4
SETTLING = 8 * TICKS_PER_SECOND  # before the first frame, so that people are on their way
MUSIC_LEVEL, MARKET_LEVEL = -17.0, -29.0  # dBFS
_H264 = {"crf": "24", "maxrate": "345k", "bufsize": "700k", "preset": "slow"}
AVI = Kind("avi", {}, "libx264", _H264, "libmp3lame", sound_bits=56_000, frame_rate=FRAME_RATE)


class _Take(NamedTuple):
    hour: float
    camera: Callable[[float], Camera]  # at a time from the take's start


def build(names: Sequence[str]) -> None:
    """Record it."""
    if set(names) - {"draft"}:
        raise UserError(f"There is no film called {names[0]!r}", "Name none, or draft")
    check_film(FILM.with_suffix(".mp4"), SIZE)
    path = Path("draft.avi") if names else FILM
    sound = _sound_track().reshape(-1, SOUND_RATE // FRAME_RATE, 2)
    with open_studio(SIZE, QUALITY) as studio, open_film(path, SIZE, AVI) as film:
        for pixels, samples in zip(_frames(studio, held=3 * FRAME_RATE if names else 1), sound, strict=True):
            film.add(pixels.round().astype(np.uint8), samples)
    print(f"{path}: {path.stat().st_size // 1000} kB written", file=sys.stderr)


def _frames(studio: Studio, held: int) -> Iterator[Floats]:
    """Only one in `held` is drawn."""
    simulation = CitySimulation(atlas_of(CitySetup()))
    view, flight = CityView(simulation.client, studio.viewport.detail), Flight(simulation.client.plan)
    for _ in range(SETTLING):
        simulation.step(Command())
    takes = (
        _Take(6.15, lambda seconds: flight.camera(88 + 1.1 * seconds, ASPECT, 1)),
        _Take(10.5, partial(_through_the_market, simulation)),
        _Take(17.85, lambda seconds: flight.camera(12 + 1.2 * seconds, ASPECT, 1)),
    )
    for take, start, end in zip(takes, CUTS, CUTS[1:], strict=False):
        simulation.world.first_hour = (take.hour - simulation.world.tick / TICKS_AN_HOUR) % 24
        simulation.restore(simulation.snapshot())  # which tells the client of the new hour
        view.observe(JUMP)
        ticks = 0
        for frame in range(round((end - start) * FRAME_RATE)):
            seconds = frame / FRAME_RATE
            while ticks <= seconds * TICKS_PER_SECOND:
                view.observe(simulation.step(Command()))
                ticks += 1
            if frame % held == 0:
                is_cut = frame == 0 or held > 1
                viewport = replace(studio.viewport, camera=take.camera(seconds), hud=False, patient=is_cut)
                scene = view.scene(seconds * TICKS_PER_SECOND - ticks + 1, viewport)
                picture = np.asarray(studio.photograph(replace(scene, overlay=_title(start + seconds))))
            since, left = start + seconds, SECONDS - start - seconds
            yield picture * min(
                1.0, since / FADE, left / FADE, (seconds + DIP / 4) / DIP, (end - since) / DIP
            )


def _through_the_market(simulation: CitySimulation, seconds: float) -> Camera:
    """Just over people's heads, from before the player toward the tower."""
    x, _, z = simulation.client.plan.start
    z -= 1 + 1.1 * seconds
    eye = np.array((x, slope_height(simulation.client.land, float(x), float(z)) + 2.1 + 0.1 * seconds, z))
    return Camera(eye, direction(94 - 1.2 * seconds, 0.9 * seconds - 2), ASPECT, 36)


def _title(seconds: float) -> Overlay:
    """In English and in Hebrew, on the side that the flight leaves free."""
    canvas, shown = Canvas(SIZE), min(max((seconds - TITLE_AT) / TITLE_RISES, 0.0), 1.0)
    english, hebrew = (
        read_phrases(Path(city.__file__).with_name("words"), each)["title"] for each in ("en", "he")
    )
    x, y, style = 0.3 * canvas.width, 0.25 * canvas.height, LOGO._replace(size=0.105 * canvas.height)
    with canvas.faded(shown):
        canvas.box(
            (x - 4.6 * style.size, y - style.size, 9.2 * style.size, 2.8 * style.size),
            INK,
            0.25,
            60,
            blur=200,
        )
        canvas.text(str(english), x, y, style, CENTRE, width=0.52 * canvas.width)
        draw_flourish(canvas, x, y + 0.45 * style.size, 3 * style.size)
        canvas.text(
            str(hebrew),
            x,
            y + 1.5 * style.size,
            style._replace(size=0.75 * style.size, tracking=0, colour=BONE),
            CENTRE,
        )
    return canvas.overlay()


def _sound_track() -> Floats:
    """The overture, with the market's murmur under the second take."""
    music = maqam.overture(np.random.default_rng(1), SECONDS)
    times, (_, enters, leaves, _) = np.arange(len(music)) / RATE, CUTS
    presence = np.interp(times, (enters - DIP, enters + DIP, leaves - DIP, leaves + 1), (0, 1, 1, 0))
    market = np.resize(synthesise("murmur", 0), len(music)) * presence
    mono = resample_poly(music * decibels(MUSIC_LEVEL) + market * decibels(MARKET_LEVEL), SOUND_RATE, RATE)
    return np.column_stack((mono, mono)).astype(np.float32)
