"""From keys and mouse, real or scripted, to the commands that a game's rules take. No GLFW."""
