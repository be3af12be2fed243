"""The suffixes of the files that can be read, in lower case."""

ARCHIVE_SUFFIXES = (".zae", ".kmz", ".zip")
STATIC_SUFFIXES = (".obj", ".stl", ".ply", ".gltf", ".glb")
MODEL_SUFFIXES = (".dae", *ARCHIVE_SUFFIXES, *STATIC_SUFFIXES)
# Models that cannot be read, and must not be taken for anything else.
FOREIGN_SUFFIXES = (
    ".fbx",
    ".blend",
    ".3ds",
    ".max",
    ".skp",
    ".c4d",
    ".ma",
    ".mb",
    ".usd",
    ".usdz",
    ".x3d",
    ".3mf",
)
IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tga", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".dds")
