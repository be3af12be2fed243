"""The suffixes of the files that can be read, in lower case."""

ARCHIVE_SUFFIXES = (".zae", ".kmz", ".zip")
STATIC_SUFFIXES = (".obj", ".stl", ".ply", ".gltf", ".glb")
MODEL_SUFFIXES = (".dae", *ARCHIVE_SUFFIXES, *STATIC_SUFFIXES)
IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tga", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".dds")
