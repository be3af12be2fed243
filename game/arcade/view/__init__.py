"""Shows and sounds a `Play` of any definition.

The `wardrobe` turns each look's layers into rows of a table, once. On each tick `figures` follows the entities, and on
each frame `placing` makes an instance of each figure's layers. `board`, `effects` and `hud` add what is round them.
"""
