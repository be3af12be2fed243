"""When things act, and how levels go."""

import numpy as np
import pytest

from engine.rules import news
from engine.rules.keys import AGAIN, RESTART
from engine.rules.play import Play
from engine.sim.tick import Command
from tests.rules.building import defined, hosted, played, values


def ticks_at_which(behaviour, keys=(), ticks=70):
    """`keys` are those of each tick."""
    play, acted = played('<has n="0"/>' + behaviour.replace("ACT", '<add n="1"/>')), []
    for tick in range(1, ticks + 1):
        play.hold(*(keys[tick - 1] if tick <= len(keys) else ()))
        acted += [tick] * round(play.get("game.n") - len(acted))
    return acted


@pytest.mark.parametrize(
    ("behaviour", "expected"),
    [
        ('<every seconds="0.5">ACT</every>', [30, 60]),
        ('<every seconds="0.1" if="time() below 0.35">ACT</every>', [6, 12, 18]),
        ('<every seconds="0.375">ACT</every>', [23, 45, 68]),
        ('<every seconds="0" if="n below 3">ACT</every>', [1, 2, 3]),
        ('<every seconds="0.1 + n / 10">ACT</every>', [6, 12, 24, 42, 66]),
        ('<after seconds="0.25">ACT</after>', [15]),
        ('<always if="time() >= 1.15">ACT</always>', [69, 70]),
        ('<when test="time() % 0.5 >= 0.25">ACT</when>', [15, 45]),
        ('<start><freeze seconds="0.5"/></start><after seconds="0.25">ACT</after>', [45]),
    ],
)
def test_timing(behaviour, expected):
    assert ticks_at_which(behaviour) == expected


def test_keys_press_repeat_and_hold():
    keys = [()] * 2 + [("left",)] * 20 + [()] + [("left", "up")] * 2
    assert ticks_at_which('<key name="left">ACT</key>', keys) == [3, 24]
    repeating = '<key name="left" delay="0.2" repeat="0.05">ACT</key>'
    assert ticks_at_which(repeating, keys) == [3, 15, 18, 21, 24]
    assert ticks_at_which('<always if="held(up)">ACT</always>', keys) == [24, 25]


def test_a_stick_counts_as_arrows():
    play = played('<always><set x="held(right) - held(left)" y="held(down) - held(up)"/></always>')
    play.step(Command(forward=0.9, right=0.6))
    assert (play.get("game.x"), play.get("game.y")) == (1, -1)


def test_sometimes_is_a_poisson_process_of_each_entitys_own():
    host = hosted('<type name="a"><has n="0"/><sometimes seconds="0.5"><add n="1"/></sometimes></type>')
    ids = host.spawn("a", np.zeros((2000, 3)))
    for _ in range(120):
        host.tick()
    counts = host.read(ids, "n")
    assert counts.mean() == pytest.approx(4, abs=0.15) and counts.var() == pytest.approx(4, abs=0.5)


def test_a_behaviour_comes_and_goes_and_starts_afresh():
    play = played(
        """<has starts="0"/><key name="space"><attach target="a" if="x > 1" behaviour="armed"/></key>
        <type name="a" symbol="a"><has shots="0"/></type>
        <behaviour name="armed">
          <has ammo="5"/><start><add game.starts="1"/></start>
          <key name="up"><add shots="1" ammo="-1"/></key>
          <after seconds="0.5"><detach behaviour="armed"/></after>
        </behaviour>""",
        "aa",
    )
    for key in ("up", "space", "up"):
        play.hold(key, ticks=10)
    assert (values(play, "a", "shots"), values(play, "armed", "ammo")) == ([0, 1], [4])
    play.hold("space", ticks=25)
    assert (values(play, "armed", "ammo"), play.get("game.starts")) == ([5], 2)
    play.hold(ticks=10)
    play.hold("up")
    assert (values(play, "a", "armed"), values(play, "a", "shots")) == ([0, 0], [0, 1])


def test_a_start_that_attaches_starts_the_behaviour_once():
    play = played(
        """<type name="a" symbol="a"><has n="0"/><start><attach behaviour="b"/></start></type>
        <behaviour name="b"><start><add n="1"/></start></behaviour>""",
        "a",
    )
    assert play.get("a.n") == 1


def test_a_sleeping_condition_wakes_for_all_that_it_reads():
    host = hosted(
        """<has seen="0"/><type name="a"><has n="0"/></type><type name="b"/><behaviour name="lit"/>
        <type name="c"><on signal="turn"><morph into="b"/></on><on signal="light"><attach behaviour="lit"/></on></type>
        <when test="a.n = 3"><add seen="1"/></when><when test="count(b) = 1"><add seen="10"/></when>
        <when test="count(lit)"><add seen="100"/></when><when test="a.x > 1"><add seen="1000"/></when>"""
    )
    a, c = host.spawn("a", (0, 0, 0)), host.spawn("c", (0, 0, 0))
    changes = [
        (lambda: host.write(a, n=3), 1),
        (lambda: host.signal("light", c), 101),
        (lambda: host.signal("turn", c), 111),
        (lambda: host.write(a, vx=70), 1111),
    ]
    for change, expected in changes:
        host.tick()
        change()
        host.tick()
        host.tick()
        assert host.read(0, "seen") == expected


def test_a_signal_reaches_each_listener_once_and_names_its_sender():
    play = played(
        """<type name="bell" symbol="b"><has n="0" from="0"/><on signal="ring"><add n="1" from="other.x"/></on></type>
        <type name="hand" symbol="h"><start><signal target="bell" name="ring"/></start></type>""",
        ".hhbb",
    )
    assert (values(play, "bell", "n"), values(play, "bell", "from")) == ([1, 1], [1.5, 1.5])


def levels(ending):
    return Play(
        defined(
            f"""<has score="0" pace="1"/><type name="a" symbol="a"/>
            <key name="up"><add score="1"/><remove target="a"/></key><key name="space">{ending}</key>
            <level title="One">a</level><level title="Two" pace="5">aa</level>"""
        )
    )


def standing(play):
    return play.level, play.status, play.finished, len(play.ids("a")), play.get("game.score")


def test_winning_pauses_then_advances_then_ends():
    play = levels('<win pause="0.5"/><lose/>')
    play.hold("up")
    assert play.step(Command(buttons=16))["kind"].tolist() == [news.WON]
    play.hold("up", ticks=29)
    assert standing(play) == (1, "won", False, 0, 1)
    assert play.step(Command())["kind"].tolist() == [news.BEGAN]
    assert standing(play) == (2, "playing", False, 2, 1)
    assert (play.title, play.get("game.pace"), play.get("game.level")) == ("Two", 5, 2)
    play.hold("space", ticks=100)
    assert standing(play) == (2, "won", True, 2, 1)


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ('<win then="cycle" pause="0"/>', (3, "playing", False, 1, 1)),
        ('<lose then="restart" pause="0"/>', (1, "playing", False, 1, 1)),
        ("<lose/>", (1, "lost", True, 0, 1)),
        ('<win then="end"/>', (1, "won", True, 0, 1)),
    ],
)
def test_what_follows_an_ending(ending, expected):
    play = levels(ending)
    for key in ("up", "space", "left", "space", "left"):
        play.hold(key)
    assert standing(play) == expected


def test_menus_restart_the_level_as_it_began_or_the_whole_game():
    play = levels('<win pause="0"/>')
    for key in ("up", "space", "left", "up"):
        play.hold(key)
    assert standing(play) == (2, "playing", False, 0, 2)
    play.step(Command(buttons=RESTART))
    assert standing(play) == (2, "playing", False, 2, 1)
    play.step(Command(buttons=AGAIN))
    assert (*standing(play), play.get("game.pace")) == (1, "playing", False, 1, 0, 1)
