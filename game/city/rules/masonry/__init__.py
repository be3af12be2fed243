"""Masonry that a quarry charge can bring down.

While the fuse burns, `failure` finds by finite elements which blocks give way, and `collapse` films their fall.
`system` plays that film in the world, and opens and shuts tiles to match. `blocks` is the state, which clients get too.
"""
