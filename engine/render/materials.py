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
    textures: tuple[tuple[Unit, Texture], ...]
    colour: tuple[float, ...]
    gloss: float
    glow: float
    normals_in_model_space: bool
    two_sided: bool


class Materials:
    """Loads the maps that a preset uses, and binds them."""

    def __init__(self, owner: Owner, quality: Quality) -> None:
        self._owner, self._quality = owner, quality
        self._anisotropy = quality.anisotropy if has_extension("GL_EXT_texture_filter_anisotropic") else 1
        self._decoders = ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1), "decode")
        self._decoding: dict[MapRecipe, Future[list[Bytes]]] = {}
        self._textures: dict[MapRecipe, Texture] = {}
        self._bound: tuple[Program, _Binding] | None = None
        self._bindings: WeakKeyDictionary[Material, _Binding] = WeakKeyDictionary()

    def prefetch(self, materials: Iterable[Material]) -> None:
        """Start decoding their maps on other threads."""
        for material in materials:
            for _, recipe in self._recipes(material):
                if recipe not in self._textures and recipe not in self._decoding:
                    self._decoding[recipe] = self._decoders.submit(
                        recipe.mipmaps, self._quality.texture_shrink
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
        if self._bound == (program, binding):  # as it is for most furniture, which shares one atlas
            return
        self._bound = (program, binding)
        for unit, texture in binding.textures:
            texture.bind(unit)
        switch(GL.GL_CULL_FACE, not binding.two_sided)
        GL.glUniform3f(program.at["material_colour"], *binding.colour)
        GL.glUniform1f(program.at["material_gloss"], binding.gloss)
        GL.glUniform1f(program.at["material_glow"], binding.glow)
        GL.glUniform1i(program.at["normals_in_model_space"], binding.normals_in_model_space)

    def _binding_of(self, material: Material) -> _Binding:
        lacks_gloss_map = material.gloss_map and not self._quality.high_dynamic_range
        return _Binding(
            tuple((unit, self._textures[recipe]) for unit, recipe in self._recipes(material)),
            tuple(material.colour),
            material.gloss * (_TYPICAL_GLOSS if lacks_gloss_map else 1),
            material.glow,
            material.normals_in_model_space,
            material.two_sided,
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
