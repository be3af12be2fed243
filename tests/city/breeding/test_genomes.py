"""Genomes: what a kernel makes of them, and what is refused."""

import json
import random

import msgspec
import neat
import numpy as np
import pytest

from game.city.breeding.brain import CELLS, brains_of, fire
from game.city.breeding.genome import ACTIONS, MOST_LINKS, MOST_NODES, SENSES, Genome
from game.city.breeding.offspring import Brood, as_neat, first_brood, next_brood, settings
from game.city.breeding.pool import LARGEST_POOL, POOL_SIZE, SHIPPED, Champion, merged, packed, unpacked
from game.shell.cli import main

OUTPUTS = [[key, 0.0] for key in range(ACTIONS)]


def pool_with(score=1.0, version=1, **genome):
    champion = {"score": score, "generation": 1, "genome": {"nodes": OUTPUTS, "links": []} | genome}
    return json.dumps({"kind": "courier pool", "version": version, "champions": [champion]}).encode()


def largest_genome():
    keys = [*range(ACTIONS, MOST_NODES), *range(ACTIONS)]
    chain = [(keys[index], keys[index + 1], 0.5) for index in range(MOST_NODES - ACTIONS)]
    senses = [(-1 - sense, key, 0.1) for key in keys for sense in range(SENSES)]
    return Genome(tuple((key, 0.0) for key in keys), tuple([*chain, *senses][:MOST_LINKS]))


def test_a_kernel_gives_what_neat_pythons_own_network_does():
    brood = first_brood(3, 12, ())
    for generation in range(1, 40):  # the largest are the fittest, so they grow
        brood = next_brood(brood, [5 * len(each.nodes) for each in brood.genomes], 3, generation)
    assert max(len(each.nodes) for each in brood.genomes) >= ACTIONS + 4
    assert any(each.dormant for each in brood.genomes)
    genomes = [*brood.genomes, largest_genome(), *(each.genome for each in unpacked(SHIPPED.read_bytes()))]
    chance, cells = np.random.default_rng(1), np.zeros(CELLS)
    for genome, brain in zip(genomes, brains_of(genomes), strict=True):
        network = neat.nn.FeedForwardNetwork.create(as_neat(genome, 0), settings())
        for senses in chance.uniform(-1, 1, (10, SENSES)):
            cells[:SENSES] = senses
            fire(brain, cells)
            assert cells[SENSES:][:ACTIONS] == pytest.approx(network.activate(senses), abs=1e-12)


def test_children_that_outgrow_the_limits_are_replaced_and_global_chance_is_left_alone():
    before = random.getstate()
    brood = next_brood(Brood([largest_genome()] * 48, 1.0), [0.0] * 48, 1, 1)
    assert random.getstate() == before
    assert 2 < brood.genomes.count(largest_genome()) < 48 == len(brood.genomes)
    assert msgspec.json.decode(msgspec.json.encode(brood.genomes), type=list[Genome]) == brood.genomes


BAD_POOLS = {
    "malformed": pool_with(links=[[-1, 0, float("nan")]]),
    "out of range": pool_with(links=[[-1, 0, 7.5]]).replace(b"7.5", b"1e999"),
    "<= 8.0": pool_with(links=[[-1, 0, 1e300]]),
    "<= 100": pool_with(score=1e9),
    ">= -16": pool_with(links=[[-17, 0, 1]]),
    ">= 0": pool_with(links=[[0, -1, 1]]),
    "lacks the node": pool_with(links=[[-1, 200, 1]]),
    "of an action": pool_with(nodes=OUTPUTS[1:]),
    "cycle": pool_with(links=[[0, 1, 1]], dormant=[[1, 0, 1]]),
    "form a cycle": pool_with(links=[[2, 2, 1]]),
    "twice": pool_with(links=[[-1, 0, 1]], dormant=[[-1, 0, 2]]),
    "length <= 32": pool_with(nodes=[[key, 0] for key in range(33)]),
    "length <= 192": pool_with(links=[[-1, 0, 1]] * 193),
    "version 2": pool_with(version=2),
    "another kind": pool_with().replace(b"courier pool", b"breeding run"),
    "larger than the limit": pool_with() + b" " * LARGEST_POOL,
    "truncated": pool_with()[:-9],
    "recursion": b'{"more":' + b"[" * 60_000,
}


@pytest.mark.parametrize("cause", BAD_POOLS)
def test_a_bad_pool_is_refused_with_its_cause(cause, tmp_path, capfd):
    with pytest.raises(ValueError, match=cause):
        unpacked(BAD_POOLS[cause])
    (path := tmp_path / "bad.pool").write_bytes(BAD_POOLS[cause])
    assert main(["check", str(path)]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert line.startswith(str(path)) and cause in line.removeprefix(str(path))


def test_check_knows_a_pool_as_an_editor_saves_it_under_any_name(tmp_path, capfd):
    text = json.dumps(json.loads(pool_with(links=[[-1, 0, 1]])), indent=2)
    (path := tmp_path / "mine.txt").write_text(text, "utf-8-sig", newline="\r\n")
    assert main(["check", str(path)]) == 0
    assert "a pool of 1 courier, whose best has 4 nodes and 1 link" in capfd.readouterr().out


def test_merging_keeps_the_best_in_any_order_and_however_often():
    genomes = first_brood(1, 12, ()).genomes
    a, b, c = (
        packed(Champion(float((key + offset) % 7), 1, genomes[key]) for key in keys)
        for offset, keys in enumerate((range(6), range(3, 9), range(8, 12)))
    )
    everything = merged(merged(a, b), c)
    assert everything == merged(a, merged(c, b)) == merged(everything, a)
    best = unpacked(everything)
    assert [each.score for each in best] == [6, 6, 5, 5, 4, 4]
    assert len({each.genome for each in best}) == POOL_SIZE
    assert merged(a, b"") == merged(a, BAD_POOLS["cycle"]) == a
