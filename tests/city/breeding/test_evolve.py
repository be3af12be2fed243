"""Breeding, and the command that does it."""

import os
import signal
import sys

import pytest
from PIL import Image

from game.city.breeding import courses, report
from game.city.breeding import run as runs
from game.city.breeding.courses import course_in
from game.city.breeding.genome import ACTIONS, FORWARD, Genome
from game.city.breeding.keeping import CHECKPOINT, OWN_POOL, PLOT, keep_received, kept, own_pool
from game.city.breeding.pool import SHIPPED, Champion, packed, read_pool, unpacked
from game.city.breeding.report import RANDOM_BOT, STRAIGHT_BOT, Figure
from game.city.breeding.track import race
from game.shell.cli import main
from game.shell.commands import evolve as command


@pytest.fixture
def evolve(monkeypatch, capfd):
    """With few cities, and no matplotlib."""
    monkeypatch.setattr(runs, "CHOOSING_SEEDS", courses.CHOOSING_SEEDS[:2])
    monkeypatch.setattr(report, "TEST_SEEDS", courses.TEST_SEEDS[:2])
    monkeypatch.setitem(sys.modules, "matplotlib", None)

    def run(words):
        return main(["evolve", "--population", "8", *words.split()]), *capfd.readouterr()

    return run


def test_no_city_serves_two_purposes():
    assert courses.CHOOSING_SEEDS.stop <= courses.TEST_SEEDS.start
    assert courses.TEST_SEEDS.stop <= courses.TRAINING_SEEDS.start


def test_each_genome_has_its_own_heat_and_standing_still_earns_nothing():
    idler = Genome(tuple((key, -8.0 * (key == FORWARD)) for key in range(ACTIONS)), ())
    course = course_in(courses.CHOOSING_SEEDS[0])
    arrived, points = race([idler, STRAIGHT_BOT, idler], [course] * 3)
    assert arrived.any(axis=1).tolist() == [False, True, False] and points[::2].max() < 1


def test_the_shipped_pool_beats_simple_bots_in_cities_that_it_never_saw():
    unseen = [course_in(seed) for seed in courses.TEST_SEEDS[:6]]

    def arrivals(genome):
        return Figure.of(race([genome] * len(unseen), unseen).arrived)

    random, straight = arrivals(RANDOM_BOT), arrivals(STRAIGHT_BOT)
    for champion in read_pool(SHIPPED):
        mean, margin = arrivals(champion.genome)
        assert mean - margin > max(straight.mean + straight.margin, random.mean + random.margin)


def test_a_tiny_run_improves(monkeypatch):
    monkeypatch.setattr(runs, "CHOOSING_SEEDS", courses.CHOOSING_SEEDS[:1])
    run = first = runs.new_run(1, 16)
    for _ in range(8):
        run = runs.advanced(run)
    unseen = [course_in(courses.CHOOSING_SEEDS[1])] * 16
    assert race(run.genomes, unseen).points.mean() > race(first.genomes, unseen).points.mean() + 8


def test_a_run_that_is_interrupted_or_killed_and_resumed_equals_an_unbroken_one(evolve, monkeypatch):
    status, table, notices = evolve("--generations 3 --seed 7")
    assert status == 0 and "matplotlib is not installed" in notices and not kept(PLOT).exists()
    assert all(bot in table for bot in ("Best, of generation", "first generation", "Random"))
    assert "keeps the shipped couriers" in notices and own_pool() == SHIPPED.read_bytes()
    unbroken = [kept(name).read_bytes() for name in (CHECKPOINT, OWN_POOL)]

    def troubled(run):
        if not run.history:
            os.kill(os.getpid(), signal.SIGINT)
        if len(run.history) == 2:
            raise SystemExit  # as a kill: nothing more is written
        return runs.advanced(run)

    with monkeypatch.context() as patch:
        patch.setattr(command, "advanced", troubled)
        assert "Bred to generation 1," in evolve("--generations 3 --seed 7 --afresh")[2]
        with pytest.raises(SystemExit):
            evolve("--generations 3 --seed 7")
    _, resumed_table, notices = evolve("--generations 3")
    assert "Going on from generation 2." in notices and resumed_table == table
    assert [kept(name).read_bytes() for name in (CHECKPOINT, OWN_POOL)] == unbroken
    assert kept(f"old-{OWN_POOL}").read_bytes() == unbroken[1]

    assert "of yours" in evolve("--generations 3 --alone")[2]
    assert unpacked(own_pool()) == unpacked(unbroken[1])

    status, _, notices = evolve("--seed 8")
    assert status == 2 and "another --seed" in notices
    kept(CHECKPOINT).write_bytes(unbroken[0].replace(b'"first"', b'"other"'))
    status, _, notices = evolve("--generations 1")
    assert status == 2 and "--afresh" in notices


def test_it_breeds_on_from_a_servers_pool_whatever_that_claims_and_plots(evolve, monkeypatch):
    monkeypatch.delitem(sys.modules, "matplotlib")
    keep_received(packed([Champion(100.0, 9, RANDOM_BOT)]), bytes(32))
    assert evolve("--minutes 0.00001 --from")[0] == 0
    run, shipped = runs.read_run(kept(CHECKPOINT)), {each.genome for each in read_pool(SHIPPED)}
    assert len(run.history) == 1 and set(run.founders) == {RANDOM_BOT, *shipped}
    assert read_pool(kept(OWN_POOL))[0].genome in shipped
    with Image.open(kept(PLOT)) as picture:
        assert picture.format == "PNG" and picture.size == (800, 450)


@pytest.mark.parametrize(
    "words", ["--minutes 0", "--minutes nan", "--generations 0", "--population 2", "--from none.pool"]
)
def test_a_mistake_is_one_message(evolve, words):
    status, _, notices = evolve(words)
    assert status == 2 and len(notices.splitlines()) == 1 and not kept("").exists()
