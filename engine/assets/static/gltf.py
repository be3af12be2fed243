"""glTF 2, as text or binary, in the pose that its nodes are written in."""

import base64
import io
import json
import struct
from typing import Any

import numpy as np
from trimesh.exchange.gltf import load_gltf

from engine.assets import limits
from engine.assets.meshes import with_uvs_moved
from engine.assets.model import Material, line_material
from engine.assets.static.gltf_materials import GltfMaterials, Json
from engine.assets.static.pieces import Piece, as_shares, mesh_of
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Floats, Ints
from engine.core.errors import UserError
from engine.core.files import CTRL_Z

_POINTS, _LINES, _LINE_LOOP, _LINE_STRIP, _TRIANGLES, _STRIP, _FAN = range(7)
_READABLE = (
    "KHR_materials_",
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    "KHR_lights",
    "EXT_texture_webp",
)
_VERTEX_COLOURS = Material("vertex colours")
_GLB_HEADER = struct.Struct("<4sIII4s")
_CHUNK_HEADER_BYTES = 8
_NODE_KEYS = ("children", "mesh", "matrix", "translation", "rotation", "scale")


def read_gltf(surroundings: Surroundings) -> list[Piece]:
    """A piece for each primitive, placed by every node of the default scene that shows it."""
    header, binary = _unpack(surroundings)
    _check(surroundings, header)
    buffers = [_buffer(surroundings, entry, binary) for entry in header.get("buffers", [])]
    materials = GltfMaterials(surroundings, header, buffers)
    meshes = [_drawable(surroundings, mesh) for mesh in header.get("meshes", [])]
    primitives = [primitive for mesh in meshes for primitive in mesh]
    _check_size(surroundings, header, primitives)
    plain = _geometry_only(header, meshes)
    loaded = load_gltf(
        io.BytesIO(json.dumps(plain).encode()), {str(at): data for at, data in enumerate(buffers)}
    )
    worlds = {loaded["base_frame"]: np.eye(4)}
    places: dict[str, list[Floats]] = {name: [] for name in loaded["geometry"]}
    for edge in loaded["graph"]:  # parents come first
        worlds[edge["frame_to"]] = worlds[edge["frame_from"]] @ edge["matrix"]
        if "geometry" in edge:
            places[edge["geometry"]].append(worlds[edge["frame_to"]])
    return [
        _piece(header, primitive, mesh, materials, places[name])
        for primitive, (name, mesh) in zip(primitives, loaded["geometry"].items(), strict=True)
        if places[name] and len(mesh["vertices"])
    ]


def _piece(
    header: Json, primitive: Json, loaded: Json, materials: GltfMaterials, places: list[Floats]
) -> Piece:
    look, attributes = materials.look(primitive.get("material")), primitive["attributes"]
    values = {**loaded.get("vertex_attributes", {}), "_POSITION": loaded["vertices"]}

    def attribute(name: str) -> Any:
        if (rows := values.get(f"_{name}")) is None:
            return None
        is_share = name == "COLOR_0" or header["accessors"][attributes[name]].get("normalized")
        return as_shares(rows) if is_share else rows.astype(np.float32)

    uvs, colours = attribute(look.uv_attribute), attribute("COLOR_0")
    if look.material.colour_map and uvs is None:
        materials.warn(f"material {look.material.name} has a map, but its mesh has no texture coordinates")
    if look.blends and colours is not None and (colours[:, 3:] < 1).any():
        materials.warn("the opacity in vertex colours is left out")
    points = loaded["faces"]
    if (mode := primitive.get("mode", _TRIANGLES)) not in (_TRIANGLES, _STRIP):
        points = _joined_up(values.get("_INDICES", np.arange(len(loaded["vertices"]))).ravel(), mode)
    mesh = mesh_of(attribute("POSITION"), points, attribute("NORMAL"), uvs, colours)
    material = look.material if colours is None or "material" in primitive else _VERTEX_COLOURS
    if points.shape[1] == 2:
        material = line_material(material.name, material.colour)
    return Piece(with_uvs_moved(mesh, look.placement), material, places)


def _joined_up(indices: Ints, mode: int) -> Ints:
    """A fan's triangles, or the segments of lines."""
    if mode == _FAN:
        return np.column_stack((indices[:1].repeat(len(indices) - 2), indices[1:-1], indices[2:]))
    if mode == _LINES:
        return indices.reshape(-1, 2)
    loop = np.column_stack((indices, np.roll(indices, -1)))
    return {_LINE_LOOP: loop, _LINE_STRIP: loop[:-1]}[mode]


def _unpack(surroundings: Surroundings) -> tuple[Json, memoryview]:
    """The JSON, and a binary file's buffer."""
    text, binary = surroundings.contents, memoryview(b"")
    if text.startswith(b"glTF"):
        end = _GLB_HEADER.size + _GLB_HEADER.unpack_from(text)[3]
        text, binary = (
            text[_GLB_HEADER.size : end].rstrip(b"\0"),
            memoryview(text)[end + _CHUNK_HEADER_BYTES :],
        )
    if sum(map(text.count, b",[{")) > limits.JSON_VALUES:
        raise surroundings.too_large(f"{limits.JSON_VALUES:,} values in its JSON")
    return json.loads(text.removesuffix(CTRL_Z.encode())), binary


def _check(surroundings: Surroundings, header: Json) -> None:
    """Refuse what would be misread, and warn of what is left out."""
    needs = [name for name in header.get("extensionsRequired", []) if not name.startswith(_READABLE)]
    if not str(header.get("asset", {}).get("version", "1")).startswith("2"):
        needs.append("version 1 of glTF")
    if needs:
        cure = "Export it as plain glTF 2, with no compression"
        raise UserError(f"needs {needs[0][:100]}, which is not supported", cure, surroundings.path)
    nodes = header.get("nodes", [])
    scenes = header.setdefault("scenes", [])
    children = [child for node in nodes for child in node.get("children", [])]
    if not scenes:
        scenes.append({"nodes": sorted(set(range(len(nodes))) - set(children))})
    reached = children + scenes[header.get("scene", 0)].get("nodes", [])
    if len(set(reached)) < len(reached) or min(reached, default=0) < 0:
        raise ValueError("a node has two parents, or is inside itself")
    if header.get("animations") or header.get("skins"):
        surroundings.warn("glTF's skins and animations are not played: export as COLLADA to see them")
    if any(any(holder.get("weights", ())) for holder in (*nodes, *header.get("meshes", []))):
        surroundings.warn("glTF's morph targets are not applied: the base shape is drawn")
    if any("EXT_mesh_gpu_instancing" in node.get("extensions", ()) for node in nodes):
        surroundings.warn("EXT_mesh_gpu_instancing is not read, so one copy of each mesh is drawn")


def _check_size(surroundings: Surroundings, header: Json, primitives: list[Json]) -> None:
    accessors, corners = header.get("accessors", []), 0
    for primitive in primitives:
        indices = primitive.get("indices", primitive["attributes"]["POSITION"])
        corners += accessors[indices]["count"] * (1 if primitive.get("mode", _TRIANGLES) == _TRIANGLES else 3)
        if any("sparse" in accessors[at] for at in (indices, *primitive["attributes"].values())):
            cure = "Export it with sparse accessors switched off"
            raise UserError(
                "has a mesh with a sparse accessor, which is not supported", cure, surroundings.path
            )
    shown = [
        header["meshes"][node["mesh"]]["primitives"] for node in header.get("nodes", []) if "mesh" in node
    ]
    surroundings.check_size(corners // 3, max(len(primitives), sum(map(len, shown))))
    if len(header.get("nodes", [])) > limits.NODES:
        raise surroundings.too_large(f"{limits.NODES:,} nodes")
    if sum(abs(accessor["count"]) for accessor in accessors) > limits.ACCESSOR_ROWS:
        raise surroundings.too_large(f"{limits.ACCESSOR_ROWS:,} rows in its accessors")


def _buffer(surroundings: Surroundings, entry: Json, binary: memoryview) -> memoryview:
    if (uri := entry.get("uri")) is None:
        return binary
    if uri.startswith("data:"):
        return memoryview(base64.b64decode(uri.partition(",")[2]))
    if (found := surroundings.file(uri, surroundings.name)) is None:
        cause = f"needs {uri[:200]!r}, which is not in its folder"
        raise UserError(cause, "Put that file beside the model", surroundings.path)
    return memoryview(found[1])


def _drawable(surroundings: Surroundings, mesh: Json) -> list[Json]:
    kept = [
        primitive
        for primitive in mesh["primitives"]
        if primitive.get("mode", _TRIANGLES) != _POINTS and "POSITION" in primitive["attributes"]
    ]
    if len(kept) < len(mesh["primitives"]):
        surroundings.warn("points are not drawn")
    return kept


def _geometry_only(header: Json, meshes: list[list[Json]]) -> Json:
    """The header as trimesh should see it. It passes on, unchanged, any attribute whose name starts with `_`."""

    def plain(primitive: Json) -> Json:
        attributes = {f"_{name}": at for name, at in primitive["attributes"].items()}
        attributes["POSITION"] = attributes.pop("_POSITION")
        if primitive.get("mode", _TRIANGLES) not in (_TRIANGLES, _STRIP):
            # `_joined_up` will need the indices.
            indices = {"_INDICES": primitive["indices"]} if "indices" in primitive else {}
            return {"mode": _STRIP, "attributes": attributes | indices}
        return {key: primitive[key] for key in ("indices", "mode") if key in primitive} | {
            "attributes": attributes
        }

    nodes = [{key: node[key] for key in _NODE_KEYS if key in node} for node in header.get("nodes", [])]
    for node in nodes:
        if "mesh" in node and not meshes[node["mesh"]]:
            del node["mesh"]
    return {key: header[key] for key in ("scene", "scenes", "accessors", "bufferViews") if key in header} | {
        "buffers": [{"uri": str(at)} for at in range(len(header.get("buffers", [])))],
        "meshes": [{"primitives": list(map(plain, mesh))} for mesh in meshes],
        "nodes": nodes,
    }
