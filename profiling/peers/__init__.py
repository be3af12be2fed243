"""Races between the engine's kernels and the fastest libraries that do the same work.

Each module has a `races` function that yields `peers.race.Result` records.
"""
