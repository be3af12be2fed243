"""Pictures of scenes, drawn off the screen: for screenshots, tests and art tools.

OpenGL is imported late here, because importing it binds it to the platform of the context that is open.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from engine.core.atomic import write_atomically
from engine.platform.offscreen import offscreen_context
from engine.render.quality import PRESETS, Quality, preset_for
from engine.scene.scene import Scene

if TYPE_CHECKING:
    from engine.render.renderer import Renderer


class Studio:
    """A renderer, and a picture for it to draw into that lasts as long as the context."""

    def __init__(self, renderer: "Renderer", size: tuple[int, int]) -> None:
        from engine.render.device import Owner
        from engine.render.targets import Picture

        self.renderer, self.viewport = renderer, replace(renderer.viewport(size), patient=True)
        self.target = Picture(Owner(), size, depth=True)

    def photograph(self, scene: Scene) -> Image.Image:
        """Draw a scene and read it back."""
        self.renderer.draw(scene, self.target)
        return Image.fromarray(self.target.read())

    def save(self, scene: Scene, path: Path) -> None:
        """Photograph it as PNG or JPEG, by the name. If that fails, any older file is as it was."""
        picture, encoded = self.photograph(scene), io.BytesIO()
        picture.save(encoded, "PNG" if path.suffix.lower() == ".png" else "JPEG")
        write_atomically(path, encoded.getvalue())


@contextmanager
def open_studio(size: tuple[int, int], quality: Quality | str | None = "high") -> Iterator[Studio]:
    """A studio in a context of its own. With no `quality`, the preset that suits the machine."""
    with offscreen_context():
        from engine.render.device import describe_context
        from engine.render.renderer import Renderer

        preset = PRESETS[quality] if isinstance(quality, str) else quality
        yield Studio(Renderer(preset or preset_for(describe_context()[0])), size)
