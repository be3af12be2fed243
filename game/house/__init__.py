"""Zombie House: `plan` lays out a house, `rules` plays it, and `view` shows and sounds it."""
