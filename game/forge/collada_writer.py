"""Writes a model as COLLADA 1.4.1 that other tools can open and `engine.assets` reads back whole."""

import os
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

import numpy as np
from lxml import etree
from lxml.builder import ElementMaker
from lxml.etree import _Element as Element
from numpy.typing import ArrayLike

from engine.assets.model import MATERIAL_MAPS, Clip, Material, Mesh, Model, Skeleton
from engine.assets.transforms import compose

NAMESPACE = "http://www.collada.org/2005/11/COLLADASchema"
DATE = "2027-01-01T00:00:00Z"  # the format demands one; a fixed one keeps rebuilt files identical
CLIP_GAP = 0.25  # seconds between clips, which lie end to end on the file's one timeline

xml = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})


def write_collada(model: Model, path: Path) -> None:
    """Write `model` to `path`, making its folder. Lengths are kept to 0.1 mm, and images are not copied.

    A path that ends in `.zae` gets the document zipped, which suits only a model with no images.
    """
    materials = list(dict.fromkeys(part.material for part in model.parts))
    maps = [getattr(material, name) for material in materials for name in MATERIAL_MAPS]
    images = list(dict.fromkeys(image for image in maps if image))
    meshes = {f"mesh{index}": part.mesh for index, part in enumerate(model.parts)}
    libraries = [
        xml.library_images(*(_image(f"image{index}", image, path) for index, image in enumerate(images))),
        xml.library_effects(*(_effect(index, material, images) for index, material in enumerate(materials))),
        xml.library_materials(*(_material(index, material) for index, material in enumerate(materials))),
        xml.library_geometries(*(_geometry(name, mesh) for name, mesh in meshes.items())),
    ]
    nodes = [
        _mesh_node(name, materials.index(part.material), model.skeleton)
        for name, part in zip(meshes, model.parts, strict=True)
    ]
    if skeleton := model.skeleton:
        libraries.append(xml.library_controllers(*(_skin(*named, skeleton) for named in meshes.items())))
        libraries += _clip_libraries(model.clips, skeleton)
        nodes += _joint_nodes(skeleton, parent=-1)
    document = xml.COLLADA(
        xml.asset(
            xml.contributor(xml.authoring_tool("Afterimage forge")),
            xml.created(DATE),
            xml.modified(DATE),
            xml.unit(name="meter", meter="1"),
            xml.up_axis("Y_UP"),
        ),
        *(library for library in libraries if len(library)),
        xml.library_visual_scenes(xml.visual_scene(*nodes, id="scene")),
        xml.scene(xml.instance_visual_scene(url="#scene")),
        version="1.4.1",
    )
    etree.indent(document, space="")
    path.parent.mkdir(parents=True, exist_ok=True)
    text = etree.tostring(document, xml_declaration=True, encoding="utf-8") + b"\n"
    if path.suffix == ".zae":
        with zipfile.ZipFile(path, "w") as archive:
            for name, contents in (
                ("manifest.xml", f"<dae_root>{path.stem}.dae</dae_root>"),
                (f"{path.stem}.dae", text),
            ):
                archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED, compresslevel=9)
    else:
        path.write_bytes(text)


def _numbers(values: ArrayLike, decimals: int = 4) -> str:
    rounded = np.round(np.asarray(values, float), decimals).ravel() + 0.0  # adding zero clears minus zero
    return " ".join(f"{value:.12g}" for value in rounded.tolist())


def _source(name: str, array: Element, count: int, stride: int, fields: Sequence[str], kind: str) -> Element:
    array.attrib.update({"id": f"{name}-array", "count": str(count * stride)})
    params = (xml.param(name=field, type=kind) for field in fields)
    accessor = xml.accessor(*params, source=f"#{name}-array", count=str(count), stride=str(stride))
    return xml.source(array, xml.technique_common(accessor), id=name)


def _float_source(name: str, rows: ArrayLike, fields: Sequence[str], decimals: int = 4) -> Element:
    count, stride = len(np.asarray(rows)), np.asarray(rows)[0].size
    kind = "float4x4" if stride == 16 else "float"
    return _source(name, xml.float_array(_numbers(rows, decimals)), count, stride, fields, kind)


def _name_source(name: str, words: Sequence[str], field: str) -> Element:
    return _source(name, xml.Name_array(" ".join(words)), len(words), 1, [field], "name")


def _input(semantic: str, source: str, **attributes: str) -> Element:
    return xml.input(semantic=semantic, source=f"#{source}", **attributes)


def _image(name: str, image: Path, model_path: Path) -> Element:
    relative = Path(os.path.relpath(image, model_path.parent)).as_posix()
    return xml.image(xml.init_from(quote(relative)), id=name)


def _effect(index: int, material: Material, images: list[Path]) -> Element:
    """A Phong effect for other tools, and every field of the material under our own profile."""
    samplers, textures = [], {}
    for name in MATERIAL_MAPS:
        if image := getattr(material, name):
            surface = xml.surface(xml.init_from(f"image{images.index(image)}"), type="2D")
            samplers.append(xml.newparam(surface, sid=f"{name}-surface"))
            samplers.append(xml.newparam(xml.sampler2D(xml.source(f"{name}-surface")), sid=name))
            textures[name] = xml.texture(texture=name, texcoord="uv")
    plain = xml.color(_numbers((*material.colour, 1)))
    diffuse = xml.texture(texture="colour_map", texcoord="uv") if material.colour_map else plain
    ours = xml.technique(
        *(xml(name, _numbers(getattr(material, name))) for name in ("colour", "gloss", "glow")),
        xml.normals_in_model_space(_numbers(material.normals_in_model_space)),
        xml.double_sided(_numbers(material.two_sided)),
        *(xml(name, texture) for name, texture in textures.items()),
        profile="afterimage",
    )
    technique = xml.technique(xml.phong(xml.diffuse(diffuse)), sid="common")
    return xml.effect(xml.profile_COMMON(*samplers, technique), xml.extra(ours), id=f"effect{index}")


def _material(index: int, material: Material) -> Element:
    name = "_".join(material.name.split())
    return xml.material(xml.instance_effect(url=f"#effect{index}"), id=f"material{index}", name=name)


def _geometry(name: str, mesh: Mesh) -> Element:
    sources = {
        "POSITION": _float_source(f"{name}-positions", mesh.positions, "XYZ"),
        "NORMAL": _float_source(f"{name}-normals", mesh.normals, "XYZ", decimals=3),
        "TEXCOORD": _float_source(f"{name}-uvs", mesh.uvs, "ST"),
    }
    if mesh.colours is not None:
        sources["COLOR"] = _float_source(f"{name}-colours", mesh.colours, "RGB", decimals=3)
    others = [(semantic, source.get("id")) for semantic, source in sources.items() if semantic != "POSITION"]
    triangles = xml.triangles(
        _input("VERTEX", f"{name}-vertices", offset="0"),
        *(_input(semantic, source, offset="0", set="0") for semantic, source in others),
        xml.p(_numbers(mesh.triangles)),
        count=str(len(mesh.triangles)),
        material="surface",
    )
    vertices = xml.vertices(_input("POSITION", f"{name}-positions"), id=f"{name}-vertices")
    return xml.geometry(xml.mesh(*sources.values(), vertices, triangles), id=name)


def _skin(name: str, mesh: Mesh, skeleton: Skeleton) -> Element:
    if mesh.joints is None or mesh.weights is None:
        raise ValueError("every mesh of a model with a skeleton needs joints and weights")
    rounded = np.round(mesh.weights.astype(float), 3)
    felt = rounded > 0
    weights, weight_rows = np.unique(rounded[felt], return_inverse=True)
    binds = np.tile(np.eye(4), (len(skeleton.inverse_binds), 1, 1))
    binds[:, :3] = skeleton.inverse_binds
    skin = xml.skin(
        _name_source(f"{name}-joints", [skeleton.names[joint] for joint in skeleton.palette_joints], "JOINT"),
        _float_source(f"{name}-binds", binds, ["TRANSFORM"]),
        _float_source(f"{name}-weights", weights, ["WEIGHT"]),
        xml.joints(_input("JOINT", f"{name}-joints"), _input("INV_BIND_MATRIX", f"{name}-binds")),
        xml.vertex_weights(
            _input("JOINT", f"{name}-joints", offset="0"),
            _input("WEIGHT", f"{name}-weights", offset="1"),
            xml.vcount(_numbers(felt.sum(axis=1))),
            xml.v(_numbers(np.column_stack((mesh.joints[felt], weight_rows)))),
            count=str(len(rounded)),
        ),
        source=f"#{name}",
    )
    return xml.controller(skin, id=f"{name}-skin")


def _mesh_node(name: str, material_index: int, skeleton: Skeleton | None) -> Element:
    uv_binding = xml.bind_vertex_input(semantic="uv", input_semantic="TEXCOORD", input_set="0")
    material = xml.instance_material(uv_binding, symbol="surface", target=f"#material{material_index}")
    binding = xml.bind_material(xml.technique_common(material))
    if skeleton is None:
        return xml.node(xml.instance_geometry(binding, url=f"#{name}"), id=f"{name}-node")
    roots = (xml.skeleton(f"#{skeleton.names[root]}") for root in np.flatnonzero(skeleton.parents < 0))
    return xml.node(xml.instance_controller(*roots, binding, url=f"#{name}-skin"), id=f"{name}-node")


def _joint_nodes(skeleton: Skeleton, parent: int) -> Iterator[Element]:
    for joint in np.flatnonzero(skeleton.parents == parent).tolist():
        name = skeleton.names[joint]
        matrix = xml.matrix(_numbers(compose(skeleton.rest[joint])), sid="transform")
        yield xml.node(matrix, *_joint_nodes(skeleton, joint), id=name, name=name, sid=name, type="JOINT")


def _animation(clip: Clip, start: float, skeleton: Skeleton) -> Element:
    """Matrix keys for each joint that ever leaves its rest pose."""
    name = f"{clip.name}-keys"
    sources = [
        _float_source(f"{name}-times", start + clip.times.astype(float), ["TIME"], decimals=5),
        _name_source(f"{name}-curves", ["LINEAR"] * len(clip.times), "INTERPOLATION"),
    ]
    samplers, channels = [], []
    for joint, poses, rest in zip(skeleton.names, clip.poses.swapaxes(0, 1), skeleton.rest, strict=True):
        if not np.allclose(matrices := compose(poses), compose(rest), atol=1e-5):
            track = f"{name}-{joint}"
            matrices[:, :3, :3] = matrices[:, :3, :3].round(3)  # a thirtieth of a degree
            sources.append(_float_source(track, matrices, ["TRANSFORM"]))
            inputs = {"INPUT": f"{name}-times", "OUTPUT": track, "INTERPOLATION": f"{name}-curves"}
            samplers.append(xml.sampler(*(_input(*pair) for pair in inputs.items()), id=f"{track}-sampler"))
            channels.append(xml.channel(source=f"#{track}-sampler", target=f"{joint}/transform"))
    return xml.animation(*sources, *samplers, *channels, id=name)


def _clip_libraries(clips: Sequence[Clip], skeleton: Skeleton) -> list[Element]:
    animations, spans, start = xml.library_animations(), xml.library_animation_clips(), 0.0
    for clip in clips:
        animations.append(_animation(clip, start, skeleton))
        span = {"start": _numbers(start, 5), "end": _numbers(start + clip.duration, 5)}
        keys = xml.instance_animation(url=f"#{clip.name}-keys")
        spans.append(xml.animation_clip(keys, id=f"{clip.name}-clip", name=clip.name, **span))
        start += clip.duration + CLIP_GAP
    return [animations, spans]
