"""What to call an input on screen, and which input to show for an action. `engine.ui.keycaps` draws them."""

from engine.ui.prompts.prompts import Prompts

__all__ = ["Prompts"]
