"""The layers that a `<look>` is made of."""

from typing import Literal

from engine.rules.attributes import Colour, File, Wording
from engine.rules.elements import attribute, register
from engine.rules.scope import Scope
from engine.rules.showing import Layer
from engine.rules.vocabulary.measures import Lengths, check_ranges

Form = Literal["box", "panel", "ball", "capsule", "disc", "ring", "cone", "gem", "star", "heart"]


class Placed(Layer):
    """A layer with a colour, at or near its entity's centre."""

    colour: Colour = attribute("Its colour, which multiplies that of any picture or model", "#ffffff")
    offset: Lengths = attribute("From the entity: right, down, and out of the board", "0")
    size: Lengths | None = attribute(
        "Its longest side, or its width, height and depth. By default it follows the entity's size", None
    )
    pulse: float = attribute("The share by which it swells and shrinks", "0")
    blink: float = attribute("How many times a second it dims", "0")
    pops: bool = attribute(
        "Whether it swells in when its entity appears, and flashes out when that goes", "true"
    )

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        check_ranges(self, scope, pulse=(0, 1), blink=(0, 3))
        if self.size and min(self.size) <= 0:
            raise scope.fault("a size is not above 0", "Give one such as 0.5")


class Solid(Placed):
    """A layer that is lit, and can turn."""

    glow: float = attribute("Light of its own, as a multiple of its colour", "0")
    turn: Literal["never", "face", "flip"] = attribute(
        "How it follows the entity's motion: `face` points it that way, and `flip` mirrors it when that is left",
        "never",
    )
    spin: float = attribute("Turns a second, about its upright axis", "0")
    roll: float = attribute("Turns a second, clockwise as it is seen", "0")
    bob: float = attribute("How far it floats up and down", "0")
    vary: float = attribute(
        "From 0 to 1: how much one entity's differs from the next in size, shade and angle", "0"
    )
    waddle: float = attribute("Degrees by which it rocks while the entity moves", "0")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        super().prepare(properties, scope)
        check_ranges(self, scope, glow=(0, 20), spin=(-20, 20), roll=(-20, 20), bob=(0, 10), waddle=(0, 90))
        check_ranges(self, scope, vary=(0, 1))


class Animated(Solid):
    """A layer that has movement of its own."""

    plays: Literal["always", "moving"] = attribute("When its animation runs", "always")


@register
class Shape(Solid):
    """A lit solid with bevelled edges."""

    example = '<shape form="gem" colour="#40c0ff" size="0.6" glow="0.5" spin="0.3"/>'

    form: Form = attribute("Its form", "box")
    picture: File | None = attribute("A picture to cover it with", None)
    gloss: float = attribute("From 0 for chalk to 1 for wet glass", "0.6")
    joins: bool = attribute(
        "Whether it bridges the gap to neighbours that look the same, as a wall does", "false"
    )

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        super().prepare(properties, scope)
        check_ranges(self, scope, gloss=(0, 1))


@register
class Sprite(Animated):
    """A flat picture, or an animation whose frames lie side by side. What is transparent in it is cut out."""

    example = '<sprite file="jellyfish.webp" frames="6" rate="8"/>'

    file: File = attribute("The picture")
    frames: int = attribute("How many frames it has", "1")
    rate: float = attribute("Frames a second", "8")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        super().prepare(properties, scope)
        check_ranges(self, scope, frames=(1, 64), rate=(0, 60))


@register
class Model(Animated):
    """A 3D model, with y up and its front toward +z. It keeps its proportions unless `size` has several numbers."""

    example = '<model file="fox.zae" size="1.2" turn="face" plays="moving" rate="3"/>'

    file: File = attribute("The model")
    clip: str | None = attribute("The name of the animation to loop. By default, its first", None)
    rate: float = attribute("How fast that runs, where 1 is as it was made", "1")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        super().prepare(properties, scope)
        check_ranges(self, scope, rate=(0, 60))


@register
class Text(Placed):
    """Words and numbers, over all else. Its `size` is the height of a line."""

    example = '<text says="{points}" size="0.6"/>'

    says: Wording = attribute("What it says")


@register
class Halo(Placed):
    """A soft glow in the air. Thousands cost little."""

    example = '<halo colour="#ffd060" size="2" pulse="0.2"/>'


@register
class Light(Placed):
    """Lights what is near. Its `size` is how far, and by default is 5. Only three shine at a time."""

    example = '<light colour="#ffe0a0" size="4"/>'


@register
class Trail(Placed):
    """Motes that the entity leaves behind as it moves. Its `size` is theirs."""

    example = '<trail colour="#a0e0ff" size="0.2"/>'
