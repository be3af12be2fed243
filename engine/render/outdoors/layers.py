"""The chunks' materials, as layers of array textures, so that a chunk is one draw however many it uses."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from OpenGL import GL

from engine.assets.model import STAND_IN, Material
from engine.render.counters import counters
from engine.render.device import Owner, describe_context, has_extension
from engine.render.map_cache import mipmaps_of
from engine.render.maps import MapRecipe, colour_recipe, surface_recipe
from engine.render.quality import Quality, is_software
from engine.render.shaders import Program
from engine.render.textures import Texture, Unit

SURFACE_SIDE, MOST_LAYERS = 512, 64
_GIVEN = GL.GL_RGBA, GL.GL_UNSIGNED_BYTE


def _cut_out_recipe(material: Material) -> MapRecipe:
    """Colour, with opacity in alpha. A chunk's glow is in its vertices."""
    return colour_recipe(material)._replace(alpha=material.opacity_map)


class Layers:
    """Making one starts to decode the maps on other threads, and needs no GL."""

    def __init__(self, materials: tuple[Material, ...], quality: Quality) -> None:
        """Raises `ValueError` if the shaders have no room for so many."""
        if len(materials) > MOST_LAYERS:
            raise ValueError(f"the outdoors has at most {MOST_LAYERS} materials")
        materials, self._quality = materials or (STAND_IN,), quality
        self._factors = np.array([(*material.colour, material.gloss) for material in materials], np.float32)
        kinds = {Unit.LAYER_COLOURS: (_cut_out_recipe, quality.layer_size)}
        if quality.high_dynamic_range:
            kinds[Unit.LAYER_SURFACES] = surface_recipe, SURFACE_SIDE
        decoders = ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1), "decode")
        self._decoding = {
            unit: [decoders.submit(mipmaps_of, recipe_of(material), 1, side) for material in materials]
            for unit, (recipe_of, side) in kinds.items()
        }
        decoders.shutdown(wait=False)

    def upload(self, owner: Owner) -> None:
        """Once, waiting for the maps if need be. The textures stay bound for good."""
        # llvmpipe's anisotropic filter can take minutes over one frame of roofs that are seen edge-on.
        can_slant = has_extension("GL_EXT_texture_filter_anisotropic") and not is_software(
            describe_context()[0]
        )
        anisotropy = self._quality.anisotropy if can_slant else 1
        for unit, layers in self._decoding.items():
            texture, count = Texture(owner, unit, GL.GL_TEXTURE_2D_ARRAY), len(layers)
            for level, side in enumerate(map(len, layers[0].result())):
                GL.glTexImage3D(texture.kind, level, GL.GL_RGBA8, side, side, count, 0, *_GIVEN, None)
            for layer in range(count):
                for level, pixels in enumerate(layers.pop(0).result()):
                    side = len(pixels)
                    GL.glTexSubImage3D(texture.kind, level, 0, 0, layer, side, side, 1, *_GIVEN, pixels)
                    counters.uploaded_bytes += pixels.nbytes
            texture.use_mipmaps(self._quality.high_dynamic_range, anisotropy)

    def describe(self, program: Program) -> None:
        """Give the program in use each layer's colour and gloss."""
        program.set_vectors("layer_factors", self._factors)
