"""Events that move entities. Velocity needs none: whatever has a `vx`, `vy` or `vz` travels by itself."""

import math

import numpy as np

from engine.core.arrays import Floats
from engine.rules.acts import Act
from engine.rules.elements import attribute, register
from engine.rules.formulas import Value
from engine.rules.news import TELEPORTED
from engine.rules.parts import Branch, Event
from engine.rules.properties import AXES, PLACE, SIZE, VELOCITIES, VELOCITY
from engine.rules.scope import Scope


def _table(act: Act, *values: Value) -> Floats:
    """A row of numbers for each formula."""
    numbers = np.empty((len(values), len(act.rows)))
    for index, value in enumerate(values):
        numbers[index] = value(act)
    return numbers


@register
class Move(Branch):
    """Moves the target by a step, unless something that blocks it is anywhere along the way, or it is gliding.

    Targets of one group go together or not at all. Its children follow if it went the whole way, and its `<else>`
    if not.
    """

    example = '<move y="1"> <else><morph into="block"/></else> </move>'
    x: Value = attribute("Tiles along x", "0")
    y: Value = attribute("Tiles along y", "0")
    z: Value = attribute("Tiles along z", "0")
    speed: Value = attribute("Tiles a second at which it glides there, or 0 to be there at once", "0")
    partial: bool = attribute("Whether it goes as far as it can, if it cannot go the whole way", "false")

    def run(self, act: Act) -> None:
        """Move them."""
        steps = _table(act, self.x, self.y, self.z, self.speed)
        self.branch(act, act.world.space.move(act.rows, steps, self.partial))


@register
class Turn(Branch):
    """Turns the target's group about its middle, unless any of it would end in something that blocks it.

    It adds to `angle`, but an entity's own box never turns. Its children and `<else>` are as those of `<move>`.
    """

    example = '<turn> <else><turn x="1"/></else> </turn>'
    degrees: float = attribute("Clockwise", "90")
    x: Value = attribute("A step along x that it takes as it turns", "0")
    y: Value = attribute("The same along y", "0")

    def run(self, act: Act) -> None:
        """Turn them."""
        cosine, sine = (round(ratio(math.radians(self.degrees)), 12) for ratio in (math.cos, math.sin))
        arm_x, arm_y, steps = act["arm x"], act["arm y"], np.zeros((4, len(act)))
        new_x, new_y = arm_x * cosine - arm_y * sine, arm_x * sine + arm_y * cosine
        steps[0], steps[1] = new_x - arm_x + self.x(act), new_y - arm_y + self.y(act)
        turned = act.world.space.hop(act.rows, steps)
        act["arm x"], act["arm y"] = np.where(turned, new_x, arm_x), np.where(turned, new_y, arm_y)
        act["angle"] = (act["angle"] + self.degrees * turned) % 360
        self.branch(act, turned)


@register
class Seek(Branch):
    """Moves the target one tile along or down the rows, by the shortest path to a place, round all that blocks it.

    If there is no path, it takes the open tile that is nearest as the crow flies. It stays within the level. Its
    `<else>` is for those that are walled in or gliding.
    """

    example = '<seek x="hero.x" y="hero.y" speed="6" back="false"/>'
    x: Value = attribute("The place's x")
    y: Value = attribute("The place's y")
    speed: Value = attribute("As that of `<move>`", "0")
    back: bool = attribute(
        "Whether it may turn back, or stop on arriving. If not, it does so only in a dead end", "true"
    )

    def run(self, act: Act) -> None:
        """Step them."""
        wishes = _table(act, self.x, self.y, self.speed)
        self.branch(act, act.world.space.seek(act.rows, wishes, self.back))


@register
class Teleport(Event):
    """Puts the target at a place, whatever is there or between. A view shows no travel."""

    example = '<teleport x="home_x" y="home_y"/>'
    x: Value = attribute("Its new x", "x")
    y: Value = attribute("Its new y", "y")
    z: Value = attribute("Its new z", "z")

    def run(self, act: Act) -> None:
        """Put them there."""
        for axis, values in zip(AXES, _table(act, self.x, self.y, self.z), strict=True):
            act[axis] = values
        act["gliding"] = 0.0
        act.world.report(TELEPORTED, act.rows)


@register
class Launch(Event):
    """Sets the target's velocity, from a direction and a speed."""

    example = '<launch x="x - other.x" y="-1" speed="10"/>'
    x: Value = attribute("The direction's x", "0")
    y: Value = attribute("The direction's y", "0")
    z: Value = attribute("The direction's z", "0")
    speed: Value = attribute("Tiles a second")

    def run(self, act: Act) -> None:
        """With no direction, they stop."""
        direction = _table(act, self.x, self.y, self.z)
        length = np.sqrt((direction * direction).sum(axis=0))
        for name, values in zip(
            VELOCITIES, direction * (self.speed(act) / (length + (length == 0))), strict=True
        ):
            act[name] = values


@register
class Bounce(Event):
    """Turns the target's velocity away from the side of `other` that it touches."""

    example = '<hit with="wall"><bounce/></hit>'
    keep: Value = attribute("The share that it keeps of its speed toward that side", "1")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check that there is an other."""
        scope.types_of("other")

    def run(self, act: Act) -> None:
        """The side is the one at which they overlap least. A target that is `other` bounces off `self`."""
        data, rows = act.world.table.data, act.rows
        others = np.where(rows == act.others, act.selves, act.others)
        places, sizes = data[PLACE : PLACE + 3], data[SIZE : SIZE + 3]
        apart = places[:, rows] - places[:, others]
        sides = (sizes[:, rows] + sizes[:, others] - 2 * np.abs(apart)).argmin(axis=0)
        velocities = data[VELOCITY + sides, rows]
        closing = velocities * apart[sides, np.arange(len(rows))] < 0
        bounced = -velocities * self.keep(act)
        for axis, name in enumerate(VELOCITIES):
            if len(chosen := (closing & (sides == axis)).nonzero()[0]):
                act.world.table.write(name, rows[chosen], bounced[chosen])
