"""What the zombies and the survivor say. Each breed has a throat and a way of groaning of its own."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds.signals import Random, after, at_level, decibels, mixed
from game.forge.sounds.throats import Phrase, Throat, utter

SURVIVOR = Throat(pitch=150, size=0.95, hoarseness=0.25, growl=0.08, breath=0.16, gurgle=0, strain=0.15)

THROATS = {
    # Wet and mournful.
    "random": Throat(pitch=112, size=1.04, hoarseness=0.6, growl=0.2, breath=0.22, gurgle=0.8, strain=0.25),
    # A dry rasp, more breath than voice.
    "line": Throat(pitch=78, size=0.9, hoarseness=1.0, growl=0.35, breath=0.75, gurgle=0.15, strain=0.4),
    # A bellow from a chest twice a man's.
    "master": Throat(pitch=56, size=1.42, hoarseness=0.6, growl=0.65, breath=0.2, gurgle=0.35, strain=0.7),
}
GROAN_VOWELS = {"random": "uo^aer", "line": "^Aer", "master": "oar^"}
GROAN_LILT = {"random": 0.5, "line": 0.2, "master": 0.3}  # octaves over which the pitch roams

SNIFF = Phrase(0.11, "ee", pitch=(1, 1), loudness=(0, 0.6, 1, 0), voicing=(0, 0))
WHEEZE_IN = Phrase(0.4, "^Ae", pitch=(0.3, 0.45), loudness=(0, 0.7, 0.9, 1, 0), voicing=(0.1, 0.25))
WHEEZE_OUT = Phrase(0.6, "a^o", pitch=(0.55, 0.3), loudness=(0, 1, 0.9, 0.7, 0.5, 0), voicing=(0.2, 0.6, 0.4))
GASP_IN = Phrase(0.23, "^ee", pitch=(1, 1), loudness=(0, 0.6, 1, 0), voicing=(0, 0))
GASP_OUT = Phrase(0.29, "a^^", pitch=(0.95, 0.75), loudness=(0, 1, 0.6, 0.25, 0), voicing=(0.05, 0.14, 0))


def zombie_voice(breed: str, random: Random, phrase: Phrase, **changes: float) -> Floats:
    """A phrase from a breed's throat, with `changes` to that."""
    throat = THROATS[breed]._replace(**changes)
    voice = utter(random, throat, phrase)
    if breed == "master":  # a second, smaller voice inside the first, which also carries on small speakers
        voice += decibels(-7) * utter(random, throat._replace(pitch=2.83 * throat.pitch, size=1.1), phrase)
    return at_level(voice)


def groan(breed: str, random: Random) -> Floats:
    """A long, aimless moan that sinks and runs out of breath."""
    lilt = 2 ** (GROAN_LILT[breed] * random.permutation((-0.2, 0.3, 0.8)))
    surges = random.permutation((1, 0.85, 0.7, random.uniform(0.15, 0.6)))
    phrase = Phrase(
        seconds=random.uniform(1.6, 2.3),
        vowels="".join(("u", *random.permutation(list(GROAN_VOWELS[breed]))[:3], "o")),
        pitch=(0.85, *lilt, 0.9, 0.6),
        loudness=(0, 0.6, *surges, 0.35, 0),
        voicing=(0.5, 1, 1, 1, 0.9, 0.3),
    )
    return zombie_voice(breed, random, phrase)


def snarl(breed: str, random: Random) -> Floats:
    """Two sniffs, and then the cry of having found something."""
    throat = THROATS[breed]
    nose = throat._replace(size=0.7)
    sniffs = [after(start, at_level(utter(random, nose, SNIFF), -14)) for start in (0, 0.15)]
    top = random.uniform(1.9, 2.3)
    cry = Phrase(
        seconds=random.uniform(0.9, 1.1),
        vowels="rAAa^",
        pitch=(1.1, top, 0.95 * top, 0.8 * top, 0.9),
        loudness=(0, 1, 1, 0.9, 0.8, 0.4, 0),
        voicing=(0.8, 1, 1, 0.5),
    )
    fierce = {"growl": throat.growl + 0.3, "breath": throat.breath + 0.25, "strain": throat.strain + 0.3}
    return mixed(*sniffs, after(0.3, zombie_voice(breed, random, cry, **fierce)))


def grunt(breed: str, random: Random) -> Floats:
    """A zombie striking, or being struck."""
    phrase = Phrase(
        seconds=random.uniform(0.36, 0.48),
        vowels=str(random.choice(("^ar", "rA^", "oa^"))),
        pitch=(1.2, random.uniform(1.4, 1.8), 1.2, 0.8),
        loudness=(0, 1, 0.9, 0.6, 0.25, 0),
        voicing=(0.8, 1, 0.4),
    )
    return zombie_voice(breed, random, phrase, strain=THROATS[breed].strain + 0.25)


def perish(breed: str, random: Random) -> Floats:
    """A cry that slows to a rattle, and then to a last breath."""
    phrase = Phrase(
        seconds=random.uniform(1.5, 1.8),
        vowels="Aa^oru",
        pitch=(1.6, random.uniform(1.7, 2), 1.1, 0.65, 0.35, 0.2),
        loudness=(0, 1, 0.9, 0.7, 0.5, 0.45, 0.35, 0.3, 0.2, 0.1, 0),
        voicing=(1, 1, 1, 0.8, 0.2),
    )
    return zombie_voice(breed, random, phrase, gurgle=1.0)


def wheeze(breed: str, random: Random, seconds: float) -> Floats:
    """One laboured breath, in and out, that just catches the voice."""
    inward = utter(random, THROATS[breed], WHEEZE_IN._replace(seconds=WHEEZE_IN.seconds * seconds))
    outward = utter(random, THROATS[breed], WHEEZE_OUT._replace(seconds=WHEEZE_OUT.seconds * seconds))
    return np.concatenate((at_level(inward, -5), outward))


def hurt(random: Random) -> Floats:
    """The survivor's cry at a blow."""
    phrase = Phrase(
        seconds=random.uniform(0.3, 0.4),
        vowels=str(random.choice(("^a^", "Aa^", "o^m", "^Ar"))),
        pitch=(1.1, random.uniform(1.25, 1.6), 1, 0.75, 0.7),
        loudness=(0, 1, 0.9, 0.6, 0.35, 0.2, 0.1, 0),
        voicing=(0.8, 1, 0.7, 0),
    )
    return utter(random, SURVIVOR, phrase)


def pant(random: Random) -> Floats:
    """The survivor out of breath: gasps that slowly ease."""
    gasps = []
    for count in range(4):
        for phrase, level in ((GASP_OUT, 0), (GASP_IN, -6)):
            seconds = phrase.seconds * (1 + 0.14 * count) * random.uniform(0.92, 1.08)
            gasps.append(
                at_level(utter(random, SURVIVOR, phrase._replace(seconds=seconds)), level - 1.5 * count)
            )
    return at_level(np.concatenate(gasps))


def death(random: Random) -> Floats:
    """The survivor's last cry, over before the rewind is."""
    phrase = Phrase(
        seconds=0.8,
        vowels="Aaa^o",
        pitch=(1.4, random.uniform(1.9, 2.2), 1.8, 1.3, 0.8, 0.5),
        loudness=(0, 1, 1, 0.85, 0.6, 0.35, 0.15, 0),
        voicing=(1, 1, 1, 0.3),
    )
    return utter(random, SURVIVOR._replace(hoarseness=0.5, growl=0.25, breath=0.3, strain=0.4), phrase)
