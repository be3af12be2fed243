"""Draws a scene's `outdoors`. It is imported, and its shaders compiled, only for a game that has one."""
