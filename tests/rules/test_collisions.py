import itertools
from fractions import Fraction

import numpy as np
import pytest

from engine.rules import news
from tests.rules.building import hosted, places, played, values

# A witness appears at (the id of the one who is told, the id of the other).
TELLING = """<type name="witness"/>
<type name="a"><has tag="0"/><hit with="a"><spawn type="witness" x="tag - x" y="other.tag - y"/></hit></type>"""


def meet(one, other):
    """Exactly: whether boxes (place, step, size) that start apart overlap at some time in the tick."""
    start, end = Fraction(0), Fraction(1)
    apart = []
    for (p, s, w), (q, t, v) in zip(zip(*one, strict=True), zip(*other, strict=True), strict=True):
        gap, closing, reach = Fraction(q - p), Fraction(s - t), Fraction(w + v) / 2
        apart.append(abs(gap) >= reach)
        if closing:
            times = sorted(((gap - reach) / closing, (gap + reach) / closing))
            start, end = max(start, times[0]), min(end, times[1])
        elif apart[-1]:
            return False
    return any(apart) and start < end


@pytest.mark.parametrize("seed", range(6))
def test_contacts_are_those_of_an_exact_test_of_every_pair(seed):
    random, count = np.random.default_rng(seed), 70
    where = random.integers(0, (80, 80 * (1 + seed % 2 * 3), 12), (count, 3)) / 8
    sizes = random.integers(1, 10, (count, 3)) / 8 * np.where(random.random((count, 3)) < 0.03 * seed, 9, 1)
    steps = random.integers(-8, 9, (count, 3)) / 8 * random.choice((0, 0, 1, 1, 12), (count, 1))
    host = hosted(TELLING)
    ids = host.spawn("a", where, **dict(zip(("width", "height", "depth"), sizes.T, strict=True)))
    host.write(ids, tag=ids)
    host.tick()
    host.remove(host.ids("witness"))
    host.write(ids, **dict(zip(("vx", "vy", "vz"), steps.T * 60, strict=True)))
    host.tick()
    boxes = dict(zip(ids.tolist(), zip(where, steps, sizes, strict=True), strict=True))
    expected = [pair for pair in itertools.combinations(boxes, 2) if meet(*map(boxes.get, pair))]
    told = np.rint([values(host, "witness", axis) for axis in "xy"]).T.tolist()
    assert len(expected) > 5
    assert sorted(map(tuple, told)) == sorted(expected + [pair[::-1] for pair in expected])


def test_each_hears_of_its_others_in_the_order_of_their_ids_whatever_the_rule():
    play = played(
        """<type name="a" symbol="a"><has width="9" story="0"/>
          <hit with="c"><set story="story * 10 + other.x - 0.5"/></hit>
          <hit with="b"><set story="story * 10 + other.x - 0.5"/></hit></type>
        <type name="b" symbol="b"/><type name="c" symbol="c"/>""",
        ".bcbac",
    )
    play.hold(ticks=3)
    assert play.get("a.story") == 1235


def test_both_are_told_and_judge_each_other_as_they_were():
    play = played(
        """<has eaten="0" killed="0"/>
        <type name="ghost" symbol="gs"><has scared="0"/><start><set scared="x > 1"/></start>
          <hit with="hero" if="scared"><set scared="0"/><remove/></hit></type>
        <type name="hero" symbol="h"><has width="3"/>
          <hit if="other.scared"><add game.eaten="1"/></hit>
          <hit if="not other.scared"><add game.killed="1"/></hit></type>""",
        "ghs",
    )
    play.hold()
    assert (play.get("game.eaten"), play.get("game.killed"), values(play, "ghost", "x")) == (1, 1, [0.5])


def test_a_contact_is_told_once_until_they_part_and_neighbours_do_not_touch():
    play = played(
        """<type name="b" symbol="b"/><type name="a" symbol="a"><has n="0"/><hit><add n="1"/></hit>
        <key name="right"><move x="0.25"/></key><key name="left"><move x="-0.5"/></key>
        <key name="up"><set width="2"/></key></type>""",
        "ab",
    )
    counts = []
    for key in ("down", "right", "right", "left", "up"):
        play.hold(key)
        play.hold()
        counts.append(play.get("a.n"))
    assert counts == [0, 1, 1, 1, 2]


BALL = """<type name="wall" symbol="#"><has n="0"/><hit><add n="1"/></hit></type>
<type name="ball" symbol="o" blocked-by="wall"><has width="0.5" height="0.5"/>{}</type>"""


@pytest.mark.parametrize("speed", [3, 100, 1e6])
def test_no_ball_is_fast_enough_to_leave_a_box(speed):
    play = played(BALL.format('<hit with="wall"><bounce/></hit>'), "#####\n#o..#\n#...#\n#####")
    play.write(play.ids("ball"), vx=speed, vy=0.37 * speed)
    for _ in range(300):
        play.hold()
        assert (
            1.25 - 1e-5 <= play.get("ball.x") <= 3.75 + 1e-5
            and 1.25 - 1e-5 <= play.get("ball.y") <= 2.75 + 1e-5
        )
    assert (abs(play.get("ball.vx")), abs(play.get("ball.vy"))) == (speed, 0.37 * speed)
    assert sum(values(play, "wall", "n")) >= 8


def test_a_fast_mover_stops_at_the_first_blocker_and_only_that_is_told():
    play = played(BALL.format('<has vx="6000"/>'), "o..#.#")
    play.hold()
    assert (play.get("ball.x"), play.get("ball.vx"), values(play, "wall", "n")) == (2.75, 0, [1, 0])


def test_a_ball_on_the_seam_of_two_tiles_bounces_once():
    play = played(BALL.format('<has x="0.5" vy="-60"/><hit><bounce keep="0.5"/></hit>'), "##\no.")
    play.hold()
    assert (play.get("ball.vx"), play.get("ball.vy"), values(play, "wall", "n")) == (0, 30, [1, 1])


def test_a_walker_under_gravity_slides_over_seams_and_stops_in_the_corner():
    play = played(BALL.format('<always><set vx="3"/><add vy="0.5"/></always>'), "o.....#\n#######")
    play.hold(ticks=30)
    x = play.get("ball.x")
    play.hold(ticks=60)
    assert (play.get("ball.x") - x, play.get("ball.y"), play.get("ball.vy")) == pytest.approx((3, 0.75, 0))
    play.hold(ticks=60)
    assert play.get("ball.x") == pytest.approx(5.75)


def test_height_counts_as_much_as_the_other_axes():
    host = hosted(BALL.format("<hit><bounce/></hit>"))
    host.spawn("wall", (0, 0, 0))
    over, onto = host.spawn("ball", [(-2, 0, 1), (0, 0, 3)], vx=[60, 0], vz=[0, -90])
    events = [host.tick().copy() for _ in range(4)]
    assert (host.read(over, "x"), host.read(onto, "vz"), values(host, "wall", "n")) == (2, 90, [1])
    assert events[0]["kind"].tolist() == [news.SPAWNED] * 3


@pytest.mark.parametrize(("ahead", "step", "hits"), [(0, 1, 0), (0, 0.5, 1), (1, 1, 1), (2, 5, 1)])
def test_stepping_clear_of_what_has_just_appeared_is_no_hit(ahead, step, hits):
    play = played(
        f"""<type name="tail"/><type name="head" symbol="h"><has hits="0"/><hit><add hits="1"/></hit>
        <after seconds="0.1"><spawn type="tail" x="{ahead}"/><move x="{step}"/></after></type>""",
        "h",
    )
    play.hold(ticks=12)
    assert play.get("head.hits") == hits


@pytest.mark.parametrize("odd", [{"x": 1e7, "y": 1e7}, {"x": -50, "y": -1e6, "width": 1e6, "height": 1e6}])
def test_one_far_or_vast_entity_does_not_crowd_the_rest(odd):
    host = hosted('<type name="a"><has hits="0" vx="1"/><hit><add hits="1"/></hit></type>')
    couples = [(x * 40 + half, y * 3, 0) for x in range(-60, 60) for y in range(60) for half in (0, 0.9)]
    host.spawn("a", couples)
    host.write(host.spawn("a", [(0, 0, 0)]), **odd)
    host.tick()
    assert values(host, "a", "hits") == [1] * len(couples) + [0]


def _overlapping(boxes):
    """`[one, other]`, from rows of a centre and a size."""
    apart, reach = abs(boxes[:, None, :3] - boxes[:, :3]), (boxes[:, None, 3:] + boxes[:, 3:]) / 2
    return (apart < reach - 1e-6).all(axis=2) & ~np.eye(len(boxes), dtype=bool)


def _boxes(host, kind):
    return np.transpose([values(host, kind, name) for name in ("x", "y", "z", "width", "height", "depth")])


@pytest.mark.parametrize("room", [(30, 20, 0), (0, 0, 400), (9, 9, 9)])
def test_a_crowd_touches_and_hits_all_that_it_overlaps(room):
    host = hosted(
        """<type name="a"><has near="0" hits="0"/><always><set near="touching(a)"/></always>
        <hit with="a"><add hits="1"/></hit></type><type name="b" is="a"/><type name="aloof" blocked-by="aloof"/>"""
    )
    chance = np.random.default_rng(1)
    for kind in ("a", "aloof", "b"):
        sizes = chance.uniform(0.2, 1.5, (3, 150)) * chance.choice((1, 12), (3, 150), p=(0.98, 0.02))
        centres = chance.uniform(0, room, (150, 3)) - 5
        host.spawn(kind, centres, width=sizes[0], height=sizes[1], depth=sizes[2])
    host.tick()
    expected = _overlapping(_boxes(host, "a")).sum(axis=1).tolist()
    assert values(host, "a", "near") == values(host, "a", "hits") == expected and sum(expected) > 300


def test_one_blast_may_hit_thousands():
    host = hosted(
        """<type name="a"><hit with="blast"><remove/></hit></type>
        <type name="blast"><has width="99" height="99" last="0" rising="0"/>
        <hit><add rising="other.z > last"/><set last="other.z"/></hit></type>"""
    )
    host.spawn("a", [(x % 80, x // 80, (1 + x) / 1e4) for x in range(6000)])
    host.spawn("blast", [(40, 40, 0)])
    host.tick()
    assert (values(host, "blast", "rising"), len(host.ids("a"))) == ([6000], 0)


def test_thousands_may_each_count_their_own_row():
    host = hosted(
        """<type name="a"><has row="0" low="0"/>
        <always><set row="count(a, y = self.y and x > self.z)" low="count(a, y > 9)"/></always></type>"""
    )
    centres = np.random.default_rng(3).integers(0, (60, 20, 2), (4000, 3))
    host.spawn("a", centres)
    host.tick()
    x, y, z = centres.T
    assert values(host, "a", "row") == ((y == y[:, None]) & (x > z[:, None])).sum(axis=1).tolist()
    assert set(values(host, "a", "low")) == {(y > 9).sum()}


@pytest.mark.parametrize("grouped", [0, 1])
def test_a_crowd_that_moves_never_ends_within_itself(grouped):
    host = hosted(
        f"""<type name="a" blocked-by="a"><always>
        <move x="{"3 * sin(group * 77 + 900 * time())" if grouped else "random(-3, 3)"}" partial="true"/>
        <move y="sin(group * 31 + 500 * time())"/></always></type>"""
    )
    centres = [(1.5 * x, 1.5 * y, 0) for x in range(20) for y in range(15)]
    host.spawn("a", centres, group=grouped * (1 + np.arange(300) // 3) * 301)
    for _ in range(20):
        host.tick()
        assert not _overlapping(_boxes(host, "a")).any()
    assert (_boxes(host, "a")[:, :3] != centres).any(axis=1).sum() > 250


@pytest.mark.parametrize("back", ["true", "false"])
def test_a_seeker_alone_with_its_goal_steps_as_it_does_in_company(back):
    """One searches for paths, and two share a field."""
    chance = np.random.default_rng(2)
    rows = "\n".join("".join(chance.choice([".", "#"], 24, p=(0.7, 0.3))) for _ in range(24))
    body = f"""<type name="wall" symbol="#"/><type name="a" blocked-by="wall"><has u="0" v="0"/>
        <always><seek x="u" y="v" back="{back}"/></always></type>"""
    starts, goals = (
        chance.integers(0, 24, (200, 3)) * (1, 1, 0) + (0.5, 0.5, 0),
        chance.uniform(0, 24, (2, 200)),
    )
    ends = []
    for copies in (1, 2):
        play = played(body, rows)
        for _ in range(copies):
            play.spawn("a", starts, u=goals[0], v=goals[1])
        play.hold(ticks=5)
        ends.append(places(play, "a")[:200])
    assert ends[0] == ends[1] and (np.array(ends[0]) != starts[:, :2]).any(axis=1).sum() > 100
