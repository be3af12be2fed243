"""The setting that a game is played in: board, backdrop, music, decoration and the figures beside it."""

from typing import Literal

from engine.rules.attributes import Colour, File
from engine.rules.elements import Element, attribute, register
from engine.rules.formulas import Value
from engine.rules.keys import BUTTONS
from engine.rules.scope import Scope
from engine.rules.showing import Layer, Setting
from engine.rules.vocabulary.measures import Lengths, Places, check_ranges


class Colours(tuple[Colour, ...]):
    """Colours, with spaces between."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "Colours":
        """Read it."""
        return Colours(Colour.parse(word, scope) for word in text.split() or [text])


class Keys(tuple[str, ...]):
    """Any of `left`, `right`, `up`, `down`, `space` and `restart`, with spaces between."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "Keys":
        """Read it."""
        return Keys(scope.known(word, (*BUTTONS, "restart"), "key") for word in text.split())


@register
class Prop(Element):
    """Decoration, made of layers as a `<look>` is. Rules know nothing of it."""

    holds = (Layer,)
    example = '<prop at="0 1, 1 1" out="2"><model file="kelp.zae" size="5"/></prop>'

    at: Places = attribute("Where its copies stand")
    out: float = attribute("Tiles by which each is moved sideways, away from the middle", "0")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        check_ranges(self, scope, out=(-100, 100))


@register
class Weather(Element):
    """Motes that drift round the board: snow, bubbles, fireflies."""

    example = '<weather colour="#ffffff" rise="-1.5"/>'

    colour: Colour = attribute("Their colour", "#ffffff")
    amount: int = attribute("How many", "60")
    size: float = attribute("Their width, in tiles", "0.15")
    rise: float = attribute("Tiles a second. Below 0 they fall", "0")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        check_ranges(self, scope, amount=(0, 1000), size=(0, 2), rise=(-50, 50))


@register
class Figure(Element):
    """A number on a card beside the board. The level, and any `game.score` with its record, are always there."""

    example = '<figure label="Lives" value="lives" style="pips"/>'

    label: str = attribute("What it is called")
    value: Value = attribute("The number. Bare names are the game's")
    style: Literal["number", "pips"] = attribute("`pips` shows up to six as that many dots", "number")


@register
class Hint(Element):
    """Tells the player what some keys do. They are shown as that player has bound them."""

    example = '<hint keys="left right" says="Move"/>'

    keys: Keys = attribute("The keys")
    says: str = attribute("What they do")


@register
class Stage(Setting):
    """How the game is presented. A game with none has these defaults, and of several the last counts."""

    holds = (Prop, Weather, Figure, Hint)
    example = '<stage stance="wall" backdrop="sea.webp" music="music.ogg"/>'

    stance: Literal["table", "wall"] = attribute("Whether the board lies flat, or stands upright", "table")
    board: Literal["framed", "open"] = attribute("An open board has no floor and no frame", "framed")
    margin: Lengths = attribute("Room to keep in view: beside the board, above it and below it", "0.6")
    backdrop: File | None = attribute("A picture that fills the window behind it, best 16 by 9", None)
    moods: Colours = attribute("Colours that tint the backdrop, one for each level in turn", "#ffffff")
    floor: Colour | None = attribute(
        "The floor's colour. By default white with a picture, and else slate", None
    )
    floor_picture: File | None = attribute("A picture that is repeated over the floor", None)
    floor_repeat: float = attribute("The tiles that one copy of it spans", "2")
    frame: Colour = attribute("The frame's colour", "#8a6a44")
    sun: Colour = attribute("The colour of the main light", "#fff4e0")
    shade: Colour = attribute("The colour of the light in the shadows", "#8890b0")
    accent: Colour = attribute("The colour of the cards' and banners' trim", "#ffc860")
    music: File | None = attribute("A loop", None)
    won: File | None = attribute("A sound for a level that is won", None)
    lost: File | None = attribute("A sound for one that is lost", None)
    demo: File | None = attribute("An input script for seed 1, to play behind the launcher", None)

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check its numbers."""
        check_ranges(self, scope, floor_repeat=(0.1, 1000))
        for kind, most in ((Prop, 50), (Weather, 4), (Figure, 3), (Hint, 6)):
            if len(self.each(kind)) > most:
                raise scope.fault(f"a stage holds at most {most} of <{kind.tag}>", "Leave some out")
        if min(self.margin) < 0:
            raise scope.fault("a margin is below 0", "Give one such as 0.5")
