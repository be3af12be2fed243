"""The one main loop, and apart from it the wiring of window, renderer and sound."""
