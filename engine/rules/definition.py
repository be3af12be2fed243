"""A file, read and checked, with the tables that a world looks things up in. No world ever changes it."""

from pathlib import Path
from typing import TypeVar

import numpy as np

from engine.core.arrays import Bools, Bytes, Floats
from engine.core.errors import UserError
from engine.core.files import read_bytes
from engine.rules import limits
from engine.rules.elements import build
from engine.rules.parts import Behaviour
from engine.rules.properties import BLOCKED, BODY, BUILT_IN, GAME, LISTENS, STARTING
from engine.rules.reading import read_xml
from engine.rules.schema import load_plug_ins
from engine.rules.scope import Names, Scope
from engine.rules.showing import Cue
from engine.rules.vocabulary.behaviours import Hit
from engine.rules.vocabulary.structure import Game, Layout, Level, Look, NamedBehaviour, Type

Rule = TypeVar("Rule", bound=Behaviour)


class Definition:
    """Arrays that are by type follow `types`, in which the game is first."""

    def __init__(self, source: bytes, names: Names) -> None:
        self.source, self.path, self.folder = source, names.path, names.path.parent
        self.game = build(Game, names.root, Scope(names))
        self.title, self.about = self.game.title or names.path.stem, self.game.about
        self.files, self.levels = list(dict.fromkeys(names.files)), self.game.each(Level)
        self.warnings = names.warnings  # for its author: what is probably a slip
        self.cues: list[Cue] = names.cues
        self.rules: list[Behaviour] = names.rules
        self.types: list[Game | Type] = [self.game, *self.game.each(Type)]
        self.type_names, self.lineages = list(names.lineage), list(names.lineage.values())
        self.behaviours = {each.name: each for each in self.game.each(NamedBehaviour)}
        self.layouts = {each.name: each for each in self.game.each(Layout)}
        self.families: dict[str, Bools] = {name: np.zeros(len(self.types), bool) for name in self.type_names}
        self.starting: dict[str, Floats] = {  # every column that there can be
            name: np.full(len(self.types), STARTING.get(name, 0.0))
            for name in (*BODY, *names.properties, *self.behaviours, *sorted(names.memories))
        }
        self.properties = [*BUILT_IN, *names.properties, *self.behaviours]  # those that formulas can name
        self.shown: list[list[str]] = []  # by type: those that it may have, beside the built-in ones
        for lineage in self.lineages:
            owners = {*lineage, *self.behaviours}
            self.shown.append([name for name in names.properties if names.properties[name] & owners])
            self.shown[-1] += self.behaviours
        self.seeks = names.root.find(".//seek") is not None
        self.looks: list[Look] = []
        self.look_names: list[str] = []  # as saves know them
        self.looks_named: dict[str, Floats] = {  # the index into `looks` of each type's, or -1
            name: np.full(len(self.types), -1.0) for name in ("", "usual", *names.declared(".//look"))
        }
        self._inherit()
        self.relations = self._relations()

    def rules_of(self, kind: type[Rule]) -> list[Rule]:
        """Those of one class, in the file's order."""
        return [rule for rule in self.rules if isinstance(rule, kind)]

    def family(self, names: tuple[str, ...] | None) -> Bools:
        """Which types are or descend from any of these. None stands for all but the game."""
        if names is None:
            return ~self.families[GAME]
        return np.any([np.zeros(len(self.types), bool), *map(self.families.__getitem__, set(names))], axis=0)

    def _inherit(self) -> None:
        """Later ancestors override earlier ones, and a type overrides them all."""
        by_name, own_looks = {each.name: each for each in self.types}, {}
        for each in self.types:
            own_looks[each.name] = list(enumerate(each.each(Look), len(self.looks)))
            self.looks += each.each(Look)
            self.look_names += [f"{each.name} {look.name}" for look in each.each(Look)]
        values = {each.name: each.values for each in self.types}
        for index, lineage in enumerate(self.lineages):
            declared = {name: value for ancestor in lineage for name, value in values[ancestor].items()}
            for name in (name for name in self.behaviours if declared.get(name)):
                declared = self.behaviours[name].values | declared
            for name, value in declared.items():
                self.starting[name][index] = value
            for ancestor in map(by_name.__getitem__, lineage):
                self.families[ancestor.name][index] = True
                for number, look in reversed(own_looks[ancestor.name]):
                    self.looks_named[look.name][index] = self.starting["look"][index] = number

    def _relations(self) -> Bytes:
        """`[type, other type]`: whether the one `LISTENS` for the other, and is `BLOCKED` by it."""
        relations = np.zeros((len(self.types),) * 2, np.uint8)
        for each in self.types:
            relations[np.ix_(self.families[each.name], self.family(each.blocked_by))] |= BLOCKED
        for hit in self.rules_of(Hit):
            owners = self.family(None if hit.owner in self.behaviours else (hit.owner,))
            relations[np.ix_(owners, self.family(hit.types))] |= LISTENS
        relations[0] = relations[:, 0] = 0  # the game is nowhere
        return relations


def parse_definition(source: bytes, path: Path, check_files: bool = True) -> Definition:
    """The definition in `source`, as if it were the file at `path`. Any fault is a `UserError`.

    Without `check_files`, the pictures and sounds that it names need not be there, as for a recording's.
    """
    if len(source) > limits.FILE_BYTES:
        raise UserError(
            f"is larger than the limit of {limits.FILE_BYTES:,} bytes", "Use a smaller file", path
        )
    load_plug_ins()
    return Definition(source, read_xml(source, path, check_files))


def read_definition(path: Path | str) -> Definition:
    """The definition in a file."""
    return parse_definition(read_bytes(Path(path), limits.FILE_BYTES), Path(path))
