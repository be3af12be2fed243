"""The sounds of events: speech, things, and blasts. They are few, so this is plain Python."""

import itertools
import math
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.chance import uniform
from engine.core.kernels import kernel
from game.city.body.roster import roster
from game.city.client import CityClient
from game.city.rules.events import HURT
from game.city.rules.folk.events import BLEATED, SPOKE_ARABIC, SPOKE_HEBREW, Phrase
from game.city.rules.land import Land
from game.city.rules.masonry.events import BLOCKS_LANDED, EXPLODED
from game.city.rules.things.events import BROKE, KNOCKED, OPENED, PUT, SHUT, SWUNG, TAKEN, THROWN
from game.city.rules.things.kinds import NAMES
from game.city.sounds.bank import BANK, VOICES
from game.city.sounds.stage import EASING, Stage, muffle, play, put

SOURCES, FUSES = 96, 8  # the first take turns, and each outlasts its sound
MOST_A_TICK = 12
FAR_BLAST = 45.0  # metres, from which only the boom is heard
HARD_KNOCK = 7.0  # metres a second
TICKS_A_RUMBLE = 9  # blocks land on many ticks running
CHILD_UNTIL, OLD_FROM = 14, 62
OLD_WOMAN = 1.22  # the elder's voice from a throat that much shorter

# What a kind of thing sounds like, and at what pitch. Any other is of wood.
_MATERIALS = {
    **{
        "jar": ("clay", 1.0),
        "potsherd": ("clay", 2.1),
        "stone": ("stone", 1.0),
    },
    **{
        "pane": ("glass", 0.7),
        "broken_pane": ("glass", 0.8),
        "shard": ("glass", 1.1),
        "stick": ("wood", 1.3),
    },
    **{"fruit": ("soft", 1.2), "bread": ("soft", 1.0), "basket": ("soft", 0.8)},
}
_PLAIN = {TAKEN: "handle", THROWN: "whoosh", SWUNG: "whoosh", OPENED: "door_open", SHUT: "door_shut"}
_LANGUAGES = {SPOKE_HEBREW: "hebrew", SPOKE_ARABIC: "arabic"}
_FUSE, _LIT_CHARGE = BANK.number_of["fuse"], NAMES.index("lit_charge")


def voice_of(body: Any) -> tuple[str, float]:
    """Which of the `VOICES` a body has, and its pitch: the shorter the higher."""
    if body["age"] < CHILD_UNTIL:
        return "child", 1.03 if body["female"] else 0.97
    voice, usual_height = ("woman", 1.62) if body["female"] else ("man", 1.75)
    pitch = min(max((usual_height / float(body["height"])) ** 0.8, 0.9), 1.12)
    if body["age"] >= OLD_FROM:
        return "elder", OLD_WOMAN if body["female"] else 0.95 * pitch
    return voice, pitch


class Happenings:
    """Its sources are `SOURCES + FUSES` from `first_source` on."""

    def __init__(self, client: CityClient, stage: Stage, first_source: int) -> None:
        self._client, self._stage, self._first_fuse = client, stage, first_source + SOURCES
        self._sources = itertools.cycle(range(first_source, self._first_fuse))
        self._tick, self._rumbled_at = 0, -TICKS_A_RUMBLE
        _sound_at(stage, client.land, first_source, (0.0, 0.0, 0.0), 0, uniform(0, 0), 0.0, 1.0)  # to compile
        stage.sheet.drain()

    def hear(self, events: Array, tick: int) -> None:
        """Cue a tick's `EVENT`s, those that reach farthest first, and the fuses that burn."""
        self._tick = tick
        if len(events):
            loudest = sorted(events.tolist(), key=lambda event: -event[-1])[:MOST_A_TICK]
            for kind, subject, other, amount, x, y, z, _ in loudest:
                self._hear(kind, subject, other, amount, (x, y, z))
        _hear_fuses(self._stage, self._client.land, self._client.things, self._first_fuse)

    def _hear(self, kind: int, subject: int, other: int, amount: float, place: tuple[float, ...]) -> None:
        if kind in _LANGUAGES or kind == BLEATED:
            self._speak(kind, subject, int(amount), place)
        elif kind in _PLAIN:
            self._sound(_PLAIN[kind], place)
        elif kind in (PUT, KNOCKED, BROKE):
            material, pitch = _MATERIALS.get(NAMES[other % len(NAMES)], ("wood", 0.85))
            if kind == BROKE and f"smash_{material}" in BANK.number_of:
                self._sound(f"smash_{material}", place)
            else:
                self._sound(f"knock_{material}", place, min(max(amount / HARD_KNOCK, 0.3), 1.6), pitch)
        elif kind == HURT:
            self._sound("punch" if other else "cut", place)  # a cut is nobody else's doing
        elif kind == EXPLODED:
            distance = math.dist(place, self._stage.ears)
            self._sound(
                "blast" if distance < FAR_BLAST else "far_blast", place, min(0.3 + distance / 40, 2.4)
            )
        elif kind == BLOCKS_LANDED and not 0 <= self._tick - self._rumbled_at < TICKS_A_RUMBLE:
            self._rumbled_at = self._tick
            self._sound("rubble", place, min(math.sqrt(max(amount, 1)) / 2, 2.0))

    def _speak(self, kind: int, speaker: int, phrase: int, place: tuple[float, ...]) -> None:
        """From the speaker's own source, which walks on with them."""
        rows = np.flatnonzero(self._client.people["id"] == speaker)
        if not speaker or not len(rows):
            return
        row = int(rows[0])
        if kind == BLEATED:
            name, pick, pitch = "bleat", uniform(speaker, self._tick), 0.85 + 0.4 * uniform(speaker, 0)
        else:
            voice, pitch = voice_of(roster().bodies[self._client.people["body"][row]])
            name = f"{_LANGUAGES[kind]}_{Phrase(phrase % len(Phrase)).name.lower()}"
            pick, pitch = (VOICES.index(voice) + 0.5) / len(VOICES), pitch + 0.06 * uniform(speaker, 0) - 0.03
        gain = 1 + min(math.dist(place, self._stage.ears), 30) / 12  # people raise their voices
        _sound_at(self._stage, self._client.land, row, place, BANK.number_of[name], pick, gain, pitch)

    def _sound(self, name: str, place: tuple[float, ...], gain: float = 1.0, pitch: float = 1.0) -> None:
        source = next(self._sources)
        pick, pitch = uniform(source, self._tick), pitch * (0.92 + 0.16 * uniform(self._tick, source))
        _sound_at(self._stage, self._client.land, source, place, BANK.number_of[name], pick, gain, pitch)


@kernel(_nrt=False)
def _sound_at(
    stage: Stage,
    land: Land,
    source: int,
    place: tuple[float, ...],
    family: int,
    pick: float,
    gain: float,
    pitch: float,
) -> None:
    put(stage, source, place[0], place[1], place[2])
    muffle(stage, land, source, 1.0)
    play(stage, family, pick, source, gain, pitch)


@kernel(_nrt=False)
def _hear_fuses(stage: Stage, land: Land, things: Array, first_source: int) -> None:
    source = first_source
    for thing in things:
        if thing.kind != _LIT_CHARGE or thing.id == 0 or source == first_source + FUSES:
            continue
        if put(stage, source, np.float64(thing.x), np.float64(thing.y), np.float64(thing.z)) < FAR_BLAST:
            muffle(stage, land, source, EASING)
            play(stage, _FUSE, 0.0, source, 1.0, 1.0)
            source += 1
