"""From keys, mouse and gamepads, real or scripted, to the commands that a game's rules take. No GLFW.

Devices report `events`, whose inputs have `names`. A game's `bindings` give each action its inputs, and
`controls` applies them, with the player's `feel`, to make one command a tick.
"""
