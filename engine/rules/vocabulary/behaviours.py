"""When entities act. Each of these sleeps until its time comes or something that it reads has changed."""

from dataclasses import replace

import numpy as np

from engine.rules.acts import Act, Numbers
from engine.rules.attributes import TypeNames
from engine.rules.elements import attribute, register
from engine.rules.formulas import Value
from engine.rules.keys import KeyName
from engine.rules.parts import Behaviour
from engine.rules.properties import KEYS, NEVER
from engine.rules.scope import Scope


@register
class Start(Behaviour):
    """Acts when an entity appears, morphs into the type, or is given the behaviour. The game's acts on each level."""

    is_timed = False
    example = '<start><set home_x="x" home_y="y"/></start>'


@register
class Always(Behaviour):
    """Acts on every tick, of which there are 60 a second."""

    example = '<always><set vx="12 * (held(right) - held(left))"/></always>'

    def watches(self) -> frozenset[str]:
        """What its condition reads."""
        return self.condition.reads if self.condition else frozenset()

    def tick(self, act: Act) -> float:
        """It stays awake for as long as any act."""
        self.then(act := self.passing(act))
        return 0 if len(act.rows) else NEVER


@register
class When(Behaviour):
    """Acts once each time that something becomes true."""

    example = '<when test="count(brick) = 0"><win/></when>'
    test: Value = attribute("The condition")

    def watches(self) -> frozenset[str]:
        """What its test reads."""
        return self.test.reads

    def due(self, act: Act) -> Numbers:
        """Those for which it was false before."""
        holds = (self.test(act) != 0) * 1.0
        change = holds - act[self.memory]
        if not len(act.where(change)):
            return False
        act[self.memory] = holds
        return change > 0


@register
class Every(Behaviour):
    """Acts again and again, with a wait before each time."""

    example = '<every seconds="0.5"><move y="1"/></every>'
    seconds: Value = attribute("The wait, which is worked out afresh each time. It is at least one tick")

    def watches(self) -> frozenset[str]:
        """Nothing: each owner's memory is the tick at which it is due."""
        return frozenset()

    def tick(self, act: Act) -> float:
        """Start the clocks of new owners, and act for those that are due."""
        now, due = act.world.now, act[self.memory]
        if len(new := act.where(due == 0)):
            new[self.memory] = now - 1 + self._wait(new)
            due = act[self.memory]
        if len(ready := act.where(due <= now)):
            ready[self.memory] = self._next(ready)
            due = act[self.memory]
            self.fire(ready)
        return due.min() if type(due) is np.ndarray else due

    def _next(self, act: Act) -> Numbers:
        return np.maximum(act[self.memory], act.world.now - 1) + self._wait(act)

    def _wait(self, act: Act) -> Numbers:
        return np.maximum(act.world.ticks_in(self.seconds(act)), 1.0)


@register
class Sometimes(Every):
    """Acts at random. It is as likely on any tick as on any other."""

    example = '<sometimes seconds="4"><spawn type="bomb"/></sometimes>'
    seconds: Value = attribute("The average wait")

    def _wait(self, act: Act) -> Numbers:
        return np.maximum(super()._wait(act) * -np.log(1 - act.world.chances(len(act))), 1.0)


@register
class After(Every):
    """Acts once, some time after an entity appears, morphs into the type, or is given the behaviour."""

    example = '<after seconds="8"><detach behaviour="armed"/></after>'
    seconds: Value = attribute("The wait")

    def _next(self, act: Act) -> Numbers:
        return NEVER


@register
class Key(Behaviour):
    """Acts when a key goes down, and if it repeats, for as long as it is held."""

    example = '<key name="left" delay="0.17" repeat="0.05"><move x="-1"/></key>'
    name: KeyName = attribute("The key")
    repeat: float = attribute("Seconds between repeats, or 0 for none", "0")
    delay: float | None = attribute("Seconds before the first repeat, if that differs", None)

    def watches(self) -> frozenset[str]:
        """The keys."""
        return frozenset((KEYS,))

    def due(self, act: Act) -> Numbers:
        """All of them or none."""
        since = act.world.keys[self.name] - 1
        if since <= 0 or self.repeat <= 0:
            return since == 0
        delay, repeat = (
            max(round(act.world.ticks_in(each)), 1) for each in (self.delay or self.repeat, self.repeat)
        )
        return since >= delay and (since - delay) % repeat == 0


@register
class Hit(Behaviour):
    """Acts when its owner comes to touch another entity, which is `other`, or runs into one that blocks it.

    Both are told, each by its own `<hit>`. Every `if` is judged as things stood when they met. Then each entity
    deals with those that it has met, in the order of their ids. Two must part before they can hit again,
    except that one which presses against a blocker hits it on every tick. What it has left of its velocity toward
    the blocker, after any `<bounce>`, is taken away. A `<move>` that is refused is no hit: use its `<else>`.
    Nor is it one to `<move>` clear of something in the tick in which that appears.
    """

    is_timed = False
    example = '<hit with="ghost" if="not other.scared"><add game.lives="-1"/></hit>'
    types: TypeNames | None = attribute("The types that count. By default, all", None, "with")

    @classmethod
    def scope_of(cls, node: object, scope: Scope) -> Scope:
        """There is an other."""
        return replace(scope, other=None)

    def scope_within(self, scope: Scope) -> Scope:
        """The other is of one of its types."""
        families = (scope.names.families[name] or () for name in self.types or ())
        return replace(scope, other=frozenset().union(*families) or None)


@register
class On(Behaviour):
    """Acts at once when its owner is sent a `<signal>`. The sender is `other`."""

    is_timed = False
    example = '<on signal="break"><spawn type="shard" count="5"/><remove/></on>'
    signal: str = attribute("The signal's name")

    @classmethod
    def scope_of(cls, node: object, scope: Scope) -> Scope:
        """There is an other."""
        return replace(scope, other=None)


@register
class Removed(Behaviour):
    """Acts at the end of the tick in which its owner is removed: once, however many removed it."""

    is_timed = False
    example = '<removed><add game.score="points"/></removed>'
