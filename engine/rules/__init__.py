"""Games, and the objects in them, written as XML.

`definition` reads a file into a tree of `vocabulary` elements, whose classes are also the source of the `schema` and
the `reference`. A `world.World` runs that tree over a table of entities, for any host. `play.Play` adds keys, levels
and endings, which makes it a game. Reading a definition imports no numba, so this file imports nothing.
"""
