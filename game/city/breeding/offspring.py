"""Selection, crossing and mutation, by neat-python.

Its objects are made from plain genomes for each generation, and thrown away. So nothing of its state need be
saved, and a resumed run cannot differ from an unbroken one.
"""

import contextlib
import itertools
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import neat
from neat.genes import DefaultConnectionGene, DefaultNodeGene
from neat.reporting import ReporterSet

from engine.core.chance import stream
from game.city.breeding.genome import LARGEST_KEY, SENSES, Genome

DECIMALS = 3
FEWEST_SPECIES, MOST_SPECIES = 3, 6
LEAST_THRESHOLD, THRESHOLD_STEP = 0.01, 1.1


class Brood(NamedTuple):
    """A generation."""

    genomes: list[Genome]
    threshold: float  # how unlike two are, at most, in one species


def settings() -> neat.Config:
    """A new copy of those in `neat.ini`."""
    kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
    return neat.Config(*kinds, Path(__file__).with_name("neat.ini"))


def first_brood(seed: int, size: int, founders: Sequence[Genome]) -> Brood:
    """The founders, if any, and random networks with no hidden nodes."""
    config = settings()
    with _seeded(seed, 0):
        fresh = _breeder(config).create_new(neat.DefaultGenome, config.genome_config, size)
    genomes = [*founders, *map(_plain, fresh.values())][:size]
    return Brood(genomes, config.species_set_config.compatibility_threshold)


def next_brood(brood: Brood, fitnesses: Sequence[float], seed: int, generation: int) -> Brood:
    """The fittest of each species live on, and come first, so that species form round them again."""
    config, size = settings(), len(brood.genomes)
    parents = {key: as_neat(genome, key) for key, genome in enumerate(brood.genomes)}
    for parent, fitness in zip(parents.values(), fitnesses, strict=True):
        parent.fitness = fitness
    species, threshold = _sort_into_species(config, parents, brood.threshold)
    breeder = _breeder(config)
    breeder.genome_indexer = itertools.count(size)
    last_key = max(key for parent in parents.values() for key in parent.nodes)
    config.genome_config.node_indexer = itertools.count(last_key + 1)
    with _seeded(seed, generation):
        children = breeder.reproduce(config, species, size, generation)

    fittest = brood.genomes[max(parents, key=fitnesses.__getitem__)]
    genomes = []
    for key in sorted(children):
        try:
            genomes.append(_plain(children[key]))
        except ValueError:  # it has outgrown the limits
            genomes.append(fittest)
    return Brood(genomes, threshold)


def as_neat(genome: Genome, key: int) -> neat.DefaultGenome:
    """A link's innovation number follows from its ends, so genomes from different servers line up too."""
    result = neat.DefaultGenome(key)
    for node_key, bias in genome.nodes:
        node = result.nodes[node_key] = DefaultNodeGene(node_key)
        node.bias, node.response, node.time_constant = bias, 1.0, 1.0
        node.activation, node.aggregation = "tanh", "sum"
    for enabled, links in ((True, genome.links), (False, genome.dormant)):
        for source, target, weight in links:
            link = DefaultConnectionGene((source, target), (source + SENSES) * LARGEST_KEY + target)
            link.weight, link.enabled, result.connections[link.key] = weight, enabled, link
    return result


def _plain(genome: neat.DefaultGenome) -> Genome:
    if max(genome.nodes) >= LARGEST_KEY:
        raise ValueError("The nodes' keys are used up")
    nodes = tuple((key, round(node.bias, DECIMALS)) for key, node in sorted(genome.nodes.items()))
    genes = [gene for _, gene in sorted(genome.connections.items())]
    links, dormant = (
        tuple((*gene.key, round(gene.weight, DECIMALS)) for gene in genes if gene.enabled == enabled)
        for enabled in (True, False)
    )
    return Genome(nodes, links, dormant)


def _sort_into_species(
    config: neat.Config, parents: dict[int, neat.DefaultGenome], threshold: float
) -> tuple[neat.DefaultSpeciesSet, float]:
    """And the threshold for the next generation, which is moved to keep a few species."""
    while True:
        config.species_set_config.compatibility_threshold = threshold
        species = neat.DefaultSpeciesSet(config.species_set_config, ReporterSet())
        species.speciate(config, parents, 0)
        if len(species.species) <= min(MOST_SPECIES, len(parents) // 4):
            break
        threshold *= THRESHOLD_STEP
    if len(species.species) < FEWEST_SPECIES:
        threshold = max(threshold / THRESHOLD_STEP, LEAST_THRESHOLD)
    return species, threshold


def _breeder(config: neat.Config) -> neat.DefaultReproduction:
    stagnation = neat.DefaultStagnation(config.stagnation_config, ReporterSet())
    return neat.DefaultReproduction(config.reproduction_config, ReporterSet(), stagnation)


@contextlib.contextmanager
def _seeded(seed: int, generation: int) -> Iterator[None]:
    """neat-python draws from Python's global generator."""
    before = random.getstate()
    random.setstate(stream(seed, "offspring", generation).getstate())
    try:
        yield
    finally:
        random.setstate(before)
