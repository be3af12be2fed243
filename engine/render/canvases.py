"""The in-between pictures of a frame, which are made again when the window or the render scale changes."""

from OpenGL import GL

from engine.render.device import Owner
from engine.render.quality import Quality
from engine.render.targets import Multisampled, Picture, Size

_SMALLEST_BLOOM = 12  # pixels high: the chain stops here, so bloom spreads as far at any resolution


class Canvases:
    """`display` holds finished colours. With high dynamic range there are also `samples`, `light` and `bloom`."""

    def __init__(self, owner: Owner, size: Size, quality: Quality) -> None:
        self.owner, self.size, (width, height) = owner, size, size
        self.display = Picture(owner, size, depth=not quality.high_dynamic_range)
        self.display.label("display")
        if quality.high_dynamic_range:
            self.samples = Multisampled(owner, size, GL.GL_RGBA16F, quality.samples)
            self.light = Picture(owner, size, GL.GL_RGBA16F)
            halvings = range(1, max(2, (height // _SMALLEST_BLOOM).bit_length()))
            sizes = [(max(width >> times, 1), max(height >> times, 1)) for times in halvings]
            self.bloom = [Picture(owner, smaller, GL.GL_R11F_G11F_B10F) for smaller in sizes]
            self.samples.label("light, multisampled")
            self.light.label("light")
            for times, picture in zip(halvings, self.bloom, strict=True):
                picture.label(f"bloom 1/{2**times}")
