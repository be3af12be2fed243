"""A world of sectors joined by portals, of which only those near a player are in memory.

`graph` measures in portals, and says what an event reaches. A `Library` builds what never changes of a sector, in
the background, and a `Shelf` keeps on disk what has. A `Streamer` brings the two into a simulation, and takes them out.
"""
