"""Each event, against answers worked by hand."""

from collections import deque

import numpy as np
import pytest

from engine.rules import news
from tests.rules.building import hosted, places, played, values

WALL = '<type name="wall" symbol="#"/>'


def mover(events, rows, more=""):
    return played(
        f'{WALL}<type name="a" symbol="a" blocked-by="wall a"><has went="0"/>{more}'
        f'<key name="space">{events}</key></type>',
        rows,
    )


def test_types_inherit_and_later_parents_win():
    play = played(
        """<type name="c" is="a b" symbol="c"><has r="9"/></type>
        <type name="a"><has p="1" q="1" r="1" n="0"/><start><add n="1"/></start><look name="first"/></type>
        <type name="b" is="a"><has q="2"/><look name="own"/><look name="spare"/></type>""",
        "c",
    )
    (entity,) = play.entities("a")
    assert [entity[name] for name in ("type", "p", "q", "r", "n", "look")] == ["c", 1, 2, 9, 1, "own"]


def test_layouts_stack_and_share_symbols():
    play = played('<type name="a" symbol="a*"/><type name="b" symbol="b*"/>', "   .a\n\n   *  b")
    assert (places(play, "a"), places(play, "b")) == ([(1.5, 0.5), (0.5, 2.5)], [(0.5, 2.5), (3.5, 2.5)])
    assert play.world.extent == (4, 3)


def test_set_is_simultaneous_and_every_addition_counts():
    play = played(
        """<has total="0"/><type name="b" symbol="b"><has got="0"/></type>
        <type name="a" symbol="a"><has p="1" q="2"/>
          <start><set p="q" q="p"/><add game.total="x" b.got="x"/></start></type>""",
        "aaabb",
    )
    assert (play.get("a.p"), play.get("a.q"), play.get("game.total")) == (2, 1, 4.5)
    assert values(play, "b", "got") == [4.5, 4.5]


def test_do_parts_its_targets_and_self_stays_the_owner():
    play = played(
        """<type name="b" symbol="b"><has n="0"/></type>
        <type name="a" symbol="a"><has n="0"/><start>
          <do target="b" if="x > self.x"><set n="1"/><add target="self" n="10"/><else><set n="-1"/></else></do>
        </start></type>""",
        "babb",
    )
    assert (values(play, "b", "n"), play.get("a.n")) == ([-1, 1, 1], 10)


def test_spawn_counts_offsets_and_initialises_before_start():
    host = hosted(
        """<type name="jar"><has pieces="0"/>
          <on signal="break"><spawn type="shard" count="pieces" z="2"><set vx="self.pieces"/></spawn></on></type>
        <type name="shard"><has vy="3"/><start><add vy="vx"/></start></type>"""
    )
    host.signal("break", host.spawn("jar", [(1, 2, 3), (4, 5, 6), (7, 8, 9)], pieces=[2, -1, 1]))
    shards = [(each["x"], each["z"], each["vy"]) for each in host.entities("shard")]
    assert shards == [(1, 5, 5), (1, 5, 5), (7, 11, 4)]


def test_a_bag_deals_each_once_a_round_in_changing_orders():
    types = "".join(f'<type name="{name}"/>' for name in "abcde")
    host = hosted(f'{types}<always><spawn type="a b c d e" pick="bag" count="3"/></always>')
    for _ in range(50):
        host.tick()
    rounds = host.types(host.ids()[1:]).reshape(30, 5)
    assert (np.sort(rounds) == [1, 2, 3, 4, 5]).all() and len(np.unique(rounds, axis=0)) > 20


def test_removal_waits_for_the_ticks_end_and_is_told_once():
    play = played(
        """<has seen="0" told="0"/>
        <type name="a" symbol="a"><removed><add game.told="1"/><remove target="b"/></removed></type>
        <type name="b" symbol="b"><removed><add game.told="10"/><remove target="a"/></removed></type>
        <key name="space"><remove target="a"/><remove target="a"/><remove/><set seen="count(a)"/></key>""",
        "ab",
    )
    play.hold("space")
    assert (play.get("game.seen"), play.get("game.told"), play.ids().tolist()) == (1, 11, [0])


def test_morph_keeps_what_the_types_share():
    host = hosted(
        """<type name="thing"><has wear="0" starts="0"/><start><add starts="1"/></start></type>
        <type name="jar" is="thing"><has mass="5"/><look name="whole"/>
          <on signal="break"><morph into="heap"/></on></type>
        <type name="heap" is="thing"><has mass="2"/><start><add starts="10"/></start></type>"""
    )
    ids = host.spawn("jar", (1, 2, 3), wear=4)
    host.signal("break", ids)
    (heap,) = host.entities("heap")
    assert [heap[name] for name in ("id", "z", "wear", "mass", "starts", "look")] == [
        ids[0],
        3,
        4,
        2,
        11,
        "whole",
    ]
    assert host.tick()["kind"].tolist() == [news.SPAWNED, news.MORPHED]


def test_show_picks_each_types_own_look():
    play = played(
        """<type name="t"><key name="up"><show look="hurt"/></key><key name="down"><show look="nothing"/></key></type>
        <type name="a" is="t" symbol="a"><look/><look name="hurt"/></type>
        <type name="b" is="t" symbol="b"><look/></type><type name="c" is="t" symbol="c"><look name="hurt"/></type>""",
        "abc",
    )
    play.hold("up")
    assert values(play, "t", "look") == [1, 2, 3]
    play.hold("down")
    assert [each["look"] for each in play.entities("t")] == [None] * 3


@pytest.mark.parametrize(
    ("attributes", "x", "went"),
    [('x="2"', 2.5, 1), ('x="3"', 0.5, -1), ('x="50"', 0.5, -1), ('x="50" partial="true"', 2.5, -1)],
)
def test_a_move_never_jumps_a_wall(attributes, x, went):
    play = mover(f'<move {attributes}><set went="1"/><else><set went="-1"/></else></move>', "a..#")
    play.hold("space")
    assert (play.get("a.x"), play.get("a.went")) == (x, went)


def test_movers_go_in_the_order_of_their_ids():
    play = mover('<move x="2.5 - x"/>', "#a.a#")
    play.hold("space")
    assert values(play, "a", "x") == [2.5, 3.5]


def test_groups_move_whole_or_not_at_all():
    play = mover('<set group="y > 2"/><move x="1"/>', "a.\na#\naa.\n.a#\n")
    play.hold("space")
    assert values(play, "a", "x") == [1.5, 0.5, 0.5, 1.5, 1.5]
    play.remove(play.ids("wall"))
    play.hold()
    play.hold("space")
    assert values(play, "a", "x") == [2.5, 1.5, 1.5, 2.5, 2.5]


def test_glides_keep_their_speed_from_tile_to_tile_and_end_exactly():
    play = mover("", "a" + "." * 14 + "#", '<always if="not gliding"><move x="1" speed="7"/></always>')
    play.hold(ticks=90)
    assert play.get("a.x") == pytest.approx(0.5 + 7 * 1.5)
    play.hold(ticks=60)
    assert (play.get("a.x"), play.get("a.gliding"), play.get("a.dx")) == (14.5, 0, 1)


def test_a_teleport_ends_a_glide_and_touches_nothing_between():
    play = mover('<move y="5" speed="1"/><teleport x="9"/>', "a.#", '<hit with="wall"><set went="1"/></hit>')
    play.hold("space", ticks=5)
    assert (places(play, "a"), play.get("a.went")) == ([(9, 0.5)], 0)


def test_a_group_turns_about_its_layouts_middle_unless_it_would_not_fit():
    play = played(
        f"""{WALL}<type name="a" symbol="a" blocked-by="wall a"><key name="up"><turn/></key></type>
        <layout name="hook">\na..\naaa\n...\n</layout><start><spawn layout="hook" x="1"/></start>""",
        "....\n....\n...#",
    )
    play.hold("up")
    turned = [(3.5, 0.5), (2.5, 0.5), (2.5, 1.5), (2.5, 2.5)]
    assert (places(play, "a"), play.get("a.angle")) == (turned, 90)
    play.hold()
    play.hold("up")
    assert (places(play, "a"), play.get("a.angle")) == (turned, 90)


def test_launch_sets_a_speed_in_three_dimensions():
    play = mover('<launch x="2" y="-3" z="6" speed="14"/>', "a")
    play.hold("space")
    assert [play.get(f"a.v{axis}") for axis in "xyz"] == [4, -6, 12]


MAZE = ["a...#....", "###.#.##.", "....#.#..", ".####.#.#", "......#.."]


def test_seek_takes_a_shortest_way_and_stays():
    steps, waiting = {(0, 0): 0}, deque([(0, 0)])
    while waiting:
        x, y = tile = waiting.popleft()
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= near[0] < 9 and 0 <= near[1] < 5 and MAZE[near[1]][near[0]] != "#" and near not in steps:
                steps[near] = steps[tile] + 1
                waiting.append(near)
    play = mover("", "\n".join(MAZE), '<always><seek x="8.5" y="4.5"/></always>')
    play.hold(ticks=steps[8, 4] - 1)
    assert places(play, "a") == [(7.5, 4.5)]
    play.hold(ticks=4)
    assert places(play, "a") == [(8.5, 4.5)]


def test_seek_heeds_a_wall_that_comes_and_one_that_goes():
    play = mover("", "a..\n.#.\n...", '<always><seek x="2.5" y="0.5"/></always>')
    door = play.spawn("wall", (1.5, 0.5, 0))
    play.hold()
    assert places(play, "a") == [(0.5, 1.5)]
    play.remove(door)
    play.hold(ticks=2)
    assert places(play, "a") == [(0.5, 1.5)]


def test_a_seeker_that_may_not_turn_back_goes_to_the_dead_end_first():
    play, trail = mover("", ".a..", '<has dx="1"/><always><seek x="-9" y="0" back="false"/></always>'), []
    for _ in range(6):
        play.hold()
        trail.append(play.get("a.x") // 1)
    assert trail == [2, 3, 2, 1, 0, 1]
