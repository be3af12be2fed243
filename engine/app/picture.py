"""The choices about the picture that can change while a game is being shown."""

from dataclasses import dataclass, replace

from engine.render.quality import LOW, PRESETS, Quality
from engine.scene.scene import Scene


@dataclass
class Picture:
    """A change takes effect on the next frame."""

    suits_machine: Quality
    quality: str | None = None  # a named preset draws at full size; with none, the render scale adapts
    brightness: float = 0.0  # stops of exposure
    least: Quality = LOW  # that the game can do with, unless a preset is named

    @property
    def preset(self) -> Quality:
        """What to draw with."""
        if self.quality:
            return PRESETS[self.quality]
        return self.least if self.least.detail > self.suits_machine.detail else self.suits_machine

    def graded(self, scene: Scene) -> Scene:
        """The scene at this brightness."""
        if not self.brightness:
            return scene
        return replace(scene, grade=replace(scene.grade, exposure=scene.grade.exposure * 2**self.brightness))
