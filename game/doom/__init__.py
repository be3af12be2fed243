"""Dungeon of Doom: gather enough gold and reach an exit before the bot catches you. See `docs/doom.md`.

`rules` is the whole game, in plain Python that starts at once. `terminal` drives it with typed lines, and
`simulation` with the engine's ticks, which `view` shows and sounds. `players` are scripts that know only the protocol.
"""
