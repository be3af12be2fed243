"""Giving up, the relic, the map, the scent, the result and the playback."""

import dataclasses

import numpy as np
import pytest

from engine.sim.tick import Command
from game.house.plan import plan_from_rows
from game.house.rules import HouseSimulation, events
from game.house.rules import level as level_module
from game.house.rules.buttons import ATTACK, MAP, NEXT_LEVEL, RESTART_LEVEL, SCENT
from tests.house.playing import (
    IDLE,
    QUIT,
    SWING,
    WALK,
    drawn,
    fidgets,
    hall,
    kinds_of_events,
    next_life,
    play,
    visit,
)

PLATES, RELIC, EXIT = ((3.5, 1.5), (3.5, 5.5)), (6.5, 1.5), (10.5, 3.5)


@pytest.fixture
def vault(monkeypatch):
    def make(plates=PLATES):
        def with_relic(rows, seed):
            return dataclasses.replace(plan_from_rows(rows, seed), plates=plates, relic=RELIC)

        monkeypatch.setattr(level_module, "plan_from_rows", with_relic)
        return hall(9, 5, marks={(0, 0): "#", (10, 3): "E", (1, 3): "P"})

    return make


def hold_first_plate(simulation, ticks=600):
    visit(simulation, PLATES[0])
    play(simulation, (ticks, IDLE))
    next_life(simulation)


def test_giving_up_takes_half_a_second_unbroken():
    simulation = hall(3, 1, marks={(1, 1): "P"})
    play(simulation, (29, QUIT), (1, IDLE), (15, QUIT))
    assert simulation.giving_up == 0.5
    assert kinds_of_events(simulation, 14, QUIT) == []
    assert kinds_of_events(simulation, 1, QUIT) == [events.GAVE_UP, events.FELL]


def test_a_key_held_through_a_death_does_not_end_the_next_life():
    simulation = hall(3, 1, marks={(1, 1): "P"})
    play(simulation, (500, QUIT))
    assert (simulation.life, simulation.giving_up, simulation.actors.health.tolist()) == (2, 0, [100, 0])
    assert simulation.past_selves.falls_at.tolist() == [30]
    play(simulation, (1, IDLE), (90, QUIT))
    assert simulation.life == 3


def test_the_map_toggles_on_each_press_and_the_scent_shows_while_held():
    simulation, states = hall(3, 1, marks={(1, 1): "P"}), []
    for buttons in (MAP, MAP | SCENT, SCENT, 0, MAP, MAP):
        simulation.step(Command(buttons=buttons))
        states.append((simulation.map_open, simulation.scenting))
    assert states == [(1, 0), (1, 1), (1, 1), (1, 0), (0, 0), (0, 0)]


def test_a_restart_is_the_same_house_as_if_for_the_first_time():
    simulation, fresh = HouseSimulation(3, 2), HouseSimulation(3, 2)
    plan = simulation.plan
    play(simulation, (200, WALK))
    next_life(simulation)
    version = simulation.seen_version
    assert kinds_of_events(simulation, 9, Command(buttons=RESTART_LEVEL)) == [events.LIFE_BEGAN]
    simulation.step(IDLE)
    play(fresh, (9, IDLE))
    assert simulation.plan is plan and simulation.seen_version > version
    assert simulation.state_hash() == fresh.state_hash() and np.array_equal(simulation.seen, fresh.seen)


def test_the_case_opens_only_while_each_plate_has_its_own_self(vault):
    simulation = vault()
    alone = visit(simulation, *PLATES, RELIC)
    assert alone == [events.PLATE_PRESSED, events.PLATE_RELEASED] * 2
    simulation = vault()
    hold_first_plate(simulation)
    play(simulation, (200, IDLE))
    assert not simulation.relic.is_open and simulation.relic.pressed_by.tolist() == [1, -1]
    assert visit(simulation, PLATES[1]) == [events.PLATE_PRESSED, events.CASE_OPENED]
    assert visit(simulation, RELIC).count(events.RELIC_TAKEN) == 1


def test_one_self_between_two_close_plates_presses_only_one(vault):
    simulation = vault(((3.5, 3.5), (4.5, 3.5)))
    assert events.CASE_OPENED not in visit(simulation, (7.5, 3.5))


def test_a_fallen_self_presses_nothing(vault):
    simulation = vault()
    hold_first_plate(simulation, 0)
    play(simulation, (200, IDLE))
    assert events.CASE_OPENED not in visit(simulation, PLATES[1])


def test_a_relic_stays_taken_after_a_death_but_a_past_self_takes_none(vault):
    simulation = vault()
    hold_first_plate(simulation)
    visit(simulation, PLATES[1], RELIC)
    next_life(simulation)
    assert simulation.relic.is_taken
    assert events.RELIC_TAKEN not in visit(simulation, EXIT)
    assert simulation.result.relic and simulation.result.has_relic


def test_the_playback_takes_the_relic_again_and_the_result_stands(vault):
    simulation = vault()
    hold_first_plate(simulation)
    visit(simulation, PLATES[1], RELIC, EXIT)
    result = simulation.result
    kinds = kinds_of_events(simulation, 2 * (result.last_life_ticks + 120), SWING)
    assert kinds.count(events.RELIC_TAKEN) == kinds.count(events.PLAYBACK_BEGAN) == 2
    assert events.WON not in kinds and simulation.result == result and result.relic


def test_a_result_counts_every_life_and_no_pause():
    settings = {"zombie_speed": 0, "random_damage": 0, "par_lives": 1, "par_time": 60, "player_speed": 2.1}
    simulation = drawn("##### #PR.E #####", **settings)
    play(simulation, (70, IDLE))
    next_life(simulation)
    play(simulation, (80, SWING), (72, WALK))
    result = simulation.result
    assert (result.level, result.lives, result.ticks, result.last_life_ticks) == (1, 2, 252, 152)
    assert (result.felled, result.relic, result.has_relic, result.seconds) == (1, False, False, 4.2)
    assert result.within_par_time and not result.within_par_lives


def test_the_playback_repeats_the_winning_life_exactly_until_the_next_level_is_asked_for():
    marks = {(0, 0): "#", (12, 4): "E", (2, 4): "P", (5, 1): "R", (6, 7): "L", (9, 4): "M"}
    skills = {"master_charge": 1, "master_spores": 1, "master_health": 30, "player_health": 1000}
    simulation, commands = hall(11, 7, marks=marks, zombie_speed=1, **skills), fidgets(2)
    play(simulation, *((1, next(commands)) for _ in range(400)))
    next_life(simulation)
    lines = play(simulation, *((1, next(commands)) for _ in range(300)))
    while not simulation.won:
        visit(simulation, (12.5, 4.5), buttons=ATTACK, patience=1)
        lines.append(simulation.trace_state())
        assert len(lines) < 3000
    lines += play(simulation, (119, IDLE))[1:]
    assert not simulation.playing_back

    for _ in range(2):
        again = play(simulation, *((1, next(commands)) for _ in lines))[1:]
        assert [line["actors"] for line in again] == [line["actors"] for line in lines]
        assert all(line["won"] and line["life"] == 2 for line in again)
        assert simulation.finished and simulation.playing_back and simulation.playback_progress == 1
    simulation.step(Command(buttons=NEXT_LEVEL))
    assert (simulation.level, simulation.life, simulation.result, simulation.playing_back) == (
        2,
        1,
        None,
        False,
    )


def test_the_next_level_cannot_be_asked_for_before_the_win():
    simulation = drawn("#### #P.E ####")
    play(simulation, (200, Command(buttons=NEXT_LEVEL)))
    assert simulation.level == 1


def test_the_map_shows_what_any_life_had_in_sight_and_nothing_behind_walls():
    simulation = drawn("######### #P.o....# #.####### #.....#.E #########")
    assert simulation.seen[:3].all() and simulation.seen[:, :3].all() and not simulation.seen[3:, 4:].any()
    version = simulation.seen_version
    play(simulation, (60, IDLE))
    assert simulation.seen_version == version
    visit(simulation, (1.5, 3.5))
    next_life(simulation)
    assert simulation.seen[:, :7].all() and not simulation.seen[3:, 7:].any()
    assert simulation.seen_version > version


@pytest.mark.parametrize("smell", [4, 7.3, 11])
def test_the_scent_reaches_just_the_tiles_where_a_zombie_smells_a_self(smell):
    picture = "############# #P,,,,#RRRRR# #,###,#R#RRR# #RRR#RRRRoRR# #RRRR#RRRRRR# ######E######"
    simulation = drawn(picture, zombie_speed=0, zombie_smell=smell)
    play(simulation, (20, WALK), (100, IDLE))
    before = simulation.snapshot()
    scent = simulation.scent()
    columns, rows = simulation.actors.position.astype(int).T
    assert (scent[rows, columns][1:] > 0).tolist() == simulation.actors.hunting[1:].tolist()
    assert 0 < simulation.actors.hunting.sum() < len(rows) - 1
    assert scent[rows[0], columns[0]] == 1 and not scent[~simulation.plan.walkable].any()
    assert simulation.snapshot() == before


def test_what_is_foretold_of_past_selves_comes_true():
    simulation = hall(9, 9, marks={(5, 5): "P"}, player_damage=0)
    for seed, ticks in ((1, 70), (2, 200)):
        commands = fidgets(seed)
        play(simulation, *((1, next(commands)) for _ in range(ticks)))
        next_life(simulation)
    past_selves = simulation.past_selves
    assert past_selves.falls_at.tolist() == [100, 230]

    lines = play(simulation, (300, IDLE))
    for now in (1, 20, 64, 95, 150, 240):
        ahead = past_selves.ahead(now, 5, 10)
        for past in (0, 1):
            states = [line["actors"][1 + past] for line in lines[now : now + 50 : 10]]
            fields = ["x", "y", "heading", "attacking"]
            assert ahead[past][fields].tolist() == [tuple(state[name] for name in fields) for state in states]
    assert np.shape(HouseSimulation(1).past_selves.ahead(0, 4)) == (0, 4)
