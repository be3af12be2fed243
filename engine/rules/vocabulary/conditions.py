"""What formulas can ask, beside properties."""

import numpy as np

from engine.core.arrays import Ints
from engine.rules.acts import Act, Numbers
from engine.rules.elements import attribute, register
from engine.rules.formulas import Condition, Kind, Value
from engine.rules.keys import KeyName
from engine.rules.properties import AXES, KEYS, SIZES, TIME

PAIRS_AT_ONCE = 8192  # whose numbers stay in the processor's cache


@register
class Count(Condition):
    """How many there are of a type, or with a behaviour."""

    reads = ()
    example = "count(block, y = self.y) = 10"
    kind: Kind = attribute("What to count")
    test: Value | None = attribute("Only those for which this holds count. Its bare names are theirs", None)

    def ask(self, act: Act) -> Numbers:
        """Of many that ask, those that must get the same answer ask once."""
        rows = act.world.table.rows_of(self.kind)
        if not self.test or not len(rows):
            return len(rows)
        if (
            len(act) * len(rows) <= PAIRS_AT_ONCE or TIME in self.test.reads
        ):  # which `random` counts as reading
            counts = _passing(self.test, act, rows)
            return counts.item() if len(act) == 1 else counts
        askers, alike = _distinct(act, self.test)
        lots = np.array_split(askers, min(len(askers) * len(rows) // PAIRS_AT_ONCE + 1, len(askers)))
        counts = np.concatenate([_passing(self.test, act.at(lot), rows) for lot in lots])[alike]
        return counts.item() if len(act) == 1 else counts


def _passing(test: Value, act: Act, rows: Ints) -> Ints:
    """For each entry, how many of `rows` pass."""
    pairs = act.upon_each(rows)
    return np.count_nonzero(pairs.spread(test(pairs)).reshape(len(act), len(rows)), axis=1)


def _distinct(act: Act, test: Value) -> tuple[Ints, Ints]:
    """Entries that differ in what a test reads of their selves and others, and which of them each entry is like."""
    askers, alike = np.zeros(1, np.int64), np.zeros(len(act), np.int64)
    for who, _, name in (read.partition(".") for read in sorted(test.reads)):
        if name and who in ("self", "other"):
            values = act.spread(act.world.table.read(name, act.selves if who == "self" else act.others))
            kinds = alike * len(act) + np.unique(values, return_inverse=True)[1]
            _, askers, alike = np.unique(kinds, return_index=True, return_inverse=True)
    return askers, alike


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
