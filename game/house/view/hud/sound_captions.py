"""Which of the house's sounds have which caption."""

from engine.ui.captions import Caption, Captions
from game.house.view.sound_bank import BANK
from game.house.wording import say

# The most important first: a phrase, the names of its sounds' families, and whether to leave out the player's own.
_CAPTIONS = (
    ("roar", ("roar",), False),
    ("rush", ("rush",), False),
    ("snarl", ("snarl_random", "snarl_line"), False),
    ("growl", ("groan_master", "snarl_master", "grunt_master"), False),
    ("master", ("tread_master", "shuffle_master", "drag_master"), False),
    ("crash", ("crash",), False),
    ("spores", ("spores",), False),
    ("unlock", ("unlock",), False),
    (
        "drag",
        tuple(f"{sound}_{breed}" for sound in ("tread", "shuffle", "drag") for breed in ("random", "line")),
        False,
    ),
    ("self_falls", ("death",), True),
    ("clang", ("clang",), False),
    ("plate", ("plate_down", "plate_up"), False),
    ("exit", ("outdoors",), False),
    ("blows", ("swing", "hit", "maul", "grunt_random", "grunt_line"), True),
    ("groan", ("groan_random", "groan_line"), False),
    ("perish", ("perish_random", "perish_line", "perish_master"), False),
    ("fall", ("fall",), True),
    ("heart", ("heart",), False),
    ("bump", ("bump",), False),
    ("ghost", ("ghost",), False),
    ("thunder", ("thunder",), False),
    ("creak", ("creak",), False),
)


def house_captions() -> Captions:
    """Captions for the soundscapes of `HouseSounds`."""
    families = [sound.path.stem.rpartition("_")[0] for sound in BANK]
    captions = [
        Caption(
            f"sound.{phrase}",
            [sound for sound, family in enumerate(families) if family in names],
            placed_only,
        )
        for phrase, names, placed_only in _CAPTIONS
    ]
    return Captions(captions, len(BANK), say)
