"""Hilly Dungeon and Dungeon of Doom in the shell. Each is a few dungeons, with things to gather in them.

`entry`, `host` and `logbook` are what they share: the list of dungeons, best results and unfinished games.
"""
