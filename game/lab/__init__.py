"""Tools for looking at models and shaders, run on the same loop as the games."""
