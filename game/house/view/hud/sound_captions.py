"""Which of the house's sounds have which caption."""

from engine.ui.captions import Caption, Captions
from game.house.view.sound_bank import BANK
from game.house.wording import say

# The most important first: a phrase, and the names of its sounds' families.
_FAMILIES = {
    "roar": "roar",
    "rush": "rush",
    "snarl": "snarl_random snarl_line",
    "growl": "groan_master snarl_master grunt_master",
    "master": "tread_master shuffle_master drag_master",
    "drag": "tread_random tread_line shuffle_random shuffle_line drag_random drag_line",
    "crash": "crash",
    "spores": "spores",
    "unlock": "unlock",
    "self_falls": "death",
    "clang": "clang",
    "plate": "plate_down plate_up",
    "exit": "outdoors",
    "blows": "swing hit maul grunt_random grunt_line",
    "groan": "groan_random groan_line",
    "perish": "perish_random perish_line perish_master",
    "fall": "fall",
    "heart": "heart",
    "bump": "bump",
    "ghost": "ghost",
    "thunder": "thunder",
    "creak": "creak",
}
_NOT_THE_PLAYERS, _URGENT = ("self_falls", "blows", "fall"), ("roar", "rush")


def house_captions() -> Captions:
    """Captions for the soundscapes of `HouseSounds`."""
    sounds: dict[str, list[int]] = {}
    for number, sound in enumerate(BANK.sounds):
        sounds.setdefault(sound.path.stem.rpartition("_")[0], []).append(number)
    captions = [
        Caption(
            f"sound.{phrase}",
            [number for family in families.split() for number in sounds[family]],
            placed_only=phrase in _NOT_THE_PLAYERS,
            urgent=phrase in _URGENT,
        )
        for phrase, families in _FAMILIES.items()
    ]
    return Captions(captions, len(BANK.sounds), say)
