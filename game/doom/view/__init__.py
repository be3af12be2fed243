"""Shows and sounds a `DoomSimulation`.

`view` puts a frame together from the `board`, which is laid out of `pieces`, the two `figures` and the `panel`.
`pointing` lets a mouse work them.
"""
