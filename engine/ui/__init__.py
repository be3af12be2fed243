"""Text and shapes for the HUD, laid out into a scene's overlay. It makes no GL call."""
