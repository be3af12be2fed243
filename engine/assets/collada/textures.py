"""From an effect's <texture> to its image, by any of the routes that versions and exporters take."""

import base64
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document, name_of
from engine.assets.model import Wrap

Parameters = dict[str, Element]  # an effect's <newparam>s, or its material's <setparam>s, by sid
Placement = tuple[float, ...]  # the two rows of a matrix that moves texture coordinates
UNMOVED_UVS: Placement = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0)

_WRAPS: dict[str, Wrap] = {
    **dict.fromkeys(("CLAMP", "BORDER"), "clamp"),
    **dict.fromkeys(("MIRROR", "MIRROR_ONCE"), "mirror"),
}


@dataclass(frozen=True)
class Texture:
    """An image, and how it is laid on."""

    image: Path
    uv_name: str | None  # which <bind_vertex_input> gives its set of coordinates
    wrap: tuple[Wrap, Wrap]
    placement: Placement


class Textures:
    """Finds each image once."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._image = cache(self._read_image)

    def read(self, texture: Element, parameters: Parameters) -> Texture | None:
        """None, and a warning, if the image cannot be had."""
        parameter = parameters.get(texture.get("texture"))
        sampler = _child(parameter, "sampler2D")
        reference = (
            texture.get("texture", "") if sampler is None else sampler.findtext("source", "")
        ).strip()
        links = (
            _child(parameter, "sampler_image"),  # version 1.5, set by the material
            _child(sampler, "instance_image"),  # 1.5
            _child(parameters.get(reference), "surface/init_from"),  # 1.4
        )
        origin = next((link for link in links if link is not None), texture)
        if origin is not texture:
            reference = origin.get("url") or (origin.text or "").strip()
        if (element := self._document.find(origin, reference, "image")) is not None:
            image = self._image(element)
        elif "." in reference:  # some exporters name the file itself
            image = self._file(reference, origin)
        else:
            self._document.warn(
                f"<texture> refers to {reference or texture.get('texture')}, which is not in the file"
            )
            return None
        wrap = self._wrap(texture, sampler, "s", "U"), self._wrap(texture, sampler, "t", "V")
        return Texture(image, texture.get("texcoord"), wrap, self._placement(texture)) if image else None

    def _read_image(self, image: Element) -> Path | None:
        surroundings = self._document.surroundings
        with self._document.reading(image):
            if digits := image.findtext("data") or image.findtext(".//hex"):
                return surroundings.embedded_image(bytes.fromhex("".join(digits.split())), name_of(image))
            reference = (image.findtext(".//ref") or image.findtext("init_from") or name_of(image)).strip()
            if reference.startswith("data:"):
                return surroundings.embedded_image(
                    base64.b64decode(reference.partition(",")[2]), name_of(image)
                )
        return self._file(reference, image)

    def _file(self, reference: str, origin: Element) -> Path | None:
        return self._document.surroundings.image(reference, self._document.file_of(origin).name)

    def _wrap(self, texture: Element, sampler: Element | None, axis: str, maya_axis: str) -> Wrap:
        if is_set(texture.find(f"extra//mirror{maya_axis}")):
            return "mirror"
        # NONE should mean a border, but exporters write it for "nothing chosen".
        mode = "" if sampler is None else sampler.findtext(f"wrap_{axis}", "")
        return _WRAPS.get(mode.strip(), "repeat")

    def _placement(self, texture: Element) -> Placement:
        """Maya's repeat, offset and rotation, which the exporters for 3ds Max write too."""

        def number(name: str, otherwise: float) -> float:
            element = texture.find(f"extra//{name}")
            return otherwise if element is None else self._document.numbers(element, 1).item()

        angle = math.radians(number("rotateUV", 0))
        turn = np.array([(math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))])
        linear = turn * (number("repeatU", 1), number("repeatV", 1))
        shift = turn @ (number("offsetU", 0) - 0.5, number("offsetV", 0) - 0.5) + 0.5
        return tuple(np.column_stack((linear, shift)).ravel().tolist())


def is_set(switch: Element | None) -> bool:
    """Whether an extra's switch is there, and on."""
    return switch is not None and "".join(switch.itertext()).strip().lower() in ("1", "true")


def _child(element: Element | None, path: str) -> Element | None:
    return None if element is None else element.find(path)
