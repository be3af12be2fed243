"""256 moving voices: our mixer against OpenAL Soft's, on its loopback device, linear and with no HRTF."""

import ctypes
import importlib.util
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import numba
import numpy as np

from engine.audio import Mixer
from engine.core.arrays import Floats, Ints
from peers.race import Result, Runner, race

RATE, CLIP_RATE = 48_000, 44_100
VOICES, CLIPS = 256, 16
FRAMES, TICKS = 800, 60  # one second, a tick at a time
SPEED = 1.5  # metres a second

# Each voice is pitched to a tone of its own, by which it can be found in the mix.
TONES = 400 + 8 * np.arange(VOICES)
CLIP_OF_VOICE = np.arange(VOICES) * CLIPS // VOICES
CLIP_TONES = TONES[:: VOICES // CLIPS] + 59
PITCHES = TONES / CLIP_TONES[CLIP_OF_VOICE]
SIDES = np.where(np.arange(VOICES) % 2, 1, -1)

NOTE = "OpenAL only pans. We also delay and dull the far ear. Its sources are moved from compiled code."

_ALC_FREQUENCY, _ALC_MONO_SOURCES, _ALC_HRTF = 0x1007, 0x1010, 0x1992
_ALC_FORMAT_CHANNELS, _ALC_STEREO, _ALC_FORMAT_TYPE, _ALC_FLOAT = 0x1990, 0x1501, 0x1991, 0x1406
_AL_PITCH, _AL_POSITION, _AL_LOOPING, _AL_BUFFER = 0x1003, 0x1004, 0x1007, 0x1009
_AL_FORMAT_MONO_FLOAT32, _AL_SOURCE_RESAMPLER, _LINEAR = 0x10010, 0x1212, 1


def _clips() -> list[Floats]:
    seconds = np.arange(CLIP_RATE) / CLIP_RATE
    return [(0.01 * np.sin(2 * np.pi * tone * seconds)).astype(np.float32) for tone in CLIP_TONES]


def _paths(seed: int) -> Floats:
    """Positions `[TICKS, VOICES, 3]`: each voice goes round a small circle on its own side."""
    random = np.random.default_rng(seed)
    centres = np.stack((SIDES * random.uniform(3, 8, VOICES), random.uniform(-3, 3, VOICES)), axis=-1)
    angles = 2 * np.pi * (np.arange(TICKS)[:, None] / TICKS + random.random(VOICES))
    paths = np.zeros((TICKS, VOICES, 3), np.float32)
    paths[..., ::2] = centres + SPEED / (2 * np.pi) * np.stack((np.cos(angles), np.sin(angles)), axis=-1)
    return paths


def _has_every_voice_on_its_side(ticks: list[Floats]) -> bool:
    second = np.concatenate(ticks)
    spectrum = np.abs(np.fft.rfft(second * np.hanning(RATE)[:, None], axis=0))
    left, right = spectrum[TONES].T
    between_tones = np.median(spectrum[TONES + 4])
    return bool(np.all(np.sign(right - left) == SIDES) and np.maximum(left, right).min() > 10 * between_tones)


class _Ours:
    def __init__(self, positions: Floats) -> None:
        self._mixer = Mixer(RATE, VOICES)
        clips = [self._mixer.add_clip(samples, CLIP_RATE) for samples in _clips()]
        voices = zip(CLIP_OF_VOICE, positions, PITCHES, strict=True)
        handles = [self._mixer.play(clips[clip], place, pitch, loop=True) for clip, place, pitch in voices]
        self._voices = np.array(handles)

    def move(self, positions: Floats) -> None:
        self._mixer.move(self._voices, positions)

    def render(self) -> Floats:
        return self._mixer.render(FRAMES)


@numba.njit
def _place_sources(set_vector: Any, sources: Ints, positions: Floats) -> None:
    for row, source in enumerate(sources):
        set_vector(source, _AL_POSITION, positions[row, 0], positions[row, 1], positions[row, 2])


class _OpenAL:
    """The library that cyal ships, called directly: cyal has no loopback device."""

    def __init__(self, positions: Floats) -> None:
        package = importlib.util.find_spec("cyal")
        if package is None or package.origin is None:
            raise ModuleNotFoundError("cyal is not installed", name="cyal")
        library = min(Path(package.origin).parent.glob("*[Oo]pen[Aa][Ll]*"))
        self._al = al = ctypes.CDLL(str(library))
        al.alcLoopbackOpenDeviceSOFT.restype = al.alcCreateContext.restype = ctypes.c_void_p
        al.alSource3f.argtypes = [ctypes.c_uint, ctypes.c_int, *[ctypes.c_float] * 3]
        al.alSource3f.restype = None
        attributes = {
            _ALC_FREQUENCY: RATE,
            _ALC_FORMAT_CHANNELS: _ALC_STEREO,
            _ALC_FORMAT_TYPE: _ALC_FLOAT,
            _ALC_MONO_SOURCES: VOICES,
            _ALC_HRTF: 0,
            0: 0,
        }
        self._device = ctypes.c_void_p(al.alcLoopbackOpenDeviceSOFT(None))
        pairs = np.array(list(attributes.items()), np.int32)
        self._context = ctypes.c_void_p(al.alcCreateContext(self._device, pairs.ctypes))
        al.alcMakeContextCurrent(self._context)

        buffers, self._sources = np.zeros(CLIPS, np.uint32), np.zeros(VOICES, np.uint32)
        al.alGenBuffers(CLIPS, buffers.ctypes)
        al.alGenSources(VOICES, self._sources.ctypes)
        for buffer, samples in zip(buffers.tolist(), _clips(), strict=True):
            al.alBufferData(buffer, _AL_FORMAT_MONO_FLOAT32, samples.ctypes, samples.nbytes, CLIP_RATE)
        for source, clip, pitch in zip(self._sources.tolist(), CLIP_OF_VOICE, PITCHES, strict=True):
            al.alSourcei(source, _AL_BUFFER, int(buffers[clip]))
            al.alSourcei(source, _AL_LOOPING, 1)
            al.alSourcei(source, _AL_SOURCE_RESAMPLER, _LINEAR)
            al.alSourcef(source, _AL_PITCH, ctypes.c_float(pitch))
        self.move(positions)
        al.alSourcePlayv(VOICES, self._sources.ctypes)

    def move(self, positions: Floats) -> None:
        _place_sources(self._al.alSource3f, self._sources, positions)

    def render(self) -> Floats:
        out = np.empty((FRAMES, 2), np.float32)
        self._al.alcRenderSamplesSOFT(self._device, out.ctypes, FRAMES)
        return out

    def close(self) -> None:
        self._al.alDeleteSources(VOICES, self._sources.ctypes)
        self._al.alcMakeContextCurrent(None)
        self._al.alcDestroyContext(self._context)
        self._al.alcCloseDevice(self._device)


def _runner(name: str, mixer: _Ours | _OpenAL, paths: Floats, moving: bool) -> Runner:
    def play_one_second() -> list[Floats]:
        ticks = []
        for positions in paths:
            if moving:
                mixer.move(positions)
            ticks.append(mixer.render())
        return ticks

    return Runner(name, play_one_second, _has_every_voice_on_its_side)


def races(seed: int = 1) -> Iterator[Result]:
    """The time for one tick's sound: moving every voice and mixing, and mixing alone."""
    paths = _paths(seed)
    ours = _Ours(paths[-1])
    with closing(_OpenAL(paths[-1])) as peer:
        for work, moving, target in (("move and mix", True, 2.0), ("mix alone", False, 1.2)):
            yield race(
                f"{VOICES} voices, {work}",
                _runner("Mixer", ours, paths, moving),
                [_runner("OpenAL Soft", peer, paths, moving)],
                target,
                NOTE,
                laps=15,
                units=TICKS,
            )
