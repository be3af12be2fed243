"""Telling entities of their contacts, in the order that `<hit>` promises."""

from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Ints
from engine.rules.acts import Act
from engine.rules.vocabulary.behaviours import Hit

if TYPE_CHECKING:
    from engine.rules.world import World


class Hits:
    """Contacts are dealt with in waves: everybody's first, then everybody's second. So no row is twice in one act."""

    def __init__(self, world: "World") -> None:
        self._world, definition = world, world.definition
        self._rules = definition.rules_of(Hit)
        self._others = [definition.family(rule.types) for rule in self._rules]
        self._concerned: dict[int, list[int]] = {}  # the rules that may apply to each pair of types

    def tell(self, rows: Ints, others: Ints) -> None:
        """Tell each of `rows`, which ascend, that it has met its other."""
        table, everyone, reactions = self._world.table, Act(self._world, rows, rows, others), []
        other_types = table.types[others]
        meetings = set((table.types[rows] * len(self._world.definition.types) + other_types).tolist())
        for index in sorted({index for meeting in meetings for index in self._rules_for(meeting)}):
            rule = self._rules[index]
            self._world.guard.begin(rule, len(rows))
            places = (table.are(rule.owner, rows) & self._others[index][other_types]).nonzero()[0]
            if rule.condition and len(places):
                act = everyone.at(places)
                places = places[act.spread(rule.condition(act)) != 0]
            if len(places):
                reactions.append((rule, places))
        if sum(len(places) for _, places in reactions) < 2:
            for rule, places in reactions:
                rule.then(everyone.at(places))
            return
        waves, turns = np.arange(len(rows)) - rows.searchsorted(rows), []
        for order, (_, places) in enumerate(reactions):
            places = places[waves[places].argsort(kind="stable")]
            starts = [0, *(np.diff(waves[places]).nonzero()[0] + 1).tolist()]
            spans = zip(waves[places[starts]].tolist(), starts, [*starts[1:], len(places)], strict=True)
            self._world.guard.spend(0, times=len(starts))
            turns += [(wave, order, places[start:end]) for wave, start, end in spans]
        for _, order, places in sorted(turns):
            reactions[order][0].then(everyone.at(places))

    def _rules_for(self, meeting: int) -> list[int]:
        if meeting not in self._concerned:
            definition = self._world.definition
            own, other = divmod(meeting, len(definition.types))
            owners = (*definition.lineages[own], *definition.behaviours)
            self._concerned[meeting] = [
                index
                for index, rule in enumerate(self._rules)
                if rule.owner in owners and self._others[index][other]
            ]
        return self._concerned[meeting]
