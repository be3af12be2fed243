import copy
import random

import msgspec
import numpy as np
import pytest

from engine.sim.tape import CHUNK_ROWS
from engine.sim.tick import Command
from game.house.rules import HouseSimulation
from game.house.rules.buttons import ATTACK, GIVE_UP, MAP, NEXT_LEVEL
from game.house.rules.masters import RUSHING, STAGGERED, WINDING_UP
from tests.house.playing import IDLE, WALK, drawn, fidgets, hall, next_life, play, toward

SKILLS = {"master_charge": 1, "master_spores": 1}
AWKWARD = [-1, 0, 1, 3, 255, 2**31, 2**63 - 1, -(2**63), 2**64 - 1, 0.5, -1e300, 1e300, np.nan, np.inf]
AWKWARD += [None, True, "", "master", "|O", "<f4", b"", [], {}, [[]], [0, 0]]


def script(simulation):
    """Two lives on a map, the second of which wins; its playback; and two lives on a generated level."""
    wander = fidgets(5)
    yield from [IDLE] * 400 + [Command(buttons=MAP | GIVE_UP)] * 100
    while not simulation.won:
        yield toward(simulation, (12.5, 4.5), ATTACK)
    yield from [IDLE] * (simulation.life_ticks + 300) + [Command(buttons=NEXT_LEVEL)]
    for _ in range(2):
        yield from [next(wander) for _ in range(250)] + [Command(buttons=GIVE_UP)] * 90


@pytest.fixture(scope="module")
def run():
    """The commands, and the hash, snapshot and situation before each."""
    marks = {(0, 0): "#", (12, 4): "E", (4, 4): "P", (5, 1): "R", (6, 7): "L", (9, 4): "M"}
    simulation = hall(11, 7, marks=marks, master_health=60, player_health=900, rooms=4, **SKILLS)
    ticks = []
    for command in script(simulation):
        phase = simulation.masters["phase"][0]
        situation = simulation.level, simulation.life, simulation.playing_back, simulation.ending > 0, phase
        ticks.append((command, simulation.state_hash(), simulation.snapshot(), situation))
        simulation.step(command)
        assert len(ticks) < 5000
    return ticks


def test_a_restore_at_any_point_goes_on_as_the_original_did(run):
    situations = [situation for *_, situation in run]
    assert {WINDING_UP, RUSHING, STAGGERED} <= {phase for *_, phase in situations}
    assert {(1, 1, False, True), (1, 2, True, False), (2, 2, False, False)} <= {s[:4] for s in situations}
    changes = [tick for tick in range(1, len(run)) if situations[tick] != situations[tick - 1]]
    starts = [*range(0, len(run), 97), *(tick + off for tick in changes for off in (-1, 0, 3))]
    random.Random(1).shuffle(starts)

    simulation = HouseSimulation(99, 3, difficulty="hard")
    for start in starts:
        simulation.restore(run[start][2])
        for command, state_hash, snapshot, _ in run[start : start + 130]:
            assert simulation.state_hash() == state_hash
            assert simulation.snapshot() == snapshot
            simulation.step(command)


def test_a_restore_brings_the_whole_game_and_keeps_a_plan_that_is_the_same():
    original, other = HouseSimulation(-7, 4, {"reach": 2}, difficulty="easy"), drawn("#### #P.E ####")
    other.restore(original.snapshot())
    assert other.trace_header() == original.trace_header()
    assert (other.seed, other.difficulty, other.plan.plates) == (-7, "easy", original.plan.plates)
    assert other.next_planner()().rows == original.next_planner()().rows

    plan, version = other.plan, other.seen_version
    play(original, (100, WALK))
    other.restore(original.snapshot())
    assert other.plan is plan and other.seen_version > version
    assert np.array_equal(other.seen, original.seen)


def test_little_of_a_long_level_is_new_in_each_snapshot():
    simulation = hall(3, 1, marks={(1, 1): "P"})
    for _ in range(6 * CHUNK_ROWS - 30):
        simulation.step(IDLE)
    next_life(simulation)
    before = simulation.snapshot()
    play(simulation, (10, IDLE))
    after = simulation.snapshot()
    assert {name for name in after if after[name] != before[name]} == {"state", "tracks/6", "commands/0"}
    simulation.restore(after)
    assert simulation.past_selves.falls_at.tolist() == [6 * CHUNK_ROWS]


def rewritten(snapshot, name, change):
    contents = msgspec.msgpack.decode(snapshot[name])
    change(contents)
    return {**snapshot, name: msgspec.msgpack.encode(contents)}


def test_names_that_are_missing_take_defaults_and_unknown_ones_are_ignored(run):
    _, state_hash, snapshot, _ = run[20]
    snapshot = rewritten(snapshot, "terms", lambda terms: terms["settings"].pop("reach"))
    snapshot = rewritten(snapshot, "plan", lambda plan: plan.pop("plates"))
    snapshot = rewritten(snapshot, "state", lambda state: state["tables"]["actors"].pop("running"))
    snapshot = rewritten(snapshot, "state", lambda state: state.update(weather="rain"))
    simulation = HouseSimulation(1)
    simulation.restore({**snapshot, "novelty": b"?"})
    assert (simulation.state_hash(), simulation.settings.reach) == (state_hash, 1.2)


def test_a_later_version_is_refused(run):
    with pytest.raises(ValueError, match="version"):
        HouseSimulation(1).restore(rewritten(run[0][2], "state", lambda state: state.update(version=2)))


def spoil(node, chance):
    """Change one value somewhere in a decoded part."""
    key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
    value = node[key]
    if isinstance(value, dict) and value.get("data") and chance.random() < 0.8:
        array = np.frombuffer(value["data"], value["type"]).copy()
        with np.errstate(all="ignore"):
            array[chance.randrange(len(array))] = np.array(chance.choice(AWKWARD[:14])).astype(array.dtype)
        value["data"] = array.tobytes()
    elif isinstance(value, dict | list) and value and chance.random() < 0.9:
        spoil(value, chance)
    elif chance.random() < 0.15:
        del node[key]
    else:
        node[key] = copy.deepcopy(chance.choice(AWKWARD))


def damaged(snapshot, chance):
    name = chance.choice([*snapshot, *["state"] * 4, "plan"])
    part, way = bytearray(snapshot[name]), chance.random()
    if way < 0.05:
        return {other: snapshot[other] for other in snapshot if other != name}
    if way < 0.1:
        return {**snapshot, name: bytes(part[: chance.randrange(len(part))])}
    if way < 0.3 or name == "seen":
        part[chance.randrange(len(part))] = chance.randrange(256)
        return {**snapshot, name: bytes(part)}
    return rewritten(snapshot, name, lambda contents: spoil(contents, chance))


def fuzz(run, seed, rounds):
    chance, simulation, refused = random.Random(seed), HouseSimulation(1), 0
    for _ in range(rounds):
        before = simulation.state_hash()
        try:
            simulation.restore(damaged(chance.choice(run)[2], chance))
        except ValueError:
            refused += 1
            assert simulation.state_hash() == before
            continue
        for _ in range(125):
            simulation.step(WALK)
        simulation.scent()
        simulation.past_selves.ahead(simulation.life_ticks, 10)
        simulation.snapshot()
        assert np.isfinite(simulation.actors.position).all() and np.isfinite(simulation.actors.heading).all()
    return refused


def test_a_damaged_snapshot_is_refused_with_nothing_changed_or_else_plays_on(run):
    assert 300 < fuzz(run, 1, 800) < 750
