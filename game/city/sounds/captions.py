"""Captions for the city's sounds. Speech is captioned with what it means, and in which language."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.assets.model import Model
from engine.scene.overlay import joined
from engine.sim.events import JUMP, Events
from engine.ui.audience import audience
from engine.ui.canvas import Canvas
from engine.ui.captions import Caption, Captions
from engine.ui.phrasebook import Phrasebook
from game.city.client import CityClient
from game.city.sounds.bank import BANK, SPEECH
from game.city.sounds.soundscape import CitySounds

if TYPE_CHECKING:
    from game.city.view.shot import Shot

say = Phrasebook(__file__)

WIDTH, MARGIN = 300, 24  # canvas units
# The most important first: a phrase, and the names of its sounds' families.
_FAMILIES = {
    "fuse": "fuse",
    "blast": "blast",
    "far_blast": "far_blast",
    "rubble": "rubble",
    **{
        name: name for name in sorted(SPEECH, key=lambda name: (not name.endswith("look_out"), "buy" in name))
    },
    **{name: name for name in ("smash_glass", "smash_clay", "smash_wood", "cut", "punch")},
    "door": "door_open door_shut",
    "knock": "knock_clay knock_glass knock_stone knock_wood knock_soft",
    **{name: name for name in ("bleat", "bell", "owl", "cart", "axle", "well", "hammer")},
    "birds": "sparrow bulbul dove",
    **{name: name for name in ("murmur", "fountain", "traffic", "crickets")},
    "music": "dawn dusk",
}
_URGENT = "fuse", "blast", *SPEECH


def wording(phrase: str) -> str:
    """A caption's text."""
    if phrase not in SPEECH:
        return say(f"sound.{phrase}")
    language, _, meaning = phrase.partition("_")
    return say(f"speech.{language}", meaning=say(f"meaning.{meaning}"))


class CaptionExhibit:
    """An `Exhibit`, to come last. It listens for itself, and only while captions are on."""

    models: Sequence[Model] = ()

    def __init__(self, client: CityClient, detail: float) -> None:
        captions = [
            Caption(
                phrase,
                [each for name in families.split() for each in BANK.sounds_of[name]],
                urgent=phrase in _URGENT,
            )
            for phrase, families in _FAMILIES.items()
        ]
        self.captions, self._sounds = Captions(captions, len(BANK.sounds), wording), CitySounds(client)
        self.captions.hear(self._sounds.hear(JUMP))  # so that nothing compiles when captions are turned on
        self._has_drawn = False

    def observe(self, events: Events) -> None:
        """Listen to a tick."""
        if audience.captions:
            self.captions.hear(self._sounds.hear(events))

    def show(self, shot: "Shot") -> None:
        """In the bottom corner, at the end of the line."""
        if audience.captions or not self._has_drawn:
            canvas, self._has_drawn = Canvas((shot.viewport.width, shot.viewport.height)), True
            x, bottom = canvas.width - MARGIN - WIDTH, canvas.height - MARGIN
            self.captions.draw(canvas, shot.camera.forward, x, bottom, WIDTH)
            shot.overlay = joined(shot.overlay, canvas.overlay())
