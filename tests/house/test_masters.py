import math

import numpy as np
import pytest

from engine.sim.tick import Command
from game.house.rules import events, skills
from game.house.rules.buttons import ATTACK, RUN
from game.house.rules.masters import RUSHING, STAGGERED, STALKING, WINDING_UP
from tests.house.playing import (
    IDLE,
    SWING,
    angle_between,
    bearing,
    drawn,
    gap,
    hall,
    kinds_of_events,
    next_life,
    place,
    play,
    story,
    toward,
    visit,
)

SKILLS = "master_charge", "master_armour", "master_spores"
EXIT, DOORWAY = (18.5, 6.5), (17.5, 6.5)
DETOURS = [[(x, 6.5 + side), (17.5, 6.5 + side)] for x in (10, 14, 16) for side in (-4, -2, -1, 1, 2, 4)]


def guarded(**settings):
    """The master is posted as in a generated house, three tiles from the exit."""
    marks = {(0, 0): "#", (18, 6): "E", (15, 6): "M", (2, 6): "P"}
    return hall(17, 11, marks=marks, **{"player_stamina": 100, **settings})


def duel(**settings):
    """The master is five tiles east of the player, and has no door to keep."""
    return hall(21, 9, marks={(8, 5): "P", (13, 5): "M"}, **{"zombie_speed": 0, **settings})


def until(simulation, phase, command=IDLE):
    for ticks in range(1, 1000):
        simulation.step(command)
        if simulation.masters["phase"][0] == phase:
            return ticks
    pytest.fail(f"The master never reached phase {phase}")


def gets_out_by(simulation, detour):
    visit(simulation, *detour, DOORWAY, EXIT, buttons=RUN, patience=300)
    return simulation.won


def test_a_runner_gets_round_a_master_with_no_skill():
    assert gets_out_by(guarded(), DETOURS[0])


@pytest.mark.parametrize("skill", SKILLS)
def test_no_runner_gets_round_a_skilled_master(skill):
    assert not any(gets_out_by(guarded(**{skill: 1}), detour) for detour in DETOURS)


@pytest.mark.parametrize("skill", SKILLS)
def test_a_decoy_draws_the_master_from_the_door(skill):
    simulation = guarded(**{skill: 1})
    visit(simulation, (13.5, 4.5), buttons=RUN)
    play(simulation, (300, IDLE))
    next_life(simulation)
    visit(simulation, (8.5, 9.5), buttons=RUN)
    play(simulation, (200, IDLE))
    assert gets_out_by(simulation, [(16.5, 9.5)])


def test_killing_the_master_opens_the_way():
    simulation = guarded(master_spores=1, master_health=40)
    visit(simulation, EXIT, buttons=ATTACK, patience=900)
    assert simulation.won and simulation.result.felled == 1


def test_a_master_that_smells_nobody_holds_its_post():
    simulation = guarded(zombie_smell=4, **dict.fromkeys(SKILLS, 1))
    assert kinds_of_events(simulation, 600, IDLE) == []
    assert simulation.actors.position[1].tolist() == [15.5, 6.5]


def test_only_the_master_nearest_the_exit_keeps_it():
    picture = "############## #P#M.......M.# #,#.########.# #,,.#......#.E ##############"
    simulation = drawn(picture, master_armour=1, zombie_speed=0, zombie_smell=50)
    _, far, near = play(simulation, (240, IDLE))[-1]["actors"]
    assert (place(far), place(near)) == ((3.5, 1.5), pytest.approx((12.5, 3.5), abs=0.01))


def test_a_charge_gives_warning_and_then_hits_hard_once():
    simulation = duel(master_charge=1, master_damage=20)
    until(simulation, WINDING_UP)
    assert {place(state) for state in story(play(simulation, (45, IDLE)), 1)} == {(13.5, 5.5)}
    until(simulation, RUSHING)
    assert sorted(kinds_of_events(simulation, 60, IDLE)) == sorted(
        (events.RAMMED, events.HURT, events.STAGGERED, events.SCENTED)
    )
    assert simulation.actors.health[0] == pytest.approx(100 - 20 * skills.RAM_SECONDS)
    assert simulation.masters["phase"][0] == STAGGERED and not simulation.actors.attacking[1]


def test_a_walker_who_reacts_late_still_dodges_and_the_rush_keeps_to_its_lane():
    simulation = duel(master_charge=1)
    until(simulation, WINDING_UP)
    lane_length = simulation.masters["lane_length"][0]
    lines = play(simulation, (30, IDLE), (25, Command(right=1)), (75, IDLE))
    assert {(state["y"], state["heading"]) for state in story(lines, 1)} == {(5.5, 180)}
    assert lines[-1]["actors"][1]["x"] == pytest.approx(13.5 - lane_length, abs=0.15)
    assert lane_length > 5 and simulation.actors.health[0] == 100
    assert simulation.masters["phase"][0] == STAGGERED
    until(simulation, STALKING)


def test_a_past_self_baits_the_charge_and_the_rush_goes_through_it():
    simulation = duel(master_charge=1)
    play(simulation, (300, IDLE))
    next_life(simulation)
    simulation.actors.position[0] = 18.5, 9.5
    happened = np.concatenate([simulation.step(IDLE).copy() for _ in range(160)])
    assert happened["other"][happened["kind"] == events.WOUND_UP].tolist() == [2]
    assert simulation.actors.position[1, 0] < simulation.actors.position[2, 0]
    assert simulation.actors.health.tolist() == [100, 320, 100]


def test_armour_turns_every_blow_of_one_self_that_runs_round_it():
    simulation = duel(master_armour=1, master_damage=0, player_stamina=100)
    visit(simulation, (12.8, 5.5))
    kinds, bearings = [], set()
    for _ in range(300):
        facing = toward(simulation, (13.5, 5.5))
        kinds += simulation.step(Command(0.1, 1, facing.turn, 0, ATTACK | RUN))["kind"].tolist()
        bearings.add(bearing((13.5, 5.5), simulation.actors.position[0]) // 90)
    assert len(bearings) == 4 and kinds.count(events.DEFLECTED) > 250 and events.HURT not in kinds


def test_a_decoy_holds_the_armour_while_the_player_strikes_from_behind():
    simulation = duel(master_armour=1, master_damage=0)
    visit(simulation, (12.5, 5.5))
    play(simulation, (900, SWING))
    next_life(simulation)
    play(simulation, (120, IDLE))
    visit(simulation, (11, 8), (15.5, 7), (15.5, 5.5), (14.2, 5.5))
    player, master, decoy = play(simulation, (60, SWING))[-1]["actors"]
    assert gap(player, master) < gap(decoy, master)
    assert angle_between(master["heading"], 180) < 5
    assert master["health"] == pytest.approx(320 - 40)


def corridor(spores, player_x, walker_x):
    marks = {(player_x, 2): "P", (30, 1): "M", (walker_x, 2): "L", (player_x - 1, 2): "R"}
    return hall(50, 3, marks=marks, master_spores=spores, zombie_speed=0, zombie_smell=10, random_damage=0)


@pytest.mark.parametrize(
    ("spores", "player_x", "walker_x", "hunts"),
    [
        (0, 15, 32, False),
        (1, 15, 32, True),  # the walker is in the cloud
        (1, 11, 32, False),  # too far even so
        (1, 27, 44, True),  # the player is
        (1, 22, 39, False),  # neither is
    ],
)
def test_spores_at_either_end_double_the_range_of_smell(spores, player_x, walker_x, hunts):
    simulation = corridor(spores, player_x, walker_x)
    assert (events.SPORED in kinds_of_events(simulation, 241, IDLE)) == bool(spores)
    assert simulation.actors.hunting[-1] == hunts == (simulation.scent()[2, walker_x] > 0)


def test_a_cloud_swells_fades_and_comes_again():
    simulation, radii = corridor(1, 15, 32), []
    for _ in range(1100):
        simulation.step(IDLE)
        radii.append(simulation.masters["cloud_radius"][0])
    assert (radii[100], radii[400], radii[800], radii[-1]) == (0, skills.CLOUD_RADIUS, 0, skills.CLOUD_RADIUS)
    assert np.abs(np.diff(radii)).max() < 0.1
    assert math.dist(simulation.masters[["cloud_x", "cloud_y"]][0].tolist(), (30.5, 1.5)) == 0


def test_a_skilled_master_with_no_door_to_keep_does_not_hang_on_a_corner():
    picture = "######### #P......# #..o...M# #.......# #.......# E########"
    simulation = drawn(picture, master_armour=1, master_damage=0, zombie_speed=1)
    player, master = play(simulation, (900, IDLE))[-1]["actors"]
    assert gap(player, master) < 1
