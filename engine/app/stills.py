"""Pictures of scenes with no window: for screenshots, tests and art tools."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from engine.platform.offscreen import offscreen_context
from engine.render.quality import PRESETS, preset_for
from engine.scene.scene import Scene


class Studio:
    """A renderer and a picture for it to draw into, in the current context."""

    def __init__(self, size: tuple[int, int], quality: str | None) -> None:
        """With no `quality`, the preset that suits the machine."""
        # Imported here because importing OpenGL binds it to the platform of the context that is open.
        from engine.render.device import Owner, describe_context
        from engine.render.renderer import Renderer
        from engine.render.targets import Picture

        self.renderer = Renderer(PRESETS[quality] if quality else preset_for(describe_context()[0]))
        self.target = Picture(Owner(), size, depth=True)
        self.viewport = self.renderer.viewport(size)

    def photograph(self, scene: Scene) -> Image.Image:
        """Draw a scene and read it back."""
        self.renderer.draw(scene, self.target)
        return Image.fromarray(self.target.read())


@contextmanager
def open_studio(size: tuple[int, int], quality: str | None = "high") -> Iterator[Studio]:
    """A studio in a context of its own."""
    with offscreen_context():
        yield Studio(size, quality)
