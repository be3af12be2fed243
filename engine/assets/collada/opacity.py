"""How much light a material lets through, from <transparent> and <transparency>."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from engine.assets.collada.exporters import Habits
from engine.assets.model import Material
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Floats

_LUMINANCE = (0.212671, 0.715160, 0.072169)  # as the specification weighs red, green and blue
_UNSEEN = 0.002  # less than one step of eight bits


@dataclass(frozen=True)
class Transparency:
    """What an effect says. Each is None where it says nothing."""

    mode: str | None  # A_ONE, A_ZERO, RGB_ONE or RGB_ZERO: which channels count, and which end is opaque
    colour: Floats | None
    image: Path | None
    factor: float | None


def opacity_fields(
    written: Transparency, material: Material, habits: Habits, surroundings: Surroundings
) -> dict[str, Any]:
    """The material's fields that differ from an opaque one's."""
    mode = written.mode or ("RGB_ZERO" if habits.zero_is_opaque else "A_ONE")
    if written.image:
        return _from_map(written.image, mode, written.factor, material, habits, surroundings)
    opacity = _from_colour(written, mode)
    if opacity < _UNSEEN and not habits.hides_faces:
        # Many exporters have the two ends the wrong way round, and nobody exports a model to hide it.
        if written.mode:
            surroundings.warn(f"material {material.name} would be invisible as written, and is drawn opaque")
        opacity = 1.0
    if habits.diffuse_alpha_counts and material.colour_map and surroundings.uses_alpha(material.colour_map):
        return {"opacity": opacity, "opacity_map": material.colour_map, "opacity_in_alpha": True}
    return {"opacity": opacity if opacity < 1 - _UNSEEN else 1.0}


def _from_colour(written: Transparency, mode: str) -> float:
    if written.colour is None and written.factor is None:
        return 1.0
    if written.colour is None:
        share = 1.0
    elif mode.startswith("RGB"):
        share = float(np.resize(written.colour, 3) @ _LUMINANCE)
    else:
        share = float(written.colour[3]) if len(written.colour) > 3 else 1.0
    share = min(max(share * (1.0 if written.factor is None else written.factor), 0.0), 1.0)
    return 1 - share if mode.endswith("ZERO") else share


def _from_map(
    image: Path,
    mode: str,
    factor: float | None,
    material: Material,
    habits: Habits,
    surroundings: Surroundings,
) -> dict[str, Any]:
    """Exporters name the RGB modes for images whose alpha they mean, so an alpha that is used always counts."""
    in_alpha = surroundings.uses_alpha(image)
    if not in_alpha and image == material.colour_map:
        return {"opacity": min(factor, 1.0)} if mode == "A_ONE" and factor and factor > 0 else {}
    strength = min(factor, 1.0) if factor and factor > 0 and not habits.white_is_opaque else 1.0
    inverted = mode == "A_ZERO" or (mode == "RGB_ZERO" and not in_alpha and not habits.white_is_opaque)
    at_black, at_white = (1.0, 1 - strength) if inverted else (0.0, strength)
    return {
        "opacity": at_white,
        "opacity_at_black": at_black,
        "opacity_map": image,
        "opacity_in_alpha": in_alpha,
    }
