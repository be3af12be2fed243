"""Events that change what entities there are, and what they are like."""

from dataclasses import replace
from typing import Literal

import numpy as np

from engine.core.arrays import Ints
from engine.rules import limits
from engine.rules.acts import Act, Numbers
from engine.rules.attributes import BehaviourName, LayoutNames, TypeNames
from engine.rules.elements import attribute, register
from engine.rules.formulas import Value
from engine.rules.parts import Branch, Event, Events, Target
from engine.rules.properties import AXES, GAME
from engine.rules.scope import Scope


@register
class Do(Branch):
    """Gives several events one `target` or `if`. Its `<else>` is for those that fail the `if`."""

    example = '<do target="ghost" if="not eaten"> <set pace="4"/> <show look="blue"/> </do>'

    def choose(self, act: Act, passed: Numbers) -> None:
        """Branch on the condition itself."""
        self.branch(act, passed)


@register
class Set(Event):
    """Sets properties: each attribute is one's name, and its new value. All are worked out before any is set.

    A name is the target's, unless it starts with `self.`, `other.`, or a type or behaviour, as `game.score` does.
    """

    names_properties = True
    example = '<set vx="-vx" game.combo="0"/>'

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Read each change."""
        self._changes: list[tuple[Target | None, str, Value]] = []
        if not properties:
            raise scope.fault(f"<{self.tag}> names no property", f'Write it like <{self.tag} score="10"/>')
        for place, text in properties.items():
            who, _, name = place.rpartition(".")
            if name in scope.names.behaviours:
                raise scope.fault(f"{name!r} is a behaviour", "Use <attach> or <detach>")
            scope.check_property(name, scope.types_of(who) if who else scope.target, ("target", "if"))
            self._changes.append((Target(who) if who else None, name, Value.parse(text, scope)))

    def run(self, act: Act) -> None:
        """Where several change one property of one entity, each addition counts, and the last setting."""
        table, adds = act.world.table, isinstance(self, Add)
        act.world.guard.spend(len(act.rows), times=len(self._changes))
        worked_out = [value(act) for _, _, value in self._changes]
        for (whose, name, _), values in zip(self._changes, worked_out, strict=True):
            rows = whose.within(act).rows if whose else act.rows
            if type(values) is np.ndarray and len(rows) != len(values):
                values = values.repeat(len(rows) // len(values))
            table.write(name, rows, values, adds)


@register
class Add(Set):
    """Adds to properties, which are named as in `<set>`."""

    example = '<add game.score="points" lives="-1"/>'


class OneType(int):
    """The name of one type."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "OneType":
        """Its index among the definition's types."""
        names = list(scope.names.lineage)
        return OneType(names.index(scope.known(text, set(names) - {GAME}, "type")))


@register
class Spawn(Event, Events):
    """Makes entities where the target is. Its children then act on the new ones, before their own `<start>` does."""

    example = '<spawn type="shot" y="-1"><set vy="-20"/></spawn>'
    types: TypeNames = attribute("The type, or several to pick from", "", "type")
    layouts: LayoutNames = attribute(
        "Or a layout, or several to pick from. Its top left corner is put at the place. Its entities are a group, "
        "which turns about the middle of the layout",
        "",
        "layout",
    )
    pick: Literal["random", "bag"] = attribute(
        "`bag` deals each once, shuffled, before any comes again", "random"
    )
    count: Value = attribute("How many to make", "1")
    x: Value = attribute("How far from the target along x", "0")
    y: Value = attribute("The same along y", "0")
    z: Value = attribute("The same along z", "0")

    def scope_within(self, scope: Scope) -> Scope:
        """Bare names are the new entities'."""
        return replace(scope, target=frozenset(self.types) or None)

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check that it has one thing to make."""
        super().prepare(properties, scope)
        if bool(self.types) == bool(self.layouts):
            raise scope.fault("<spawn> needs either a type or a layout", 'Write it like <spawn type="shot"/>')
        self._indices = np.array([OneType.parse(name, scope) for name in self.types], np.int64)
        self.memory = (
            f"{GAME} bag {' '.join(self.types or self.layouts)}"  # the game counts what each bag has dealt
        )
        scope.names.memories.add(self.memory)

    def run(self, act: Act) -> None:
        """Make them, and start them."""
        world, counts = act.world, self.count(act)
        if type(counts) is np.ndarray or counts != 1:
            counts = np.fmin(np.fmax(act.spread(counts), 0), limits.VALUES).astype(np.int64)
            world.table.make_room(int(counts.sum()))
            if not len(act := act.at(np.arange(len(act)).repeat(counts))):
                return
        offsets = zip(AXES, (self.x, self.y, self.z), strict=True)
        places = np.array([act.spread(act[axis] + offset(act)) for axis, offset in offsets])
        picks = self._picks(act)
        if self.types:
            made = act.upon(world.lives.make(self._indices[picks], places))
        else:
            rows, makers = world.lives.make_groups(self.layouts, picks, places)
            made = act.at(makers).upon(rows)
        self.then(made)
        world.lives.start(made.rows)

    def _picks(self, act: Act) -> Ints:
        choices = len(self.types or self.layouts)
        if choices == 1:
            return np.zeros(len(act), np.int64)
        if self.pick == "bag":
            return act.world.deal(self.memory, choices, len(act))
        return (act.world.chances(len(act)) * choices).astype(np.int64)


@register
class Remove(Event):
    """Removes the target at the end of the tick. Until then it still blocks, hits and is counted."""

    example = '<remove target="other"/>'

    def run(self, act: Act) -> None:
        """Mark them."""
        act.world.lives.doom(act.rows)


@register
class Morph(Event):
    """Changes the target's type, and keeps its id.

    It takes those starting values in which the new type differs from the old, and keeps the rest. It keeps its look
    if the new type has none, and hits afresh whatever it overlaps.
    """

    example = '<morph into="rubble"/>'
    into: OneType = attribute("The new type")

    def run(self, act: Act) -> None:
        """Change them."""
        act.world.lives.morph(act.rows, self.into)


@register
class Show(Event):
    """Swaps the target's appearance. One that has no such look stays as it is."""

    example = '<show look="cracked"/>'
    look: str = attribute("The name of a `<look>` of its type, or `nothing`. A look with no name is `usual`")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check the name."""
        scope.known(self.look, ("usual", "nothing", *scope.names.declared(".//look")), "look")

    def run(self, act: Act) -> None:
        """Swap them."""
        if self.look == "nothing":
            act["look"] = -1.0
        else:
            looks = act.world.definition.looks_named[self.look][act.world.table.types[act.rows]]
            act["look"] = np.where(looks < 0, act["look"], looks)


@register
class Attach(Event):
    """Gives the target a named behaviour. If it has it already, that starts afresh."""

    example = '<attach target="other" behaviour="armed"/>'
    behaviour: BehaviourName = attribute("The behaviour")

    def run(self, act: Act) -> None:
        """Give it."""
        act.world.lives.attach(act.rows, self.behaviour)


@register
class Detach(Event):
    """Takes a named behaviour from the target."""

    example = '<detach behaviour="armed"/>'
    behaviour: BehaviourName = attribute("The behaviour")

    def run(self, act: Act) -> None:
        """Take it."""
        act[self.behaviour] = 0.0


@register
class Signal(Event):
    """Runs the target's `<on>` of that name, at once. Each target hears once, however many send it together."""

    example = '<signal target="row" name="check"/>'
    name: str = attribute("The signal")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check that something listens."""
        scope.known(self.name, scope.names.declared(".//on", "signal"), "<on> for the signal")

    def run(self, act: Act) -> None:
        """Send it."""
        rows, first = np.unique(act.rows, return_index=True)
        act.world.lives.signal(self.name, rows, act.selves[first])
