"""The reference page, made from the same classes as the schema."""

import inspect
from collections.abc import Iterator

from engine.rules.attributes import BehaviourName, Colour, File, LayoutNames, TypeNames, Wording
from engine.rules.elements import Attribute, Element, attributes_of
from engine.rules.formulas import Condition, Kind, Value
from engine.rules.parts import Behaviour, Event, Events, Target
from engine.rules.properties import BUILT_IN
from engine.rules.showing import Cue, Layer, Setting
from engine.rules.vocabulary.changes import OneType
from engine.rules.vocabulary.structure import Game

_OPENING = """# The Well: reference

Every element of a game's file. [The Well](well.md) tells how they fit together. `python -m engine.rules` writes this
page and `engine/rules/well.xsd` from the classes that run the elements, so edit those instead.

## Formulas

| Write | For |
|---|---|
| `3`, `-0.5`, `true`, `false` | Numbers. True is 1 and false is 0, and any number but 0 counts as true |
| `lives` | A property of the target: the entity whose behaviour it is, unless `target` or `<spawn>` says otherwise |
| `self.lives` | One of the entity whose behaviour it is, whatever the target |
| `other.lives` | One of the entity that it hit, or that sent the signal |
| `game.score`, `ball.x` | One of the first of a type, or the first with a behaviour. It is 0 if there is none |
| `count(brick)` | The answer of one of the [conditions](#conditions) |
| `*`, `/`, `%`, then `+`, `-` | Arithmetic, with brackets as usual. `%` is the remainder. Dividing by 0 gives 0 |
| `=`, `!=`, `>`, `>=`, `above`, `below` | Comparisons. XML does not allow `<`: write `below`, or `&lt;` and `&lt;=` |
| `not`, then `and`, then `or` | Combining conditions |
"""
_TAKES = {
    float: "number",
    int: "whole number",
    bool: "`true`, `false`",
    str: "text",
    Value: "formula",
    Target: "`self`, `other`, a type or a behaviour",
    Kind: "type or behaviour",
    OneType: "type",
    TypeNames: "types",
    LayoutNames: "layouts",
    BehaviourName: "behaviour",
    Colour: "`#rrggbb`",
    File: "file in the game's folder",
    Wording: "text with `{formulas}`",
}
_PLURALS = {Event: "[events](#events)", Behaviour: "[behaviours](#behaviours)", Layer: "[layers](#layers)"}
_SECTIONS: dict[str, type[Element]] = {
    "Behaviours": Behaviour,
    "Events": Event,
    "Conditions": Condition,
    "Layers": Layer,
    "Settings": Setting,
}


def reference_text(classes: tuple[type[Element], ...]) -> str:
    """The page for a vocabulary, in Markdown."""
    return "\n".join(_lines(classes))


def _lines(classes: tuple[type[Element], ...]) -> Iterator[str]:
    yield _OPENING
    yield "## Properties of every entity\n\n| Property | Meaning |\n|---|---|"
    yield from (f"| `{name}` | {about} |" for name, about in BUILT_IN.items())
    yield "\n## Structure\n"
    scenery = tuple(kind for each in classes if issubclass(each, Setting) for kind in each.holds)
    for element in sorted(classes, key=lambda element: (element is not Game, issubclass(element, Events))):
        if not issubclass(element, (*_SECTIONS.values(), *scenery)):
            yield from _entry(element, Element, classes)
    for title, base in _SECTIONS.items():
        yield f"## {title}\n"
        if shared := attributes_of(base):
            yield "Each of these takes:\n"
            yield from _table(list(shared.values()), "Attribute")
        for element in sorted(classes, key=lambda element: issubclass(element, Cue)):
            if issubclass(element, (base, *scenery) if base is Setting else base):
                yield from _entry(element, base, classes)


def _entry(element: type[Element], base: type[Element], classes: tuple[type[Element], ...]) -> Iterator[str]:
    own = [declared for field, declared in attributes_of(element).items() if field not in attributes_of(base)]
    is_condition = base is Condition
    yield (
        f"### `{element.tag}({', '.join(each.name for each in own)})`\n"
        if is_condition
        else f"### `<{element.tag}>`\n"
    )
    yield inspect.cleandoc(element.__doc__ or "") + "\n"
    if element.example:
        yield f"```{'text' if is_condition else 'xml'}\n{element.example}\n```\n"
    if own:
        yield from _table(own, "Argument" if is_condition else "Attribute")
    held = [
        _PLURALS.get(kind) or ", ".join(f"`<{each.tag}>`" for each in classes if issubclass(each, kind))
        for kind in element.holds
    ]
    if held:
        yield f"It holds {', '.join(filter(None, held))}.\n"


def _table(attributes: list[Attribute], heading: str) -> Iterator[str]:
    yield f"| {heading} | Takes | Default | Meaning |\n|---|---|---|---|"
    for declared in attributes:
        takes = ", ".join(f"`{word}`" for word in declared.choices) or _TAKES.get(declared.kind)
        takes = takes or (declared.kind.__doc__ or "").partition("\n")[0].rstrip(".")
        default = (
            "required" if declared.default is ... else f"`{declared.default}`" if declared.default else ""
        )
        yield f"| `{declared.name}` | {takes} | {default} | {declared.about} |"
    yield ""
