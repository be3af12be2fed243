"""Every sound of the city, in `sounds/city/`. Balance the mix here."""

from engine.scene.sound import Group
from game.city.rules.folk.events import Phrase
from game.common.sound_families import Bank, Family

MOUTH, LOOP, SECOND_LOOP = 1, 2, 3  # channels

LANGUAGES = ("hebrew", "arabic")
VOICES = ("man", "woman", "child", "elder")
# The variants of a family of speech are its voices.
SPEECH = [f"{language}_{phrase.name.lower()}" for language in LANGUAGES for phrase in Phrase]


def _loop(name: str, variants: int, gain: float, group: Group = Group.EFFECTS, channel: int = LOOP) -> Family:
    return Family(name, variants, gain, channel, group, loop=True)


FAMILIES = [
    *(Family(name, len(VOICES), 1.7, MOUTH) for name in SPEECH),
    _loop("chatter", 1, 0.5),
    _loop("murmur", 1, 0.5, channel=SECOND_LOOP),
    Family("step_paving", 3, 0.45),
    Family("step_cobbles", 3, 0.45),
    Family("step_flags", 3, 0.45),
    Family("step_earth", 2, 0.45),
    Family("step_grass", 2, 0.45),
    Family("hoof", 1, 0.3),
    Family("bell", 2, 0.6),
    Family("bleat", 3, 2.2, MOUTH),
    Family("sparrow", 2, 1.4, MOUTH),
    Family("bulbul", 2, 1.6, MOUTH),
    Family("dove", 1, 1.4, MOUTH),
    Family("owl", 1, 2.5, MOUTH),
    _loop("crickets", 1, 0.4, Group.AMBIENCE),
    _loop("wind", 1, 0.3, Group.AMBIENCE),
    _loop("traffic", 1, 3.5),
    _loop("cart", 1, 5.0),
    _loop("fountain", 1, 0.8),
    Family("axle", 1, 0.9, MOUTH),
    Family("well", 1, 0.9, MOUTH),
    Family("hammer", 1, 0.9, MOUTH),
    Family("knock_clay", 1, 1.4),
    Family("knock_glass", 1, 1.0),
    Family("knock_stone", 2, 1.6),
    Family("knock_wood", 2, 1.6),
    Family("knock_soft", 1, 1.0),
    Family("smash_clay", 2, 4.0),
    Family("smash_glass", 2, 5.5),
    Family("smash_wood", 1, 4.0),
    Family("handle", 1, 0.5),
    Family("whoosh", 1, 0.7),
    Family("punch", 1, 2.0),
    Family("cut", 1, 1.2),
    Family("door_open", 1, 1.4),
    Family("door_shut", 1, 2.0),
    _loop("fuse", 1, 2.0),
    Family("blast", 1, 40.0),
    Family("far_blast", 1, 40.0),
    Family("rubble", 2, 6.0),
    _loop("dawn", 1, 0.3, Group.MUSIC),
    _loop("dusk", 1, 0.3, Group.MUSIC, SECOND_LOOP),
]
BANK = Bank(FAMILIES, "city")
