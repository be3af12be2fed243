import itertools
import tracemalloc

import pytest

from engine.sim.events import EVENT, EventLog
from engine.sim.tape import CHUNK_ROWS
from engine.sim.tick import Command
from game.house.rules import HouseSimulation
from game.house.rules.bodies import Bodies
from game.house.rules.buttons import NEXT_LEVEL
from game.house.rules.events import FELL, LIFE_BEGAN, WON
from game.house.rules.past_selves import PastSelves
from game.house.settings import Settings
from tests.house.playing import IDLE, SWING, WALK, drawn, fidgets, hall, kinds_of_events, place, play, story


def live(simulation, commands):
    """The lines of the present life, to the last before the next begins."""
    life, lines = simulation.life, []
    while simulation.life == life:
        lines.append(simulation.trace_state())
        simulation.step(next(commands))
    return lines


def give_up(simulation, *spells):
    """Play the spells, fall on the tick after, and wait for the next life."""
    play(simulation, *spells)
    simulation.actors.health[0] = 0
    while LIFE_BEGAN not in simulation.step(IDLE)["kind"]:
        pass


def arena(seed=1):
    marks = {(4, 4): "P", (1, 1): "R", (7, 2): "L", (2, 7): "L", (7, 7): "M", (4, 2): "o"}
    return hall(
        7, 7, seed, marks, zombie_speed=2, zombie_decision_rate=0.4, player_health=25, player_damage=5
    )


def deeds(states):
    return [
        (state["x"], state["y"], state["heading"], state["attacking"], state["health"] > 0)
        for state in states
    ]


@pytest.fixture(scope="module")
def lives():
    simulation, commands = arena(), fidgets(1)
    return [live(simulation, commands) for _ in range(11)]


def test_past_selves_match_their_originals_tick_for_tick_though_the_zombies_go_elsewhere(lives):
    for number, lines in enumerate(lives):
        assert [actor["kind"] for actor in lines[0]["actors"][5:]] == ["past"] * number
        for earlier in range(number):
            original = deeds(story(lives[earlier], 0))
            original += original[-1:] * len(lines)
            assert deeds(story(lines, 5 + earlier)) == original[: len(lines)]
    assert len({place(lines[80]["actors"][1]) for lines in lives}) > 2
    assert len({len(lines) for lines in lives}) > 5


def test_past_selves_take_no_damage(lives):
    assert {actor["health"] for line in lives[-1] for actor in line["actors"][5:]} == {25, 0}


def test_every_life_starts_alike_within_a_second_of_the_death(lives):
    for number, lines in enumerate(lives, 1):
        assert lines[0]["life"] == number
        assert lines[0]["actors"][:5] == lives[0][0]["actors"]
        assert 0 < sum(state["health"] == 0 for state in story(lines, 0)) <= 60


def test_zombies_get_the_same_random_numbers_in_every_life():
    simulation = drawn("######## #P#R..L# ###.R..E ########", zombie_speed=2, zombie_decision_rate=0.2)
    first = play(simulation, (200, IDLE))
    give_up(simulation, (77, IDLE))
    second = play(simulation, (200, IDLE))
    assert [line["actors"][:4] for line in second] == [line["actors"] for line in first]


def test_zombies_chase_the_nearest_self_by_path_until_it_falls():
    picture = "######### #P......# #.#####.# #.#L....# #E#######"
    simulation = drawn(picture, zombie_speed=0, zombie_smell=6.5)
    give_up(simulation, (175, WALK), (100, IDLE))
    hunting = []
    for _ in range(3):
        play(simulation, (120, IDLE))
        hunting.append(simulation.actors.hunting[1])
    assert hunting == [False, True, False]


@pytest.mark.parametrize(("east", "west"), [(40, 70), (70, 40), (55, 56), (56, 55)])
def test_past_and_present_draw_zombies_alike(east, west):
    simulation = hall(15, 9, marks={(8, 1): "P", (8, 8): "L"})
    give_up(simulation, (east, WALK), (200, IDLE))
    lines = play(simulation, (west, Command(forward=-1)), (120 - west, IDLE))
    assert (lines[-1]["actors"][1]["heading"] < 90) == (east < west)


def test_a_past_self_hurts_whoever_is_in_its_reach_and_blocks_nobody():
    simulation = hall(9, 3, marks={(1, 2): "P", (9, 3): "R"}, zombie_smell=0, zombie_speed=0)
    give_up(simulation, (30, WALK), (200, SWING))
    lines = play(simulation, (40, IDLE), (120, WALK))
    states = story(lines, 0)
    assert states[-1]["x"] == pytest.approx(5.5, abs=1e-3)
    in_reach = [
        tick for tick, line in enumerate(lines) if 0 < states[tick]["x"] - line["actors"][2]["x"] <= 1.2
    ]
    assert [tick for tick in range(1, 161) if states[tick]["health"] < states[tick - 1]["health"]] == in_reach
    assert states[-1]["health"] == pytest.approx(100 - len(in_reach) * 40 / 60) != 100


def test_a_swing_at_the_spawn_spares_the_next_life():
    simulation = hall(3, 1, marks={(1, 1): "P"})
    give_up(simulation, (60, SWING))
    assert kinds_of_events(simulation, 90, IDLE) == [FELL]
    assert simulation.actors.health.tolist() == [100, 0]


def test_two_lives_together_fell_the_master():
    simulation = drawn("##### #PM.E #####", zombie_speed=0)
    simulation.actors.heading[1] = 180
    first = live(simulation, itertools.repeat(SWING))
    assert first[-1]["actors"][1]["health"] > 0
    simulation.actors.heading[1] = 180
    player, master, _ = play(simulation, (250, SWING))[-1]["actors"]
    assert master["health"] == 0 < player["health"]


def test_the_exit_ends_the_level_and_the_next_has_no_past_selves():
    simulation = drawn("#### #P.E ####", player_speed=2.1, rooms=3)
    give_up(simulation)
    assert WON not in kinds_of_events(simulation, 42, WALK) and not simulation.finished
    assert kinds_of_events(simulation, 1, WALK) == [WON]
    assert simulation.finished and simulation.trace_state()["won"]

    coming = simulation.next_planner()()
    assert kinds_of_events(simulation, 1, Command(buttons=NEXT_LEVEL)) == [LIFE_BEGAN]
    assert (simulation.level, simulation.life, simulation.finished, simulation.ending) == (2, 1, False, 0)
    assert simulation.plan is coming
    fresh = HouseSimulation(1, 2, {"player_speed": 2.1, "rooms": 3})
    assert simulation.trace_header() == fresh.trace_header()
    assert simulation.state_hash() == fresh.state_hash()


def test_the_same_seed_and_commands_give_the_same_hashes():
    def hashes(seed, commands, every=1):
        simulation = arena(seed)
        found = []
        for tick, command in zip(range(900), commands, strict=False):
            simulation.step(command)
            found += [simulation.state_hash()] if tick % every == 0 else []
        assert simulation.life > 2
        return found

    first = hashes(1, fidgets(1))
    assert len(set(first)) == len(first)
    assert hashes(1, fidgets(1), every=7) == first[::7]
    assert hashes(2, fidgets(1)) != first != hashes(1, fidgets(2))


def test_the_hash_remembers_past_lives():
    first, second = arena(), arena()
    give_up(first, (5, WALK), (5, IDLE))
    give_up(second, (5, IDLE), (5, WALK))
    assert first.trace_state() == second.trace_state()
    assert first.state_hash() != second.state_hash()


def test_a_long_life_is_kept_whole_in_little_memory():
    actors, ticks = arena().actors, 16 * CHUNK_ROWS + 1
    PastSelves().record(actors)
    tracemalloc.start()
    past_selves = PastSelves()
    for tick in range(ticks):
        actors.heading[0] = tick
        past_selves.record(actors)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    past_selves.end_life()
    bodies = Bodies.at_rest(actors.kind, Settings())
    for tick in (0, CHUNK_ROWS - 1, CHUNK_ROWS, ticks - 1):
        past_selves.replay(tick + 1, actors, bodies, EventLog.with_room_for(1, EVENT))
        assert actors.heading[-1] == tick
    assert used / (ticks / 3600) < 200_000
