"""Hilly Dungeon: `dungeon_file` reads a `Dungeon`, `rules` walks it, and `view` shows and sounds it."""
