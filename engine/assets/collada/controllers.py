"""What a scene's instance shows: a geometry, perhaps under a morph, perhaps under a skin."""

from dataclasses import dataclass, replace

from lxml.etree import _Element as Element

from engine.assets.collada.document import Document, name_of
from engine.assets.collada.sources import Sources


@dataclass(frozen=True, eq=False)
class Shape:
    """A geometry, and the morph targets that are mixed into it by their weights as written."""

    geometry: Element
    targets: tuple[tuple[Element, float], ...] = ()
    relative: bool = False  # the targets are offsets, not whole shapes
    skin: Element | None = None


def read_shape(document: Document, sources: Sources, element: Element) -> Shape | None:
    """The shape of a <geometry> or a <controller>, or None and a warning if a reference dangles."""
    deformers: dict[str, Element] = {}
    source: Element | None = element
    while source is not None and source.tag == "controller":
        deformer = next(source.iterchildren("skin", "morph"), None)
        if deformer is None or deformer.tag in deformers or "morph" in deformers:
            cause = "has a controller that is not a skin, a morph or a skin on a morph"
            raise document.refusal(element, cause, "Export with one deformer on each mesh")
        deformers[deformer.tag] = deformer
        source = document.follow(deformer, "source", "geometry", "controller")
    if source is None:
        return None
    shape = Shape(source, skin=deformers.get("skin"))
    if (morph := deformers.get("morph")) is None:
        return shape
    return replace(
        shape, targets=_targets(document, sources, morph), relative=morph.get("method") == "RELATIVE"
    )


def warn_of_unused_morphs(document: Document, sources: Sources, shown: set[Shape]) -> None:
    """Blender writes shape keys as a morph that nothing uses, on a mesh that may or may not have them applied."""
    plain = {shape.geometry for shape in shown} - {shape.geometry for shape in shown if shape.targets}
    for morph in document.root.iterfind("library_controllers/controller/morph"):
        geometry = document.find(morph, morph.get("source"), "geometry")
        if geometry is not None and geometry in plain and _targets(document, sources, morph):
            document.warn(
                f"the scene does not use the morph of {name_of(geometry)}, so its base shape is drawn"
            )


def _targets(document: Document, sources: Sources, morph: Element) -> tuple[tuple[Element, float], ...]:
    listed = morph.find("targets")
    inputs = {} if listed is None else sources.by_semantic(listed, morph)
    names, weights = inputs.get("MORPH_TARGET"), inputs.get("MORPH_WEIGHT", inputs.get("WEIGHT"))
    if names is None or weights is None:
        document.warn("a morph lacks its targets or their weights, so its base shape is drawn")
        return ()
    targets = []
    for name, weight in zip(sources.names(names), sources.numbers(weights)[:, 0].tolist(), strict=False):
        if (geometry := document.find(morph, name, "geometry")) is None:
            document.warn(f"morph target {name} is not in the file")
        elif weight:
            targets.append((geometry, weight))
    return tuple(targets)
