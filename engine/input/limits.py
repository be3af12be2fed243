"""Limits on users' input files, apart from their readers, which are slow to import."""

LARGEST_SCRIPT = 32 * 2**20  # bytes
