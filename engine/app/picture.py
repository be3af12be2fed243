"""The choices about the picture that can change while a game is being shown."""

from dataclasses import dataclass, replace

from engine.render.quality import PRESETS, Quality
from engine.scene.scene import Scene


@dataclass
class Picture:
    """A change takes effect on the next frame."""

    suits_machine: Quality
    quality: str | None = None  # a named preset draws at full size; with none, the render scale adapts
    brightness: float = 0.0  # stops of exposure

    @property
    def preset(self) -> Quality:
        """What to draw with."""
        return PRESETS[self.quality] if self.quality else self.suits_machine

    def graded(self, scene: Scene) -> Scene:
        """The scene at this brightness."""
        if not self.brightness:
            return scene
        return replace(scene, grade=replace(scene.grade, exposure=scene.grade.exposure * 2**self.brightness))
