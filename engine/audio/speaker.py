"""Turns each tick's `Soundscape` into voices, and keeps them with their sources."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from engine.assets.sound import load_sound
from engine.assets.stamps import Stamp, stamp_of
from engine.audio import orders
from engine.audio.mixer import Mixer
from engine.audio.orders import MAX_GAIN, MAX_PITCH, MIN_PITCH, NO_VOICE
from engine.audio.state import ORDER, Record
from engine.core.arrays import Array, Floats
from engine.core.kernels import kernel
from engine.scene.sound import ANY_CHANNEL, CUE, UNPLACED, Group, Sound, Soundscape

# What each of the mixer's slots is playing for us.
_TRACK = np.dtype(
    [
        ("voice", np.int64),
        ("sound", np.int32),
        ("source", np.int64),
        ("channel", np.int32),
        ("cued", np.bool_),
    ],
    align=True,
)


class Speaker:
    """Plays a game through a mixer. Without `backdrop`, ambience and music are left out."""

    def __init__(self, mixer: Mixer, backdrop: bool = True) -> None:
        self._mixer = mixer
        self._backdrop = backdrop
        self._bank: tuple[Sound, ...] = ()
        self._sounds = np.zeros(0, ORDER)  # by index in the bank; of length 0 until loaded
        self._clips: dict[tuple[Path, Stamp], int] = {}
        self._loading: list[tuple[int, Future[Record]]] = []
        self._tracks = np.zeros(mixer.voices, _TRACK)
        self._tracks["voice"] = NO_VOICE

    def play(self, soundscape: Soundscape) -> None:
        """Take one tick's sound. The first with a new bank waits for its effects to be decoded."""
        if soundscape.bank is not self._bank:
            self._load(soundscape.bank)
        if self._loading and self._loading[0][1].done():
            index, loaded = self._loading.pop(0)
            self._sounds[index] = loaded.result()
        cues = np.ascontiguousarray(soundscape.cues)
        places = np.ascontiguousarray(soundscape.places, np.float32)
        if cues.dtype != CUE or places.shape[1:] != (3,):
            raise ValueError("a soundscape needs cues that are rows of CUE, and places of shape [n, 3]")
        muffling = np.ascontiguousarray(soundscape.muffling, np.float32)
        self._mixer.listen(
            soundscape.listener, soundscape.heading, soundscape.hearing, soundscape.reverberation
        )
        states, renumbered = self._mixer.states, bool(soundscape.renumbered)
        if (faulty := _perform(states, self._tracks, self._sounds, cues, places, muffling, renumbered)) >= 0:
            raise ValueError(
                f"the cue {cues[faulty]} has a field or a place out of range, or is a loop with no channel"
            )

    def wait_for_backdrop(self) -> None:
        """Block until the bank's ambience and music are decoded, for a mix that must not depend on the clock."""
        while self._loading:
            index, loaded = self._loading.pop(0)
            self._sounds[index] = loaded.result()

    def fall_silent(self) -> None:
        """Stop all that the soundscapes so far have started."""
        for voice in self._tracks["voice"]:
            self._mixer.stop(voice)
        self._tracks["voice"] = NO_VOICE

    def chime(self, sound: Sound, gain: float) -> None:
        """Play a short sound in both ears that is no part of a game, such as a menu's."""
        self._mixer.play(self._clip_of(sound), gain=gain, group=sound.group)

    def _load(self, bank: tuple[Sound, ...]) -> None:
        self.fall_silent()
        self._sounds, self._loading = np.zeros(len(bank), ORDER), []
        background = ThreadPoolExecutor(1, "sounds")
        for index, sound in enumerate(bank):
            if sound.group == Group.EFFECTS:
                self._sounds[index] = self._decode(sound)
            elif self._backdrop:
                self._loading.append((index, background.submit(self._decode, sound)))
        background.shutdown(wait=False)
        self._bank = bank

    def _decode(self, sound: Sound) -> Record:
        return self._mixer.order_for(self._clip_of(sound), sound.loop, sound.group)[0]

    def _clip_of(self, sound: Sound) -> int:
        """A mixer keeps its clips for good, so each save of a file is added once, however often banks change."""
        if (save := (sound.path, stamp_of(str(sound.path)))) not in self._clips:
            self._clips[save] = self._mixer.add_clip(*load_sound(sound.path))
        return self._clips[save]


@kernel
def _is_source(places: Floats, source: int) -> bool:
    return 0 <= source < len(places) and orders.is_place(places, source)


@kernel
def _is_playable(cue: Record, sounds: Array, places: Floats) -> bool:
    if not 0 <= cue.sound < len(sounds) or (sounds[cue.sound].loop and cue.channel == ANY_CHANNEL):
        return False
    in_range = 0 <= cue.gain <= MAX_GAIN and MIN_PITCH <= cue.pitch <= MAX_PITCH
    return in_range and (cue.source == UNPLACED or _is_source(places, cue.source))


@kernel
def _muffling_of(muffling: Floats, source: int) -> float:
    return min(muffling[source], 1.0) if 0 <= source < len(muffling) and muffling[source] > 0 else 0.0


@kernel
def _obey(state: Record, tracks: Array, sounds: Array, cue: Record, places: Floats, muffling: Floats) -> None:
    """Keep a loop going, or start a sound in place of whatever is on the cue's channel."""
    if cue.channel != ANY_CHANNEL:
        for track in tracks:
            if track.source == cue.source and track.channel == cue.channel and track.voice != NO_VOICE:
                if track.sound == cue.sound and sounds[cue.sound].loop:
                    orders.change(state, track.voice, np.float64(cue.gain), np.float64(cue.pitch))
                    track.cued = True
                    return
                orders.stop(state, track.voice)
                track.voice = NO_VOICE
    if sounds[cue.sound].length == 0:
        return
    order = sounds[cue.sound]
    order.gain, order.pitch, order.placed = cue.gain, cue.pitch, cue.source != UNPLACED
    order.muffling = _muffling_of(muffling, cue.source)
    if order.placed:
        for axis in range(3):
            order.position[axis] = places[cue.source, axis]
    voice = orders.start(state, order)
    if voice != NO_VOICE:
        track = tracks[voice % len(tracks)]
        track.voice, track.sound, track.source, track.channel = voice, cue.sound, cue.source, cue.channel
        track.cued = True


@kernel
def _perform(
    states: Array,
    tracks: Array,
    sounds: Array,
    cues: Array,
    places: Floats,
    muffling: Floats,
    renumbered: bool,
) -> int:
    """Move the voices and obey the cues. Returns -1, or the row of a faulty cue, having done nothing."""
    state = states[0]
    for row, cue in enumerate(cues):
        if not _is_playable(cue, sounds, places):
            return row
    for track in tracks:
        track.cued = False
        if track.voice == NO_VOICE or not orders.is_playing(state, track.voice):
            track.voice = NO_VOICE
        elif not renumbered and _is_source(places, track.source):
            state.latest[track.voice % len(tracks)].muffling = _muffling_of(muffling, track.source)
            orders.move(state, track.voice, places, track.source)
        elif track.source != UNPLACED:
            orders.stop(state, track.voice)
            track.voice = NO_VOICE
    for cue in cues:
        _obey(state, tracks, sounds, cue, places, muffling)
    for track in tracks:
        if track.voice != NO_VOICE and sounds[track.sound].loop and not track.cued:
            orders.stop(state, track.voice)
    return -1
