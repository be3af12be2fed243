"""Who is looking: the player's choices that views and canvases read on every frame."""

from collections.abc import Callable
from dataclasses import dataclass

LANGUAGES = {"en": "English", "de": "Deutsch", "he": "עברית"}  # each in its own words
_RIGHT_TO_LEFT = ("he",)


@dataclass
class Audience:
    """None of it reaches a game's rules, so a recording plays the same for everybody."""

    language: str = "en"
    text_scale: float = 1.0  # 1 to 1.5
    field_of_view: float = 50.0  # degrees from top to bottom
    shake: bool = True
    flashes: bool = True
    captions: bool = False
    prompt: Callable[[str], str] = str  # from an action to the label of its binding, on the device last used

    @property
    def right_to_left(self) -> bool:
        """Whether layouts are mirrored."""
        return self.language in _RIGHT_TO_LEFT


audience = Audience()
