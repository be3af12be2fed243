"""Events that are only seen or heard."""

from engine.rules.acts import Act, Numbers
from engine.rules.attributes import Colour, File
from engine.rules.elements import attribute, register
from engine.rules.formulas import Value
from engine.rules.scope import Scope
from engine.rules.showing import Cue
from engine.rules.vocabulary.measures import check_ranges


@register
class Sound(Cue):
    """Plays a sound where the target is."""

    example = '<sound file="crumble.ogg" pitch="1 + run / 12" caption="Coral breaks"/>'

    file: File = attribute("The sound, as Ogg Vorbis or WAV")
    pitch: Value = attribute("2 is an octave higher", "1")
    volume: float = attribute("1 is as it was recorded", "1")
    caption: str | None = attribute("What players who have captions on are shown", None)

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        super().prepare(properties, scope)
        check_ranges(self, scope, volume=(0, 4))

    def amount_of(self, act: Act) -> Numbers:
        """The pitch."""
        return self.pitch(act)


@register
class Burst(Cue):
    """Lets off particles where the target is."""

    example = '<burst amount="30" speed="9" shake="0.3"/>'

    colour: Colour | None = attribute("Their colour. By default, that of the target's first layer", None)
    amount: int = attribute("How many", "12")
    size: float = attribute("Their width, in tiles", "0.2")
    speed: float = attribute("Tiles a second", "6")
    life: float = attribute("Seconds", "0.6")
    gravity: float = attribute("Tiles a second squared. Below 0 they rise", "8")
    shake: float = attribute("How far the picture is jolted, in tiles", "0")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        super().prepare(properties, scope)
        check_ranges(self, scope, amount=(0, 500), size=(0, 4), speed=(0, 100), life=(0.05, 10))
        check_ranges(self, scope, gravity=(-100, 100), shake=(0, 2))


@register
class Popup(Cue):
    """Floats a number up from the target, such as the points that it was worth."""

    example = '<popup value="points"/>'

    value: Value = attribute("The number")
    colour: Colour = attribute("Its colour", "#fff0c0")

    def amount_of(self, act: Act) -> Numbers:
        """The number."""
        return self.value(act)
