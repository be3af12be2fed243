"""glTF's physically based materials, as the nearest that Phong shading offers."""

import base64
import math
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engine.assets.colours import as_colour
from engine.assets.model import STAND_IN, Material, Wrap
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Floats

Json = dict[str, Any]
_WRAPS: dict[int, Wrap] = {33071: "clamp", 33648: "mirror"}
_CLEAREST_GLASS = 0.25  # the opacity of full transmission, which would otherwise not show at all


@dataclass(frozen=True)
class Look:
    """A material, and what a mesh must do to wear it."""

    material: Material
    placement: Floats  # [2, 3]: moves texture coordinates, and turns them so that v = 0 is the bottom row
    uv_attribute: str = "TEXCOORD_0"
    blends: bool = False


class GltfMaterials:
    """Reads each material and image once."""

    def __init__(self, surroundings: Surroundings, header: Json, buffers: list[memoryview]) -> None:
        self._surroundings, self._header, self._buffers = surroundings, header, buffers
        self.look, self._image, self.warn = cache(self._look), cache(self._read_image), surroundings.warn

    def _look(self, number: int | None) -> Look:
        if number is None:
            return Look(STAND_IN, _placement({}))
        entry = self._header["materials"][number]
        extensions, metal = entry.get("extensions", {}), entry.get("pbrMetallicRoughness", {})
        older = extensions.get("KHR_materials_pbrSpecularGlossiness", {})
        factor = older.get("diffuseFactor") or metal.get("baseColorFactor", (1, 1, 1, 1))
        uses = [older.get("diffuseTexture") or metal.get("baseColorTexture")]
        uses += [entry.get("emissiveTexture"), entry.get("normalTexture")]
        colour_map, emission_map, normal_map = map(self._map, uses)
        strength = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
        emission = np.multiply(entry.get("emissiveFactor", 0), strength * bool(emission_map or not uses[1]))
        material = Material(
            str(entry.get("name", number)).encode(errors="replace").decode(),  # JSON allows half a character
            STAND_IN.colour if uses[0] and not colour_map else as_colour(factor),
            colour_map=colour_map,
            normal_map=normal_map,
            gloss=float(np.clip(older.get("glossinessFactor", 1 - metal.get("roughnessFactor", 1)), 0, 1)),
            two_sided=bool(entry.get("doubleSided")),
            emission=as_colour(emission),
            emission_map=emission_map,
        )
        if "KHR_materials_unlit" in extensions:
            material = replace(
                material, colour=(0, 0, 0), gloss=0, emission=material.colour, emission_map=colour_map
            )
        first: Json = next(filter(None, uses), {})
        transform = first.get("extensions", {}).get("KHR_texture_transform", {})
        uv_attribute = f"TEXCOORD_{transform.get('texCoord', first.get('texCoord', 0))}"
        if any(use and use.get("texCoord", 0) != first.get("texCoord", 0) for use in uses):
            self.warn(f"the maps of material {material.name} all follow the first one's coordinates")
        material = replace(self._with_opacity(material, entry, float(factor[3])), wrap=self._wrap(first))
        return Look(material, _placement(transform), uv_attribute, entry.get("alphaMode") == "BLEND")

    def _with_opacity(self, material: Material, entry: Json, alpha: float) -> Material:
        mode = entry.get("alphaMode", "OPAQUE")
        if mode != "OPAQUE":
            cutoff = float(entry.get("alphaCutoff", 0.5)) if mode == "MASK" else None
            material = replace(material, opacity=min(max(alpha, 0.0), 1.0), cutoff=cutoff)
            if material.colour_map and self._surroundings.uses_alpha(material.colour_map):
                material = replace(material, opacity_map=material.colour_map, opacity_in_alpha=True)
        passed = (
            entry.get("extensions", {}).get("KHR_materials_transmission", {}).get("transmissionFactor", 0)
        )
        return replace(material, opacity=material.opacity * (1 - min(passed, 1) * (1 - _CLEAREST_GLASS)))

    def _wrap(self, use: Json) -> tuple[Wrap, Wrap]:
        number = self._header["textures"][use["index"]].get("sampler") if use else None
        sampler = {} if number is None else self._header["samplers"][number]
        return _WRAPS.get(sampler.get("wrapS", 0), "repeat"), _WRAPS.get(sampler.get("wrapT", 0), "repeat")

    def _map(self, use: Json | None) -> Path | None:
        if not use:
            return None
        texture = self._header["textures"][use["index"]]
        if (source := texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")) is None:
            self.warn(f"texture {use['index']} has no image of a kind that can be read")
            return None
        return self._image(source)

    def _read_image(self, number: int) -> Path | None:
        image = self._header["images"][number]
        if (uri := image.get("uri")) is None:
            view = self._header["bufferViews"][image["bufferView"]]
            contents = bytes(self._buffers[view["buffer"]][view.get("byteOffset", 0) :][: view["byteLength"]])
        elif uri.startswith("data:"):
            contents = base64.b64decode(uri.partition(",")[2])
        else:
            return self._surroundings.image(uri, self._surroundings.name)
        return self._surroundings.embedded_image(contents, str(image.get("name", number)))


def _placement(transform: Json) -> Floats:
    sine, cosine = math.sin(transform.get("rotation", 0)), math.cos(transform.get("rotation", 0))
    linear = np.array([(cosine, sine), (-sine, cosine)]) * transform.get("scale", (1, 1))
    moved = np.column_stack((linear, transform.get("offset", (0, 0))))
    return np.array([moved[0], (0, 0, 1) - moved[1]])
