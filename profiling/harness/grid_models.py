"""COLLADA files of any size, for timing loaders: a rippled sheet, indexed as Blender would write it."""

import math
from pathlib import Path

import numpy as np

from engine.core.arrays import Array

SIZES = (18, 1000, 10_000, 100_000, 1_000_000)  # triangles, roughly


def write_grid(folder: Path, triangles: int) -> tuple[Path, int]:
    """A file with at least that many triangles, with normals and texture coordinates, and its true count."""
    cells = math.ceil(math.sqrt(triangles / 2))
    u, v = (axis.ravel() for axis in np.meshgrid(*[np.linspace(0, 1, cells + 1)] * 2))
    normals = np.column_stack((-np.cos(20 * u), np.ones_like(u), np.zeros_like(u)))
    index = np.arange(len(u)).reshape(cells + 1, cells + 1)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    corners, count = np.stack((a, b, c, a, c, d), axis=-1).ravel(), 2 * cells * cells
    path = folder / f"grid-{count}.dae"
    path.write_text(f"""<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="meter" meter="1"/><up_axis>Y_UP</up_axis></asset>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common">
<lambert><diffuse><color>0.8 0.5 0.2 1</color></diffuse></lambert>
</technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="grid"><mesh>
{_source("positions", np.column_stack((u, np.sin(20 * u) / 20, v)), "XYZ")}
{_source("normals", normals / np.linalg.norm(normals, axis=1, keepdims=True), "XYZ")}
{_source("uvs", np.column_stack((u, v)), "ST")}
<vertices id="vertices"><input semantic="POSITION" source="#positions"/></vertices>
<triangles count="{count}" material="paint"><input semantic="VERTEX" source="#vertices" offset="0"/>
<input semantic="NORMAL" source="#normals" offset="1"/><input semantic="TEXCOORD" source="#uvs" offset="2" set="0"/>
<p>{" ".join(map(str, corners.repeat(3).tolist()))}</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node id="sheet"><instance_geometry url="#grid">
<bind_material><technique_common><instance_material symbol="paint" target="#paint"/></technique_common></bind_material>
</instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>""")
    return path, count


def _source(name: str, rows: Array, fields: str) -> str:
    params = "".join(f'<param name="{field}" type="float"/>' for field in fields)
    numbers = " ".join(map(str, rows.round(6).ravel().tolist()))
    return f"""<source id="{name}"><float_array id="{name}-array" count="{rows.size}">{numbers}</float_array>
<technique_common><accessor source="#{name}-array" count="{len(rows)}" stride="{len(fields)}">{params}</accessor>
</technique_common></source>"""
