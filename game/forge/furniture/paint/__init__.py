"""Paints the patches of the furniture's atlas, with the toolkit in `game.forge.surfaces`."""
