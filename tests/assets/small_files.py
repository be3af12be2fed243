"""Pieces from which the tests put together small COLLADA files, one oddity at a time."""

import io
import zipfile

import numpy as np
from PIL import Image

from engine.anim import Animator, posed_positions

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
SHOW = '<instance_geometry url="#shape"/>'
VERTEX = '<input semantic="VERTEX" source="#points" offset="0"/>'
ONE_TRIANGLE = f'<triangles count="1">{VERTEX}<p>0 1 2</p></triangles>'


SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
TEXTURE = '<texture texture="picture" texcoord="uv"/>'
TEXTURED = f"<lambert><diffuse>{TEXTURE}</diffuse></lambert>"


def png(*pixels):
    """One row of pixels, or a single brown one."""
    Image.fromarray(np.uint8([pixels or [(120, 80, 40)]])).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return packed.getvalue()


def words(values):
    return " ".join(map(str, np.ravel(values)))


def source(name, values, fields="X", array="float_array"):
    params = "".join(f'<param name="{field}"/>' for field in fields)
    return f"""<source id="{name}"><{array}>{words(values)}</{array}>
        <technique_common><accessor stride="{len(fields)}">{params}</accessor></technique_common></source>"""


def geometry(points=TRIANGLE, primitives=ONE_TRIANGLE, sources="", name="shape"):
    return f"""<library_geometries><geometry id="{name}"><mesh>{source("xyz", points, "XYZ")}{sources}
        <vertices id="points"><input semantic="POSITION" source="#xyz"/></vertices>
        {primitives}</mesh></geometry></library_geometries>"""


def material(shader, parameters="", image="wood.png"):
    return f"""<library_images><image id="picture"><init_from>{image}</init_from></image></library_images>
        <library_effects><effect id="effect"><profile_COMMON>{parameters}
        <technique sid="common">{shader}</technique></profile_COMMON></effect></library_effects>
        <library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>"""


def animation(target, times, values, curve="LINEAR", name="move", **tangents):
    arrays = {"INPUT": times, "OUTPUT": values, **tangents}
    sources = "".join(source(f"{name}-{semantic}", numbers) for semantic, numbers in arrays.items())
    sources += source(f"{name}-INTERPOLATION", [curve] * len(times), array="Name_array")
    inputs = "".join(
        f'<input semantic="{key}" source="#{name}-{key}"/>' for key in (*arrays, "INTERPOLATION")
    )
    return f"""<library_animations><animation id="{name}">{sources}<sampler id="{name}-curve">{inputs}</sampler>
        <channel source="#{name}-curve" target="{target}"/></animation></library_animations>"""


def skin(joints, influences, inverse_binds=None, bind_shape=None, on="shape"):
    """`influences` holds a list of (joint, weight) for each point."""
    flat = [influence for point in influences for influence in point]
    binds = [np.eye(4)] * len(joints) if inverse_binds is None else inverse_binds
    return f"""<library_controllers><controller id="skin"><skin source="#{on}">
        <bind_shape_matrix>{words(np.eye(4) if bind_shape is None else bind_shape)}</bind_shape_matrix>
        {source("names", joints, array="Name_array")}{source("binds", binds)}
        {source("weights", [weight for _, weight in flat])}
        <joints><input semantic="JOINT" source="#names"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
        <vertex_weights>
        <input semantic="JOINT" source="#names" offset="0"/><input semantic="WEIGHT" source="#weights" offset="1"/>
        <vcount>{words([len(point) for point in influences])}</vcount>
        <v>{words([(joint, row) for row, (joint, _) in enumerate(flat)])}</v>
        </vertex_weights></skin></controller></library_controllers>"""


def document(libraries="", nodes=f"<node>{SHOW}</node>", asset="", shape=None):
    return f"""<?xml version="1.0"?>
        <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset>{asset}</asset>
        {geometry() if shape is None else shape}{libraries}
        <library_visual_scenes><visual_scene id="scene">{nodes}</visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#scene"/></scene></COLLADA>"""


def painted(shader=TEXTURED, parameters="", image="wood.png", tool=""):
    """A document whose triangle has texture coordinates and wears a material."""
    triangle = f"""<triangles material="paint">{VERTEX}<input semantic="TEXCOORD" source="#uvs" offset="0"/>
        <p>0 1 2</p></triangles>"""
    return document(
        material(shader, parameters, image),
        asset=f"<contributor><authoring_tool>{tool}</authoring_tool></contributor>",
        shape=geometry(TRIANGLE, triangle, source("uvs", [(0, 0), (1, 0), (0, 1)], "ST")),
    )


def posed(model, time=0.0, clip=0):
    palette = Animator(model.skeleton, model.clips).play(clip, [time])[0]
    return np.concatenate([posed_positions(part.mesh, palette) for part in model.parts])


def face_normals(mesh):
    """Each triangle's normal by its winding, as long as its area."""
    first, second, third = mesh.positions[mesh.triangles].swapaxes(0, 1)
    return np.cross(second - first, third - first) / 2
