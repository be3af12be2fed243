"""The three kinds of part that games are made of, and that a package can add to: events, conditions, behaviours."""

from dataclasses import dataclass, replace
from typing import ClassVar

from lxml.etree import _Element as Node

from engine.rules.acts import Act, Numbers
from engine.rules.elements import Element, attribute, register
from engine.rules.formulas import Condition, Value
from engine.rules.properties import NEVER, TIME
from engine.rules.scope import Scope

__all__ = ["Act", "Behaviour", "Condition", "Event", "Numbers", "Value", "attribute", "register"]


@dataclass(frozen=True)
class Target:
    """`self`, `other`, or the name of a type or behaviour, which stands for all that have it."""

    who: str

    @staticmethod
    def parse(text: str, scope: Scope) -> "Target":
        """Read it."""
        scope.types_of(text)
        return Target(text)

    def within(self, act: Act) -> Act:
        """The act, turned upon these."""
        if self.who == "self":
            return act.upon(act.selves)
        if self.who == "other":
            return act.upon(act.others)
        return act.upon_each(act.world.table.rows_of(self.who))


class Event(Element):
    """Something that is done. A new kind declares its attributes and writes `run`."""

    target: Target | None = attribute(
        "Whom it acts on. By default, whomever the element around it does", None
    )
    condition: Value | None = attribute("It acts only on those for which this holds", None, name="if")

    @classmethod
    def scope_of(cls, node: Node, scope: Scope) -> Scope:
        """Bare names are the target's."""
        target = node.get("target")
        return scope if target is None else replace(scope, target=scope.types_of(target.strip()))

    def run(self, act: Act) -> None:
        """Do it to all of the act's targets, of which there is at least one."""
        raise NotImplementedError

    def perform(self, act: Act) -> None:
        """Find the targets, and run on those that pass the condition."""
        act.world.guard.begin(self, len(act.rows))
        if self.target:
            act = self.target.within(act.once_each())
        if len(act.rows):
            self.choose(act, self.condition(act) if self.condition else True)

    def choose(self, act: Act, passed: Numbers) -> None:
        """Run on those that have passed."""
        if len((act := act.where(passed)).rows):
            self.run(act)


class Events(Element):
    """An element that holds events."""

    holds: ClassVar[tuple[type[Element], ...]] = (Event,)

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Sort out its children."""
        self.events = self.each(Event)

    def then(self, act: Act) -> None:
        """Perform them in order."""
        if len(act.rows):
            act.world.guard.depth += 1
            try:
                for event in self.events:
                    event.perform(act)
            finally:
                act.world.guard.depth -= 1


@register
class Else(Events):
    """Holds the events for those whom the element around it has failed."""


class Branch(Event, Events):
    """An event that can fail. Its children follow for those for whom it worked, and its `<else>` for the rest."""

    holds = (Event, Else)

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Sort out its children."""
        super().prepare(properties, scope)
        self._otherwise = self.each(Else)

    def branch(self, act: Act, worked: Numbers) -> None:
        """Perform the children."""
        if self.events:
            self.then(act.where(worked))
        for otherwise in self._otherwise:
            otherwise.then(act.where(worked == 0))


class Behaviour(Events):
    """Says when entities act. A new kind declares its attributes and writes `due`, which is asked every tick."""

    condition: Value | None = attribute("Only those for which this holds act", None, name="if")
    is_timed: ClassVar[bool] = True  # or else something tells it when to act

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Take a place among the file's rules, and a name for a column of its own."""
        super().prepare(properties, scope)
        self.owner, names = scope.owner, scope.names
        self.memory = f"{self.owner} {self.tag} {names.behaviours_of[self.owner, self.tag]}"
        names.behaviours_of[self.owner, self.tag] += 1
        names.rules.append(self)
        names.memories.add(self.memory)

    def due(self, act: Act) -> Numbers:
        """Which of its owners act now. `act[self.memory]` can keep a number for each, which starts at 0."""
        raise NotImplementedError

    def watches(self) -> frozenset[str]:
        """The properties, or `TIME` or `KEYS`, of which one must change before `tick` is called again."""
        return frozenset((TIME,))

    def tick(self, act: Act) -> float:
        """Act if it is time. Returns a tick at which to be called again, though nothing has changed."""
        self.fire(act.where(self.due(act)))
        return NEVER

    def passing(self, act: Act) -> Act:
        """Those for which the condition holds."""
        return act.where(self.condition(act)) if self.condition and len(act.rows) else act

    def fire(self, act: Act) -> None:
        """Perform its events for those that pass."""
        self.then(self.passing(act))
