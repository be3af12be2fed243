"""Chooses a format's reader, and places and joins what it gives."""

import logging

import numpy as np

from engine.assets.meshes import parts_of, transformed
from engine.assets.model import Model
from engine.assets.static.gltf import read_gltf
from engine.assets.static.obj import read_obj
from engine.assets.static.ply import read_ply
from engine.assets.static.stl import read_stl
from engine.assets.surroundings import Surroundings
from engine.core.errors import UserError

# trimesh logs a traceback for each fault that it gets over.
logging.getLogger("trimesh").addHandler(logging.NullHandler())

_READERS = {".obj": read_obj, ".stl": read_stl, ".ply": read_ply, ".gltf": read_gltf, ".glb": read_gltf}


def read_static(surroundings: Surroundings) -> Model:
    """The model in one of these formats. Its warnings are left with `surroundings`."""
    suffix = surroundings.path.suffix.lower()
    try:
        pieces = [piece for piece in _READERS[suffix](surroundings) if piece.places]
    except UserError:
        raise
    except Exception as error:  # trimesh checks little, and raises whatever a damaged file leads to
        cause = f"is damaged, or is not {suffix[1:].upper()} ({str(error)[:200] or type(error).__name__})"
        raise UserError(cause, "Export the model again", surroundings.path) from None
    surroundings.check_size(
        sum(len(piece.mesh.triangles) * len(piece.places) for piece in pieces),
        sum(len(piece.places) for piece in pieces),
    )
    placed = [(piece.material, transformed(piece.mesh, np.array(piece.places))) for piece in pieces]
    return Model(parts_of(placed, 3), lines=parts_of(placed, 2))
