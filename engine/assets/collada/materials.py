"""A <material> and its effect's common profile as a `Material`."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lxml.etree import _Element as Element

from engine.assets.collada.document import Document, name_of
from engine.assets.collada.opacity import Transparency, opacity_fields
from engine.assets.collada.textures import UNMOVED_UVS, Parameters, Placement, Texture, Textures, is_set
from engine.assets.colours import Colour, as_colour, from_display, gloss_of
from engine.assets.model import MATERIAL_MAPS, STAND_IN, Material
from engine.core.arrays import Floats

_BLACK, _WHITE = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
_SHADERS = "profile_COMMON/technique/*[self::phong or self::blinn or self::lambert or self::constant]"
_LINE_GREY = (0.5, 0.5, 0.5)


@dataclass(frozen=True, eq=False)
class Look:
    """A material, and what a mesh must do to wear it."""

    material: Material
    uv_names: tuple[str | None, ...] = ()  # of its maps, the colour map's first
    placement: Placement = UNMOVED_UVS
    line_colour: Colour = _LINE_GREY


def read_look(document: Document, textures: Textures, element: Element) -> Look:
    """The material, or a plain stand-in and a warning if its effect is missing or beyond us."""
    name, instance = name_of(element), element.find("instance_effect")
    effect = None if instance is None else document.follow(instance, "url", "effect")
    shaders = [] if effect is None else effect.xpath(_SHADERS)
    if effect is None or not shaders:
        if instance is None or effect is not None:
            document.warn(f"material {name} has no effect of the common profile, and is drawn plain")
        return Look(replace(STAND_IN, name=name))
    parameters = {entry.get("sid"): entry for entry in effect.xpath("newparam | profile_COMMON//newparam")}
    parameters |= {entry.get("ref"): entry for entry in instance.iterchildren("setparam")}
    with document.reading(effect):
        return _Effect(document, textures, effect, shaders[0], parameters).look(name)


def _gloss(shininess: float) -> float:
    """Below 1 it is no exponent, but 3ds Max's own share of gloss."""
    return shininess if 0 < shininess < 1 else gloss_of(shininess)


class _Effect:
    """Reads one shader's terms, each a colour, a number or a texture, and notes the textures that it meets."""

    def __init__(
        self, document: Document, textures: Textures, effect: Element, shader: Element, parameters: Parameters
    ) -> None:
        self._document, self._textures, self._parameters = document, textures, parameters
        self._effect, self._shader = effect, shader
        self._habits = document.file_of(effect).habits
        self._used: list[Texture] = []

    def look(self, name: str) -> Look:
        material = self._common_profile(name)
        if (ours := self._effect.find("extra/technique[@profile='afterimage']")) is not None:
            material = replace(material, **self._our_fields(ours))
        # SketchUp keeps the colour of its edges in <transparent>.
        colours = (self._colour(term) for term in ("emission", "diffuse", "transparent"))
        line_colour = next((colour for colour in colours if colour and any(colour)), _LINE_GREY)
        if not self._used:
            return Look(material, line_colour=line_colour)
        first = self._used[0]
        if any(texture.placement != first.placement for texture in self._used):
            self._document.warn(
                f"the maps of material {name} are placed differently, and all follow the first"
            )
        uv_names = tuple(texture.uv_name for texture in self._used)
        return Look(replace(material, wrap=first.wrap), uv_names, first.placement, line_colour)

    def _common_profile(self, name: str) -> Material:
        diffuse, emission = self._map(self._shader.find("diffuse")), self._map(self._shader.find("emission"))
        colour = _WHITE if diffuse else self._colour("diffuse") or STAND_IN.colour
        emitted = _WHITE if emission else self._colour("emission") or _BLACK
        specular, exponent = self._map(self._shader.find("specular")), self._numbers("shininess")
        shines = specular or any(self._colour("specular") or _BLACK)
        material = Material(
            name,
            _BLACK if self._shader.tag == "constant" and any(emitted) else colour,
            colour_map=diffuse,
            normal_map=self._normal_map(name),
            gloss=_gloss(float(exponent[0])) if shines and exponent is not None else 0.0,
            gloss_map=specular,
            two_sided=is_set(self._effect.find(".//extra//double_sided")),
            emission=emitted,
            emission_map=emission,
        )
        transparent, factor = self._shader.find("transparent"), self._numbers("transparency")
        written = Transparency(
            mode=None if transparent is None else transparent.get("opaque"),
            colour=self._numbers("transparent"),
            image=self._map(transparent),
            factor=None if factor is None else float(factor[0]),
        )
        if written.image is None and self._shader.find("transparent/texture") is not None:
            return material  # the missing image has had its warning
        return replace(
            material, **opacity_fields(written, material, self._habits, self._document.surroundings)
        )

    def _numbers(self, term: str) -> Floats | None:
        value = next(iter(self._shader.xpath(f"{term}/*[self::color or self::float or self::param]")), None)
        if value is not None and value.tag == "param":
            if (parameter := self._parameters.get(value.get("ref"))) is None:
                self._document.warn(f"<param> refers to {value.get('ref')}, which is not in its effect")
                return None
            value = next(parameter.iterchildren("float", "float3", "float4", "color"), None)
        return None if value is None or not len(numbers := self._document.numbers(value)) else numbers

    def _colour(self, term: str) -> Colour | None:
        if (numbers := self._numbers(term)) is None:
            return None
        return as_colour(from_display(numbers) if self._habits.display_colours else numbers)

    def _map(self, term: Element | None) -> Path | None:
        if not (layers := [] if term is None else term.findall("texture")):
            return None
        if len(layers) > 1:
            self._document.warn(
                f"effect {name_of(self._effect)} has layers of textures, and only the first is drawn"
            )
        if (texture := self._textures.read(layers[0], self._parameters)) is None:
            return None
        self._used.append(texture)
        return texture.image

    def _normal_map(self, name: str) -> Path | None:
        image = self._map(self._effect.find(".//bump"))
        if image and not self._document.surroundings.is_normal_map(image):
            self._document.warn(f"material {name} has a bump map of heights, which is left out")
            self._used.pop()
            return None
        return image

    def _our_fields(self, technique: Element) -> dict[str, Any]:
        """The fields that the common profile cannot hold, from the technique that our own writer adds."""
        fields: dict[str, Any] = {}
        for child in technique:
            if child.tag in MATERIAL_MAPS:
                fields[child.tag] = self._map(child)
            elif child.tag == "colour":
                fields[child.tag] = as_colour(self._document.numbers(child, 3))
            elif child.tag in ("gloss", "glow"):
                fields[child.tag] = self._document.numbers(child, 1).item()
            elif child.tag == "normals_in_model_space":
                fields[child.tag] = is_set(child)
        return fields
