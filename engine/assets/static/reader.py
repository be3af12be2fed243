"""Chooses a format's reader, and places and joins what it gives."""

import logging
import pkgutil

import numpy as np

from engine.assets.meshes import parts_of, transformed
from engine.assets.model import Model
from engine.assets.surroundings import Surroundings
from engine.core.errors import UserError

# trimesh logs a traceback for each fault that it gets over.
logging.getLogger("trimesh").addHandler(logging.NullHandler())

# By name, since trimesh takes a second to import, and OBJ and STL have no need of it.
_READERS = {
    ".obj": "obj:read_obj",
    ".stl": "stl:read_stl",
    ".ply": "ply:read_ply",
    ".gltf": "gltf:read_gltf",
    ".glb": "gltf:read_gltf",
}


def read_static(surroundings: Surroundings) -> Model:
    """The model in one of these formats. Its warnings are left with `surroundings`."""
    suffix = surroundings.path.suffix.lower()
    read = pkgutil.resolve_name(f"{__package__}.{_READERS[suffix]}")
    try:
        pieces = [piece for piece in read(surroundings) if piece.places]
    except (UserError, MemoryError):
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
