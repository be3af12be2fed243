"""OBJ, STL, PLY and glTF into a `Model` that does not move. `reader` is the way in.

trimesh reads the geometry of PLY and glTF, and is never given a path or a way to open one. Materials are read here,
since it keeps only part of them.
"""
