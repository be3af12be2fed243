"""Couriers: bots that are small neural networks, and how they are bred.

A `genome` becomes a `brain`, which turns `senses` into a player's commands on an `errand`. `couriers` is the system
that runs the `pool`'s genomes in the city. `evolve` uses the rest: a `run` breeds `offspring` on the `track`.
"""
