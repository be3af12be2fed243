"""Sculpting with signed-distance fields: from a recipe of shapes and paints to a light, textured mesh.

A recipe builds `shapes` from `solids`, roughens them with `patterns` and `folds`, and gives each a `paint`.
It groups these into `forms`, and `figure` runs `meshing`, `skin`, `decimation`, `atlas` and `bake`.
The toolkit knows nothing of anatomy: that is in `game.forge.characters`. Lengths are in metres.
"""
