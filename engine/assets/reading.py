"""Reads a model with the reader that its suffix calls for, and checks what any reader gives."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.assets import limits
from engine.assets.archives import Archive
from engine.assets.folders import Folder
from engine.assets.formats import ARCHIVE_SUFFIXES, MODEL_SUFFIXES, STATIC_SUFFIXES
from engine.assets.model import Model
from engine.assets.stamps import Stamps
from engine.assets.surroundings import Surroundings
from engine.core.errors import UserError


def read_model(path: Path) -> tuple[Model, Stamps]:
    """The model, parsed anew, and the stamps of all the files that it depends on."""
    suffix = path.suffix.lower()
    if suffix not in MODEL_SUFFIXES:
        cure = f"Export it as one of {', '.join(MODEL_SUFFIXES)}"
        raise UserError("is not a kind of model that can be read", cure, path)
    try:
        surroundings = Archive(path) if suffix in ARCHIVE_SUFFIXES else Folder(path)
        model = _parsed(surroundings)
    except MemoryError:
        raise UserError("needs more memory than is free", "Use a smaller or simpler model", path) from None
    if not (model.parts or model.lines or model.skeleton):
        reasons = "".join(f"; {warning}" for warning in surroundings.warnings()[:3])
        raise UserError(
            f"has no triangles, lines or animation{reasons}", "Export it with a mesh selected", path
        )
    if not _numbers_are_sane(model):
        cause = f"has numbers that are not finite, or too large (over {limits.LARGEST_NUMBER:g})"
        raise UserError(cause, "Check its units and scales, and export it again", path)
    return replace(model, warnings=surroundings.warnings()), surroundings.stamps


def _parsed(surroundings: Surroundings) -> Model:
    if not surroundings.contents:
        raise UserError("is empty", "Export the model again", surroundings.path)
    with np.errstate(all="ignore"):
        if surroundings.path.suffix.lower() in STATIC_SUFFIXES:
            from engine.assets.static.reader import read_static

            return read_static(surroundings)
        from engine.assets.collada.reader import read_collada

        return read_collada(surroundings)


def _numbers_are_sane(model: Model) -> bool:
    arrays = [np.array([model.last_key])]
    for part in (*model.parts, *model.lines):
        mesh, material = part.mesh, part.material
        arrays += [mesh.positions, mesh.normals, mesh.uvs]
        arrays += [array for array in (mesh.colours, mesh.weights) if array is not None]
        shares = (material.gloss, material.glow, material.opacity, material.opacity_at_black)
        arrays.append(np.array((*material.colour, *material.emission, *shares, material.cutoff or 0)))
    arrays += [array for clip in model.clips for array in (clip.times, clip.poses)]
    arrays += [model.skeleton.rest, model.skeleton.inverse_binds] if model.skeleton else []
    return all(np.abs(array).max(initial=0) <= limits.LARGEST_NUMBER for array in arrays)
