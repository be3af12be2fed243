"""Materials on the GPU. Each picture is uploaded once, however many materials share it."""

import os
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple
from weakref import WeakKeyDictionary

from OpenGL import GL

from engine.assets.model import Material
from engine.core.arrays import Bytes
from engine.render import labels
from engine.render.device import Owner, has_extension
from engine.render.map_cache import mipmaps_of
from engine.render.maps import MapRecipe, colour_recipe, dye_recipe, special_recipe, surface_recipe
from engine.render.pipeline import switch
from engine.render.quality import Quality
from engine.render.shaders import Program
from engine.render.textures import Texture, Unit

_TYPICAL_GLOSS = 0.45  # stands in for a gloss map that the preset does not load


def is_special(material: Material) -> bool:
    """Whether it needs the shaders compiled with `SPECIAL`, which most surfaces need not pay for."""
    return material.two_sided or any(material.emission) or not material.is_opaque


class _Binding(NamedTuple):
    textures: tuple[tuple[int, int], ...]  # GL's names for a unit, and for the texture that goes there
    factors: tuple[tuple[float, ...], float, float, bool, bool]  # as `Materials._set` takes them


class Materials:
    """Loads the maps that a preset uses, and binds them."""

    def __init__(self, owner: Owner, quality: Quality) -> None:
        self._owner, self._quality = owner, quality
        self._anisotropy = quality.anisotropy if has_extension("GL_EXT_texture_filter_anisotropic") else 1
        self._decoders = ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1), "decode")
        self._decoding: dict[MapRecipe, Future[list[Bytes]]] = {}
        self._textures: dict[MapRecipe, Texture] = {}
        self._program: Program | None = None  # the one in which `_bound` was set
        self._bound: _Binding | None = None
        self._bindings: WeakKeyDictionary[Material, _Binding] = WeakKeyDictionary()

    def prefetch(self, materials: Iterable[Material]) -> None:
        """Start decoding their maps on other threads."""
        for material in materials:
            for _, recipe in self._recipes(material):
                if recipe not in self._textures and recipe not in self._decoding:
                    self._decoding[recipe] = self._decoders.submit(
                        mipmaps_of, recipe, self._quality.texture_shrink
                    )

    @property
    def is_prefetching(self) -> bool:
        """Whether any map is yet to be uploaded."""
        return bool(self._decoding)

    def upload_prefetched(self) -> None:
        """Wait for every map being decoded, and upload it."""
        for recipe in list(self._decoding):
            self._upload(recipe)

    def upload_decoded(self, most: int | None = None) -> None:
        """Upload the maps that need no wait, or the first `most` of them."""
        for recipe in [recipe for recipe, decoding in list(self._decoding.items()) if decoding.done()][:most]:
            self._upload(recipe)

    def forget_binding(self) -> None:
        """Say that a pass has begun, so that the next `bind` sets everything."""
        self._bound = None

    def bind(self, program: Program, material: Material) -> None:
        """Set the maps and uniforms of `shaders/lib/material.glsl`, for a material that has been uploaded."""
        binding = self._bindings.get(material) or self._bindings.setdefault(
            material, self._binding_of(material)
        )
        last = self._bound if program is self._program else None
        self._program, self._bound = program, binding
        if not last or last.textures != binding.textures:  # most furniture shares one atlas
            for unit, texture in binding.textures:
                GL.glActiveTexture(unit)
                GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
        if not last or last.factors != binding.factors:  # and a crowd's materials differ only in their maps
            self._set(program, *binding.factors)

    @staticmethod
    def _set(
        program: Program,
        colour: tuple[float, ...],
        gloss: float,
        glow: float,
        normals_in_model_space: bool,
        two_sided: bool,
    ) -> None:
        switch(GL.GL_CULL_FACE, not two_sided)
        GL.glUniform3f(program.at["material_colour"], *colour)
        GL.glUniform1f(program.at["material_gloss"], gloss)
        GL.glUniform1f(program.at["material_glow"], glow)
        GL.glUniform1i(program.at["normals_in_model_space"], normals_in_model_space)

    def _binding_of(self, material: Material) -> _Binding:
        lacks_gloss_map = material.gloss_map and not self._quality.high_dynamic_range
        gloss = material.gloss * (_TYPICAL_GLOSS if lacks_gloss_map else 1)
        maps = self._recipes(material)
        return _Binding(
            tuple((GL.GL_TEXTURE0 + unit, int(self._textures[recipe].name)) for unit, recipe in maps),
            (
                tuple(material.colour),
                gloss,
                material.glow,
                material.normals_in_model_space,
                material.two_sided,
            ),
        )

    def _upload(self, recipe: MapRecipe) -> None:
        self._textures[recipe] = texture = Texture(self._owner, Unit.COLOUR_MAP)
        texture.fill(*self._decoding.pop(recipe).result())
        if file := recipe.rgb or recipe.alpha:
            labels.name_texture(texture.name, file.name)
        texture.wrap(*recipe.wrap)
        texture.use_mipmaps(self._quality.high_dynamic_range, self._anisotropy)

    def _recipes(self, material: Material) -> list[tuple[Unit, MapRecipe]]:
        recipes = [(Unit.COLOUR_MAP, colour_recipe(material))]
        if self._quality.high_dynamic_range:
            recipes.append((Unit.SURFACE_MAP, surface_recipe(material)))
        if material.dye_map:
            recipes.append((Unit.DYE_MAP, dye_recipe(material)))
        if is_special(material):
            recipes.append((Unit.SPECIAL_MAP, special_recipe(material)))
        return recipes
