"""The bases of elements that are for the eye and ear. Rules carry them to a view, and never read them."""

from engine.rules.acts import Act, Numbers
from engine.rules.elements import Element
from engine.rules.news import CUED
from engine.rules.parts import Event
from engine.rules.scope import Scope


class Layer(Element):
    """A part of a `<look>`."""


class Setting(Element):
    """A child of `<game>` that only a view reads. It finds them with `definition.game.each(TheClass)`."""


class Cue(Event):
    """An event that is only reported, once for each target, as `CUED`."""

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Take a place among the definition's cues."""
        self.index = len(scope.names.cues)
        scope.names.cues.append(self)

    def amount_of(self, act: Act) -> Numbers:
        """The number that goes with each report."""
        return 1.0

    def run(self, act: Act) -> None:
        """Report it."""
        act.world.report(CUED, act.rows, self.index, self.amount_of(act))
