"""Finds the images that a model's materials name, even where the paths have gone stale."""

import os
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from engine.assets.model import MATERIAL_MAPS, Model, Part

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tga", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".dds")
_LIKELY_FOLDERS = (".", "textures", "images")


def with_images_found(model: Model, folder: Path) -> Model:
    """The model with each map's path made real. A missing image is left out, with a warning."""
    parts, warnings = [], list(model.warnings)
    for part in model.parts:
        named = {name: path for name in MATERIAL_MAPS if (path := getattr(part.material, name))}
        found = {name: _find(str(path), folder) for name, path in named.items()}
        warnings += [f"the image {named[name]} is missing" for name in named if found[name] is None]
        parts.append(Part(part.mesh, replace(part.material, **found)))  # type: ignore[arg-type]
    return replace(model, parts=tuple(parts), warnings=tuple(dict.fromkeys(warnings)))


def _find(reference: str, folder: Path) -> Path | None:
    """The image at a path or file URL, or else one with its base name, in any letter case, near the model."""
    spelling = re.sub(r"^file:|^/+(?=/)", "", reference.replace("\\", "/"), flags=re.IGNORECASE)
    spellings = (Path(unquote(spelling)), Path(spelling))
    if spellings[0].suffix.lower() not in IMAGE_SUFFIXES:
        return None
    for path in spellings:
        if os.path.isfile(exact := folder / path):  # noqa: PTH113, as Path.is_file raises on long names
            return Path(os.path.normpath(exact))
    names = {path.name.lower() for path in spellings}
    nearby = (file for likely in _LIKELY_FOLDERS for file in sorted((folder / likely).glob("*")))
    return next((file for file in nearby if file.name.lower() in names and file.is_file()), None)
