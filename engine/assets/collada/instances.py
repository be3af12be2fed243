"""What each node of the scene shows: its instances' surfaces, with their materials bound."""

from dataclasses import dataclass, replace
from functools import cache, partial

from lxml.etree import _Element as Element

from engine.assets.collada.controllers import Shape, read_shape
from engine.assets.collada.document import Document, name_of
from engine.assets.collada.geometry import Geometries, Surface
from engine.assets.collada.materials import Look, read_look
from engine.assets.collada.skins import Skin, read_skin
from engine.assets.collada.sources import Sources
from engine.assets.collada.textures import UNMOVED_UVS, Placement, Textures, is_set
from engine.assets.meshes import with_uvs_moved
from engine.assets.model import STAND_IN, Material, line_material

_NO_MATERIAL = Look(STAND_IN)
_VERTEX_COLOURS = Material("vertex colours")


@dataclass(frozen=True)
class Piece:
    """A surface in a material. Equal pieces are placed together."""

    surface: Surface
    material: Material
    shape: Shape
    skin: Skin | None


class Instances:
    """Reads each geometry, material and skin once, however often the scene uses it."""

    def __init__(self, document: Document, sources: Sources) -> None:
        self._document, self._geometries = document, Geometries(document, sources)
        self._shape = cache(partial(read_shape, document, sources))
        self._skin = cache(partial(read_skin, document, sources))
        self._look = cache(partial(read_look, document, Textures(document)))
        self._two_sided = cache(partial(replace, two_sided=True))
        self._as_lines, self._placed = cache(_line_material), cache(_with_uvs_placed)
        self.pieces_in, self._is_two_sided = cache(self._pieces_in), cache(self._says_two_sided)
        self._primitives = self._triangles = 0

    def _pieces_in(self, node: Element) -> list[tuple[Element, Piece]]:
        """Each with the instance that shows it."""
        pieces = []
        for instance in node.iterchildren("instance_geometry", "instance_controller"):
            kinds = ("geometry", "controller")
            source = self._document.find(
                instance, instance.get("url"), instance.tag.removeprefix("instance_")
            )
            source = self._document.follow(instance, "url", *kinds) if source is None else source
            if source is not None and (shape := self._shape(source)):
                bindings = {binding.get("symbol"): binding for binding in instance.iter("instance_material")}
                for primitive in self._geometries.primitives_of(shape.geometry):
                    if piece := self._piece(primitive, shape, bindings):
                        pieces.append((instance, piece))
                    self._count(piece)
        if pieces and node.xpath("extra/technique/visibility[. = 0]"):
            self._document.warn(f"node {name_of(node)} is marked as hidden, but is drawn")
        return pieces

    def _count(self, piece: Piece | None) -> None:
        self._primitives += 1
        self._triangles += len(piece.surface.mesh.triangles) if piece else 0
        self._document.surroundings.check_size(self._triangles, self._primitives)

    def _piece(self, primitive: Element, shape: Shape, bindings: dict[str, Element]) -> Piece | None:
        symbol = primitive.get("material")
        binding = bindings.get(symbol)
        if (
            binding is None
            and len(bindings) == 1
            and self._document.find(primitive, symbol, "material") is None
        ):
            (binding,) = bindings.values()  # the exporter has left out the symbol, or misspelt it
        look = self._bound_look(primitive, binding)
        uv_sets = [_uv_set(binding, name) for name in look.uv_names]
        if (surface := self._geometries.surface(primitive, shape, next(iter(uv_sets), None))) is None:
            return None
        material = look.material
        if surface.mesh.triangles.shape[1] == 2:
            material = self._as_lines(look, surface.mesh.colours is not None)
        else:
            if look is _NO_MATERIAL and surface.mesh.colours is not None:
                material = _VERTEX_COLOURS
            if uv_sets and not surface.has_uvs:
                self._document.warn(
                    f"material {material.name} has a map, but its mesh has no texture coordinates"
                )
            elif len(set(uv_sets) - {None}) > 1:
                self._document.warn(
                    f"the maps of material {material.name} all follow the first one's coordinates"
                )
            if not material.two_sided and self._is_two_sided(shape.geometry):
                material = self._two_sided(material)
        skin = None if shape.skin is None else self._skin(shape.skin)
        if skin and surface.points.max() >= len(skin.weights):
            raise self._document.refusal(shape.skin, "has a skin with fewer vertices than its mesh")
        return Piece(self._placed(surface, look.placement), material, shape, skin)

    def _bound_look(self, primitive: Element, binding: Element | None) -> Look:
        if binding is not None:
            source = self._document.follow(binding, "target", "material")
        elif (source := self._document.find(primitive, primitive.get("material"), "material")) is None and (
            primitive.get("material")
        ):
            self._document.warn(f"no material is bound to {primitive.get('material')}, which is drawn plain")
        return _NO_MATERIAL if source is None else self._look(source)

    def _says_two_sided(self, geometry: Element) -> bool:
        switch = next(iter(geometry.xpath("extra//double_sided | */extra//double_sided")), None)
        return self._document.file_of(geometry).habits.two_sided if switch is None else is_set(switch)


def _uv_set(binding: Element | None, name: str | None) -> str | None:
    """The set of coordinates that is bound to a texture's name for them, or else the first that is bound."""
    entries = [] if binding is None else binding.findall("bind_vertex_input")
    entries = [entry for entry in entries if entry.get("input_semantic", "TEXCOORD") == "TEXCOORD"]
    entries.sort(key=lambda entry: entry.get("semantic") != name)
    return entries[0].get("input_set") if entries else None


def _line_material(look: Look, has_colours: bool) -> Material:
    return line_material(look.material.name, _VERTEX_COLOURS.colour if has_colours else look.line_colour)


def _with_uvs_placed(surface: Surface, placement: Placement) -> Surface:
    return (
        surface
        if placement == UNMOVED_UVS
        else replace(surface, mesh=with_uvs_moved(surface.mesh, placement))
    )
