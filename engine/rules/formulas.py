"""Formulas, such as `other.scared and lives > 0`, turned once into functions of an act.

They have numbers, properties, arithmetic, comparisons and the registered conditions: nothing that could loop.
Where an act has one entity, its numbers are Python floats, which are many times quicker than arrays of one.
"""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from engine.core.errors import UserError
from engine.rules import limits
from engine.rules.acts import Act, Numbers
from engine.rules.elements import Element, attributes_of, registered
from engine.rules.properties import TIME
from engine.rules.scope import Scope, quoted
from engine.rules.slips import IN_FORMULAS

Function = Callable[[Act], Numbers]
_TOKEN = re.compile(r"[0-9]+\.?[0-9]*(?:[eE][-+]?[0-9]+)?|\.[0-9]+|[^\W\d]\w*(?:\.\w+)?|[<>!=]=|\S")
_END = "the end"
_SHORT = 24  # tokens


def _ratio(divide: Callable[[Numbers, Numbers], Numbers]) -> Callable[[Numbers, Numbers], Numbers]:
    """Dividing by 0 gives 0."""
    return lambda top, bottom: divide(top, bottom + (bottom == 0)) * (bottom != 0)


_COMPARISONS = {"=": operator.eq, "==": operator.eq, "!=": operator.ne, ">=": operator.ge, "<=": operator.le}
_COMPARISONS |= {">": operator.gt, "above": operator.gt, "<": operator.lt, "below": operator.lt}
_SUMS = {"+": operator.add, "-": operator.sub}
_PRODUCTS = {"*": operator.mul, "/": _ratio(operator.truediv), "%": _ratio(operator.mod)}
KEYWORDS = ("and", "or", "not", "above", "below", "self", "other", "true", "false", "target", "if")


@dataclass(frozen=True)
class Value:
    """A number, or a formula. Call it with an act to get its `Numbers`."""

    function: Function
    reads: frozenset[str] = frozenset()  # all that can change its result; `self.x` is there with `x`

    def __call__(self, act: Act) -> Numbers:
        """Work it out."""
        return self.function(act)

    @staticmethod
    def parse(text: str, scope: Scope) -> "Value":
        """Read it."""
        if len(text) > limits.FORMULA_LENGTH:
            raise scope.fault(
                f"a formula is over the limit of {limits.FORMULA_LENGTH} characters", "Split it up"
            )
        parser = _Parser(text, scope)
        function = parser.either()
        parser.expect(_END)
        length = len(_TOKEN.findall(text))
        return Value(_counted(function, length) if length > _SHORT else function, frozenset(parser.reads))


class Condition(Element):
    """Something that a formula can ask, as in `count(brick)`. A new kind declares its arguments and writes `ask`."""

    reads: ClassVar[tuple[str, ...]] = (TIME,)  # what can change its answer, beside its arguments

    def ask(self, act: Act) -> Numbers:
        """The answer for each of the act's targets."""
        raise NotImplementedError


class _Parser:
    """Recursive descent, from the loosest binding to the tightest. True is 1 and false is 0."""

    def __init__(self, text: str, scope: Scope) -> None:
        self._text, self._scope, self._depth = text, scope, 0
        self._tokens = [_END, *reversed(_TOKEN.findall(text))]
        self.reads: set[str] = set()

    def expect(self, token: str) -> None:
        if not self._take(token):
            raise self._unexpected(token if token == _END else repr(token))

    def either(self) -> Function:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise self._scope.fault(f"brackets are over the limit of {limits.NESTING} deep", "Split it up")
        function = self._both()
        while self._take("or"):
            function = _logic(function, self._both(), decisive=True)
        self._depth -= 1
        return function

    def _both(self) -> Function:
        function = self._negation()
        while self._take("and"):
            function = _logic(function, self._negation(), decisive=False)
        return function

    def _negation(self) -> Function:
        if self._take("not"):
            inner = self._negation()
            return lambda act: (inner(act) == 0) * 1.0
        left = self._chain(_SUMS, lambda: self._chain(_PRODUCTS, self._atom))
        if not (symbol := self._take(*_COMPARISONS)):
            return left
        compare, right = _COMPARISONS[symbol], self._chain(_SUMS, lambda: self._chain(_PRODUCTS, self._atom))
        return lambda act: compare(left(act), right(act)) * 1.0

    def _chain(
        self, operators: dict[str, Callable[..., Numbers]], operand: Callable[[], Function]
    ) -> Function:
        function = operand()
        while symbol := self._take(*operators):
            function = _applied(operators[symbol], function, operand())
        return function

    def _atom(self) -> Function:
        if sign := self._take(*_SUMS):
            return _applied(_SUMS[sign], lambda act: 0.0, self._atom())
        if self._take("("):
            inner = self.either()
            self.expect(")")
            return inner
        token = self._tokens[-1]
        if token in ("true", "false") or re.match(r"\.?[0-9]", token):
            number = float(token == "true") if token.isalpha() else self._scope.number(token)
            self._tokens.pop()
            return lambda act: number
        if token == _END or token in KEYWORDS or not re.match(r"\w", token):
            raise self._unexpected("a number or a property")
        self._tokens.pop()
        return self._condition(token) if self._take("(") else self._property(token)

    def _property(self, token: str) -> Function:
        (who, _, name), scope = token.rpartition("."), self._scope
        rivals = () if who else ("true", "false", "time()")
        scope.check_property(name, scope.types_of(who) if who else scope.target, rivals)
        self.reads |= {name, who, token}
        if not who:
            return lambda act: act.world.table.read(name, act.rows)
        if who == "self":
            return lambda act: act.world.table.read(name, act.selves)
        if who == "other":
            return lambda act: act.world.table.read(name, act.others)
        return lambda act: act.world.get(who, name)

    def _condition(self, name: str) -> Function:
        kinds, outer = {kind.tag: kind for kind in registered(Condition)}, self._scope
        condition = kinds[outer.known(name, kinds, "condition")]()
        for place, (field, declared) in enumerate(attributes_of(type(condition)).items()):
            if self._tokens[-1] == ")" and declared.default is not ...:
                argument = declared.default and declared.parse(declared.default, self._scope)
            else:
                if place:
                    self.expect(",")
                if declared.kind is Value:
                    argument = self._argument()
                else:
                    word = self._tokens[-1] if self._tokens[-1] == _END else self._tokens.pop()
                    if declared.choices:
                        outer.known(word, declared.choices, declared.name)
                    argument = declared.parse(word, self._scope)
                    self.reads.add(word)
            setattr(condition, field, argument)
            if isinstance(argument, Kind):  # later arguments speak of those
                self._scope = replace(outer, target=outer.names.families[argument])
        self.expect(")")
        self._scope = outer
        self.reads.update(condition.reads)
        ask = condition.ask
        return lambda act: ask(act) * 1.0

    def _argument(self) -> Value:
        earlier, self.reads = self.reads, set()
        argument = Value(self.either(), frozenset(self.reads))
        self.reads |= earlier
        return argument

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in wanted else None

    def _unexpected(self, wanted: str) -> UserError:
        found = _END if self._tokens[-1] == _END else quoted(self._tokens[-1])
        cure = IN_FORMULAS.get(self._tokens[-1], "Write it like x + 1 > other.x and not scared")
        return self._scope.fault(
            f"the formula {quoted(self._text)} has {found} where it needs {wanted}", cure
        )


class Kind(str):
    """The name of a type or of a named behaviour."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "Kind":
        """Read it."""
        return Kind(scope.known(text, scope.names.families, "type or behaviour"))


def _counted(function: Function, length: int) -> Function:
    """A long formula counts toward the tick's work."""

    def counted(act: Act) -> Numbers:
        act.world.guard.spend(len(act.rows) // _SHORT, times=length // 2)
        return function(act)

    return counted


def _applied(apply: Callable[..., Numbers], left: Function, right: Function) -> Function:
    return lambda act: apply(left(act), right(act))


def _logic(left: Function, right: Function, decisive: bool) -> Function:
    """`or` if a true left side decides it, and `and` if a false one does."""
    combine = np.logical_or if decisive else np.logical_and

    def logic(act: Act) -> Numbers:
        first = left(act)
        if type(first) is np.ndarray:
            return combine(first, right(act)) * 1.0
        return float(decisive) if bool(first) == decisive else (right(act) != 0) * 1.0

    return logic
