"""What is seen and heard."""

from typing import Literal

from engine.rules.acts import Act, Numbers
from engine.rules.attributes import Colour, File, Wording
from engine.rules.elements import attribute, register
from engine.rules.formulas import Value
from engine.rules.showing import Cue, Layer


@register
class Shape(Layer):
    """A lit solid that fills the entity."""

    form: Literal["box", "ball"] = attribute("Its form", "box")
    colour: Colour = attribute("Its colour", "#ffffff")


@register
class Sprite(Layer):
    """A picture, or an animation whose frames lie side by side."""

    file: File = attribute("The picture")
    frames: int = attribute("How many frames it has", "1")
    rate: float = attribute("Frames a second", "8")


@register
class Text(Layer):
    """Words and numbers."""

    says: Wording = attribute("What it says")


@register
class Model(Layer):
    """A 3D model."""

    file: File = attribute("The model")


@register
class Sound(Cue):
    """Plays a sound where the target is."""

    file: File = attribute("The sound")
    pitch: Value = attribute("2 is an octave higher", "1")

    def amount_of(self, act: Act) -> Numbers:
        """The pitch."""
        return self.pitch(act)


@register
class Burst(Cue):
    """Lets off particles where the target is."""

    colour: Colour = attribute("Their colour", "#ffffff")
    amount: int = attribute("How many", "12")
