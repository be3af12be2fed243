"""What formulas can ask, beside properties."""

import numpy as np

from engine.rules.acts import Act, Numbers
from engine.rules.elements import attribute, register
from engine.rules.formulas import Condition, Kind, Value
from engine.rules.keys import KeyName
from engine.rules.properties import AXES, KEYS, SIZES


@register
class Count(Condition):
    """How many there are of a type, or with a behaviour."""

    reads = ()
    example = "count(block, y = self.y) = 10"
    kind: Kind = attribute("What to count")
    test: Value | None = attribute("Only those for which this holds count. Its bare names are theirs", None)

    def ask(self, act: Act) -> Numbers:
        """Count them."""
        rows = act.world.table.rows_of(self.kind)
        if not self.test or not len(rows):
            return len(rows)
        pairs = act.upon_each(rows)
        counts = np.count_nonzero(pairs.spread(self.test(pairs)).reshape(len(act), len(rows)), axis=1)
        return counts.item() if len(act) == 1 else counts


@register
class Touching(Condition):
    """How many of a type, or with a behaviour, the target overlaps. Lying side by side is not enough."""

    reads = (*AXES, *SIZES)
    example = "count(crate, not touching(goal)) = 0"
    kind: Kind = attribute("What to look for")

    def ask(self, act: Act) -> Numbers:
        """Count them."""
        return act.world.space.overlaps(act.rows, act.world.table.rows_of(self.kind))


@register
class Held(Condition):
    """Whether a key is down."""

    reads = (KEYS,)
    example = "held(right) - held(left)"
    key: KeyName = attribute("The key")

    def ask(self, act: Act) -> Numbers:
        """Look."""
        return act.world.keys[self.key] > 0


@register
class Time(Condition):
    """Seconds since the level began. Keep it in a property to make a timer."""

    example = "time() > ready"

    def ask(self, act: Act) -> Numbers:
        """Look."""
        return act.world.seconds


@register
class Random(Condition):
    """A number picked evenly from a range, afresh for each target."""

    example = "random(0, 1) below 0.2"
    low: Value = attribute("The least")
    high: Value = attribute("The number that it stays under")

    def ask(self, act: Act) -> Numbers:
        """Pick."""
        low = self.low(act)
        return low + (self.high(act) - low) * act.world.chances(len(act))


@register
class Abs(Condition):
    """A number without its sign."""

    reads = ()
    example = "abs(x - hero.x) below 3"
    number: Value = attribute("The number")

    def ask(self, act: Act) -> Numbers:
        """Work it out."""
        return abs(self.number(act))


@register
class Floor(Condition):
    """A number rounded down to a whole one."""

    reads = ()
    example = "floor(lines / 10)"
    number: Value = attribute("The number")

    def ask(self, act: Act) -> Numbers:
        """Work it out."""
        return self.number(act) // 1


@register
class Sin(Condition):
    """The sine of an angle, which is how far a step at that angle goes along y."""

    reads = ()
    example = "8 * sin(angle)"
    degrees: Value = attribute("Clockwise from the way that x goes")

    def ask(self, act: Act) -> Numbers:
        """Rounded, so that right angles are exact."""
        return np.sin(np.radians(self.degrees(act))).round(12)


@register
class Cos(Sin):
    """The cosine of an angle, which is how far a step at that angle goes along x."""

    example = "8 * cos(angle)"

    def ask(self, act: Act) -> Numbers:
        """Rounded, as the sine is."""
        return np.cos(np.radians(self.degrees(act))).round(12)


@register
class Min(Condition):
    """The lesser of two numbers."""

    reads = ()
    example = "min(pace + 1, 20)"
    first: Value = attribute("One number")
    second: Value = attribute("Another")

    def ask(self, act: Act) -> Numbers:
        """Work it out."""
        return np.minimum(self.first(act), self.second(act))


@register
class Max(Min):
    """The greater of two numbers."""

    example = "max(wait - 0.1, 0.05)"

    def ask(self, act: Act) -> Numbers:
        """Work it out."""
        return np.maximum(self.first(act), self.second(act))
