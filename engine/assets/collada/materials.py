"""A <material> and its effect as a `Material`, whose maps are still paths as the file spells them."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from collada.common import DaeError
from collada.material import CImage, DaeMissingSampler2D, Effect, Map
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.assets.model import MATERIAL_MAPS, Material

STAND_IN = Material("plain", colour=(0.6, 0.6, 0.6))
_SHARPEST_HIGHLIGHT = 1024  # the Phong exponent that counts as a gloss of 1


def register_images(document: Document) -> None:
    """Tell pycollada of the file's images, and put the samplers of version 1.5 in the form of 1.4."""
    for image in document.root.iterfind("library_images/image"):
        reference = image.findtext("init_from/ref") or image.findtext("init_from") or image.get("id", "")
        document.pycollada.images.append(CImage(image.get("id"), reference.strip(), xmlnode=image))
    for instance in document.root.findall("library_effects//newparam/sampler2D/instance_image"):
        sampler = instance.getparent().getparent()
        # pycollada accepts a <texture> that names an image directly.
        for texture in sampler.getparent().iter("texture"):
            if texture.get("texture") == sampler.get("sid"):
                texture.set("texture", instance.get("url", "").removeprefix("#"))
        sampler.getparent().remove(sampler)


def read_material(document: Document, element: Element) -> Material:
    """The material, or a plain stand-in and a warning if its effect is missing or beyond us."""
    name = element.get("name") or element.get("id", "")
    instance = element.find("instance_effect")
    source = None if instance is None else document.follow(instance, "url", "effect")
    if source is None:
        return replace(STAND_IN, name=name)
    with document.reading(source):
        try:
            effect = Effect.load(document.pycollada, {}, source)
        except (DaeError, DaeMissingSampler2D) as error:
            document.warn(f"material {name} is drawn plain ({getattr(error, 'msg', error)})")
            return replace(STAND_IN, name=name)
        if _is_see_through(effect):
            document.warn(f"material {name} is transparent, but is drawn opaque")
        material = _from_common_profile(name, effect)
        ours = source.find("extra/technique[@profile='afterimage']")
        material = material if ours is None else replace(material, **_our_fields(document, effect, ours))
        if not all(map(math.isfinite, (*material.colour, material.gloss, material.glow))):
            raise ValueError("it holds a number that is not finite")
        return material


def _image_path(value: Any) -> Path | None:
    return Path(value.sampler.surface.image.path) if isinstance(value, Map) else None


def _colour(value: Any, otherwise: float) -> tuple[float, float, float]:
    return (value[0], value[1], value[2]) if isinstance(value, tuple | list) else (otherwise,) * 3


def _from_common_profile(name: str, effect: Effect) -> Material:
    unlit = effect.shadingtype == "constant"
    surface = effect.emission if unlit else effect.diffuse
    colour = _colour(surface, 1.0 if isinstance(surface, Map) else STAND_IN.colour[0])
    emitted = max(_colour(effect.emission, 1.0 if isinstance(effect.emission, Map) else 0.0))
    shines = isinstance(effect.specular, Map) or any(_colour(effect.specular, 0.0))
    exponent = effect.shininess if shines and isinstance(effect.shininess, float) else 1.0
    return Material(
        name,
        colour,
        colour_map=_image_path(surface),
        gloss=min(math.log(max(exponent, 1.0), _SHARPEST_HIGHLIGHT), 1.0),
        glow=emitted / max(*colour, 0.01),
        glow_map=None if unlit else _image_path(effect.emission),
        two_sided=effect.double_sided,
    )


def _is_see_through(effect: Effect) -> bool:
    """Exporters disagree on whether 0 or 1 is opaque, so only values in between count."""
    if not isinstance(effect.transparent, tuple):
        return isinstance(effect.transparent, Map)
    share = effect.transparent[3] if effect.opaque_mode == "A_ONE" else max(effect.transparent[:3])
    return isinstance(effect.transparency, float) and 0.01 < share * effect.transparency < 0.99


def _our_fields(document: Document, effect: Effect, technique: Element) -> dict[str, Any]:
    """The fields that the common profile cannot hold, from the technique that our own writer adds."""
    parameters = {parameter.id: parameter for parameter in effect.params}
    fields: dict[str, Any] = {}
    for child in technique:
        if child.tag in MATERIAL_MAPS:
            fields[child.tag] = _image_path(Map.load(document.pycollada, parameters, child[0]))
        elif child.tag == "colour":
            fields[child.tag] = tuple(document.numbers(child, 3).tolist())
        elif child.tag in ("gloss", "glow"):
            fields[child.tag] = document.numbers(child, 1).item()
        elif child.tag == "normals_in_model_space":
            fields[child.tag] = bool(document.numbers(child, 1).item())
    return fields
