"""A program that runs objects of its own, and the state of any world."""

from pathlib import Path

import msgspec
import numpy as np
import pytest

from engine.rules import news
from engine.rules.keys import AGAIN
from engine.rules.play import Play
from engine.sim.tick import Command
from tests.rules.building import GAMES, hosted, shipped, values

THINGS = """
<type name="person"><has cuts="0" strength="1"/></type>
<type name="ground"/>
<type name="pane"><has grime="3"/><look/><look name="dirty"/>
  <on signal="soil"><show look="dirty"/></on>
  <on signal="break" if="other.strength > 1"><spawn type="shard" count="2"/><remove/></on>
</type>
<type name="shard"><has landed="0"/>
  <hit with="person"><add other.cuts="1"/></hit><hit with="ground"><set landed="1"/></hit>
  <after seconds="1"><remove/></after>
</type>"""


def test_a_host_spawns_signals_and_hears():
    host = hosted(THINGS)
    panes = host.spawn("pane", [(1, 2, 3), (4, 5, 6)])
    people = host.spawn("person", [(50, 0, 0), (60, 0, 0)], strength=[1, 2])
    host.tick()
    host.signal("break", panes, people)
    events, names = host.tick(), host.definition.type_names
    assert [(kind, subject, names[other]) for kind, subject, other, _ in events.tolist()] == [
        (news.SPAWNED, 5, "shard"),
        (news.SPAWNED, 6, "shard"),
        (news.REMOVED, panes[1], "pane"),
    ]
    assert host.world.places.tolist() == [[4, 5, 6]] * 3
    host.hit([people[0], people[0], 6], [5, 6, *host.spawn("ground", (0, 0, -99))])
    assert (values(host, "person", "cuts"), values(host, "shard", "landed")) == ([2, 0], [0, 1])


def test_a_host_is_told_of_its_own_mistakes():
    host = hosted(THINGS)
    with pytest.raises(KeyError, match="nearest is 'pane'"):
        host.spawn("pain", (0, 0, 0))
    with pytest.raises(KeyError, match="no entity has the id 9"):
        host.read([0, 9], "x")
    with pytest.raises(ValueError, match="must be a number"):
        host.write(0, x=np.nan)
    with pytest.raises(ValueError, match="must be a number"):
        host.spawn("pane", (0, 0, 0), grime=np.inf)
    assert host.ids().tolist() == [0]


def test_a_property_gets_its_column_when_it_first_changes():
    host = hosted(THINGS)
    panes = host.spawn("pane", np.zeros((3, 3)))
    assert host.read(panes, "grime").tolist() == [3, 3, 3] and "grime" not in host.world.table.slots
    host.write(panes[1], grime=7)
    host.spawn("pane", np.zeros((200, 3)))
    assert values(host, "pane", "grime") == [3, 7] + [3] * 201


def test_entities_at_rest_are_not_looked_at(monkeypatch):
    host = hosted(THINGS.replace("<look/>", '<when test="grime > 5"><remove/></when>'))
    host.spawn("pane", np.arange(300).reshape(100, 3))
    host.spawn("shard", (0, 0, 0))
    for _ in range(3):
        host.tick()
    with monkeypatch.context() as patch:
        patch.setattr(host.world, "table", None)
        for _ in range(56):
            host.tick()
    assert host.tick()["kind"].tolist() == [news.REMOVED]


def test_entities_come_back_by_name_with_what_was_left_of_their_timers():
    host = hosted(THINGS)
    pane, shard, ground = (
        host.spawn(kind, (9 * n, 2, 3))[0] for n, kind in enumerate(("pane", "shard", "ground"))
    )
    host.signal("soil", pane)
    host.write(pane, grime=8)
    for _ in range(20):
        host.tick()
    data = host.take([shard, pane, ground])
    assert host.ids().tolist() == [0] and not len(host.tick())

    changed = THINGS.replace('<type name="ground"/>', "").replace('with="ground"', 'with="pane"')
    later = hosted('<type name="new"><look/></type>' + changed.replace('grime="3"', 'shine="4" grime="3"'))
    for _ in range(100):
        later.tick()
    assert later.put(data).tolist() == [pane, shard]
    (back,) = later.entities("pane")
    assert [back[name] for name in ("id", "z", "grime", "shine", "look")] == [pane, 3, 8, 4, "dirty"]
    assert [len(later.tick()) for _ in range(40)] == [0] * 39 + [1]
    assert later.spawn("new", (0, 0, 0)) > shard
    with pytest.raises(ValueError, match="in use"):
        later.put(data)


def test_the_doomed_are_still_removed_after_others_leave_and_return():
    host = hosted(THINGS)
    ids = host.spawn("pane", np.arange(12).reshape(4, 3))
    host.remove(ids[2])
    data = host.take(ids[:3])
    host.put(data)
    host.tick()
    assert values(host, "pane", "x") == [0, 3, 9]


def commands(count, seed):
    buttons = np.random.default_rng(seed).choice([0, 1, 2, 4, 8, 16, 17, 18], count // 10).repeat(10)
    buttons[count * 3 // 4] = AGAIN
    return [Command(buttons=each) for each in buttons.tolist()]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_restored_on_every_tick_runs_as_one_that_never_stopped(name):
    """A restored world has forgotten who was asleep, so this also shows that sleeping changes nothing."""
    straight, restored, hashes = Play(shipped(name), 3), Play(shipped(name), 99), set()
    straight.hold(ticks=80)
    for command in commands(300, 5):
        restored.restore(straight.snapshot())
        assert straight.step(command).tolist() == restored.step(command).tolist()
        assert straight.state_hash() == restored.state_hash()
        hashes.add(straight.state_hash())
    assert straight.snapshot() == restored.snapshot() and len(hashes) > 250


def test_the_hash_sees_every_column_and_a_swap():
    play = Play(shipped("crates"))
    ids, hashes = play.ids()[-2:], {play.state_hash()}
    for name in ("x", "z", "vy", "group", "moves"):
        for pair in ([64, 128], [128, 64], [-128, 64]):
            play.write(ids, **{name: pair})
            hashes.add(play.state_hash())
    assert len(hashes) == 16


def test_a_damaged_snapshot_is_refused_whole_or_else_plays():
    play, random, refused = Play(shipped("chomp")), np.random.default_rng(0), 0
    play.hold("left", ticks=150)
    sound = play.snapshot()
    for _ in range(150):
        play.restore(sound)
        name = random.choice(["entities"] * 6 + list(sound))
        damaged = np.frombuffer(sound[name], np.uint8).copy()
        damaged[random.integers(0, len(damaged), 2)] = random.integers(0, 256, 2)
        try:
            play.restore(sound | {name: damaged.tobytes()})
        except ValueError:
            refused += 1
            assert play.snapshot() == sound
        else:
            play.hold("up", ticks=3)
            play.trace_state()
    assert 15 < refused < 145


def test_entities_that_version_1_stored_still_open():
    host = hosted(THINGS)
    host.put(Path(__file__).with_name("version_1.entities").read_bytes())
    (pane,) = host.entities("pane")
    assert [pane[name] for name in ("id", "x", "y", "z", "grime", "look")] == [1, 1, 2, 3, 8, "dirty"]
    assert [len(host.tick()) for _ in range(40)] == [0] * 39 + [1]


def test_entities_from_a_later_release_are_refused():
    host = hosted(THINGS)
    parcel = msgspec.msgpack.decode(host.take(host.spawn("pane", (0, 0, 0))))
    with pytest.raises(ValueError, match="version 2"):
        host.put(msgspec.msgpack.encode(parcel | {"version": 2}))


def test_a_snapshot_cannot_be_both_finished_and_playing():
    play = Play(shipped("chomp"))
    play.progress.finished = True
    with pytest.raises(ValueError, match="ending"):
        play.restore(play.snapshot())
