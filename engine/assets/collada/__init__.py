"""COLLADA into a `Model`. `reader` is the way in.

pycollada reads geometry, effects and skin weights. Nodes, samplers, channels and clips, which it reads in
part or not at all, come from the same XML tree. Importing any of this is slow, so `engine.assets` does so
only when its cache misses.
"""
