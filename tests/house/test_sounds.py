"""What the player hears. On a drawn map the player faces east, so north is to the left."""

import functools

import numpy as np
import pytest
import soundfile

from engine.audio import Mixer, Speaker, speaker
from engine.scene.sound import UNPLACED
from engine.sim.tick import Command
from game.house.plan import STYLES
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.buttons import ATTACK, RUN
from game.house.view.noises import MOST_HEARD
from game.house.view.sound_bank import BANK
from game.house.view.sounds import HouseSounds
from tests.audio.listening import LEFT, RATE, RIGHT, decibels, treble
from tests.running import CORRIDOR, run_game

STILL, WALK = Command(), Command(forward=1)
QUICK = {"zombie_decision_rate": 0.25}
DUEL = ["#######", "#P.R..E", "#######"]
ONE_BIT = 20 * np.log10(2.0**-15)
FAMILY_OF = np.array([sound.path.stem.rpartition("_")[0] for sound in BANK.sounds])


@pytest.fixture(scope="module", autouse=True)
def decode_each_file_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(speaker, "load_sound", functools.cache(speaker.load_sound))
        yield


def walled_in(ahead, right, zombie="R"):
    """A map with a zombie in a cell of its own, so many tiles from the player."""
    tiles = np.full((49, 49), "#")
    tiles[24, 24], tiles[24, 25], tiles[24 + right, 24 + ahead] = "P", "E", zombie
    return ["".join(row) for row in tiles]


def soundscapes(simulation, seconds, command=STILL):
    sounds = HouseSounds(simulation)
    for _ in range(round(seconds * 60)):
        yield sounds.hear(simulation.step(command))


def record(rows, seconds=4, command=STILL, seed=1, **settings):
    mixer = Mixer()
    output, pieces = Speaker(mixer, backdrop=False), []
    for soundscape in soundscapes(HouseSimulation(seed, 1, QUICK | settings, rows), seconds, command):
        output.play(soundscape)
        pieces.append(mixer.render(800))
    return np.concatenate(pieces)


def cues_of(simulation, seconds, command=STILL):
    return np.concatenate(
        [soundscape.cues.copy() for soundscape in soundscapes(simulation, seconds, command)]
    )


def families(cues, source):
    return FAMILY_OF[cues["sound"][cues["source"] == source]].tolist()


@pytest.mark.parametrize("zombie", "RL")
@pytest.mark.parametrize(("right", "near", "far"), [(-4, LEFT, RIGHT), (4, RIGHT, LEFT), (19, RIGHT, LEFT)])
def test_a_zombie_is_heard_on_its_own_side(zombie, right, near, far):
    level = decibels(record(walled_in(0, right, zombie)))
    assert level[near] > level[far] + 7


def test_sides_turn_with_the_camera():
    sound = record(walled_in(0, 4), command=Command(turn=1.5))  # once round
    balance = [np.diff(decibels(sound[int((second - 0.2) * RATE) :][: RATE // 5]))[0] for second in (2, 4)]
    assert balance[0] < -6
    assert balance[1] > 6


@pytest.mark.parametrize("zombie", "RL")
def test_behind_sounds_different_from_ahead(zombie):
    ahead, behind = record(walled_in(5, 0, zombie)), record(walled_in(-5, 0, zombie))
    assert treble(behind) < treble(ahead) - 3
    assert abs(np.diff(decibels(ahead))[0]) < 1


def test_the_louder_ear_falls_with_distance():
    levels = [decibels(record(walled_in(0, tiles))).max() for tiles in (2, 5, 10, 15, 19)]
    assert np.diff(levels).max() < -2


@pytest.mark.parametrize("zombie", "RL")
def test_a_far_zombie_is_never_lost_in_the_noise_of_16_bits(zombie):
    fifths = record(walled_in(-19, 0, zombie), 8)[RATE:].reshape(-1, RATE // 5 * 2)
    assert decibels(fifths.T).min() > ONE_BIT + 15


@pytest.mark.parametrize(
    ("place", "hearing", "heard"), [((15, 15), 20, 0), ((13, 14), 20, 1), ((0, 6), 5, 0), ((0, 23), 25, 1)]
)
def test_hearing_is_a_straight_line_through_walls(place, hearing, heard):
    assert record(walled_in(*place), player_hearing=hearing).any() == heard


def test_a_walking_zombie_steps_drags_groans_and_bumps():
    rows = ["#########", "#PE#....#", "####.L..#", "####....#", "#########"]
    heard = set(families(cues_of(HouseSimulation(1, 1, {}, rows), 20), source=1))
    assert heard == {"tread_line", "shuffle_line", "drag_line", "groan_line", "bump"}


@pytest.mark.parametrize("breed", ["random", "line", "master"])
def test_a_zombie_snarls_in_its_own_voice_on_catching_a_scent(breed):
    rows = ["############", f"#P......{breed[0].upper()}.RE", "############"]
    assert families(cues_of(HouseSimulation(1, 1, {}, rows), 6), source=1).count(f"snarl_{breed}") == 1


def test_walking_is_soft_and_running_a_little_louder():
    rows = CORRIDOR.splitlines()
    walk, run = (decibels(record(rows, command=Command(1, buttons=buttons)))[LEFT] for buttons in (0, RUN))
    assert ONE_BIT + 40 < walk < decibels(record(walled_in(2, 0)))[LEFT]
    assert 2 < run - walk < 6
    assert not record(rows).any()


def test_steps_keep_pace_and_never_repeat_a_variant():
    cues = cues_of(HouseSimulation(1, 1, {}, CORRIDOR.splitlines()), 6, WALK)
    steps = cues["sound"][np.char.startswith(FAMILY_OF[cues["sound"]], "step")]
    assert 13 <= len(steps) <= 18
    assert np.diff(steps).all()


@pytest.mark.parametrize("style", STYLES)
def test_steps_are_those_of_the_floor_underfoot(style):
    simulation = next(game for seed in range(50) if style in (game := HouseSimulation(seed)).plan.floors)
    wing = simulation.plan.regions == simulation.plan.floors.index(style)
    y, x = np.argwhere(wing[:, :-2] & wing[:, 1:-1] & wing[:, 2:])[0]
    simulation.actors.position[PLAYER_ROW], simulation.actors.heading[PLAYER_ROW] = (x + 0.5, y + 0.5), 0
    heard = families(cues_of(simulation, 1, WALK), UNPLACED)
    assert {name for name in heard if name.startswith("step")} == {f"step_{style}"}


def test_running_out_of_breath_and_reaching_the_exit_are_heard():
    simulation = HouseSimulation(1, 1, {"player_stamina": 1}, CORRIDOR.splitlines())
    simulation.actors.position[PLAYER_ROW] = 23.5, 3.5
    heard = families(cues_of(simulation, 3, Command(1, buttons=RUN)), UNPLACED)
    assert (heard.count("pant"), heard.count("escape")) == (1, 1)


def test_a_fight_has_a_hit_for_each_swing_and_ends_with_a_fall():
    simulation = HouseSimulation(1, 1, QUICK | {"random_health": 80}, DUEL)
    cues = cues_of(simulation, 6, Command(buttons=ATTACK))
    zombie = families(cues, source=1)
    assert families(cues, UNPLACED).count("swing") == 10
    assert 4 <= zombie.count("hit") <= 5  # two seconds of blows 0.6 s apart, and the last
    assert zombie[-2:] == ["perish_random", "fall"]


def test_a_death_rewinds_and_the_past_self_is_a_quieter_ghost():
    simulation = HouseSimulation(
        1, 1, QUICK | {"random_damage": 60, "player_speed": 1}, ["#########", "#P....R.E", "#########"]
    )
    cues = cues_of(simulation, 8, WALK)
    assert simulation.life == 2
    assert {"maul", "hurt", "death", "rewind"} <= set(families(cues, UNPLACED))
    steps = cues[np.char.startswith(FAMILY_OF[cues["sound"]], "step")]
    own, ghosts = steps[steps["source"] == UNPLACED], steps[steps["source"] == 2]
    assert ghosts["gain"].max() < own["gain"].min()
    assert ghosts["pitch"].max() < own["pitch"].min()
    assert families(cues, source=2).count("ghost") >= len(ghosts)


def test_the_music_tightens_as_a_zombie_closes_in():
    simulation = HouseSimulation(1, 1, {"zombie_speed": 1}, ["#" * 17, "#P" + "." * 13 + "RE", "#" * 17])
    cues = cues_of(simulation, 15)
    drone, strings, pulse = (cues[FAMILY_OF[cues["sound"]] == name] for name in ("drone", "strings", "pulse"))
    assert strings["gain"][240] == pulse["gain"][240] == 0
    assert (np.diff(drone["pitch"][400::60]) > 0).all()
    assert (np.diff(strings["gain"][400::60]) > 0).all()
    assert pulse["gain"][-1] > 0


def horde(side):
    tiles = np.pad(np.tile(list("RL"), (side, side // 2)), 1, constant_values="#")
    tiles[side // 2, side // 2], tiles[0, 1] = "P", "E"
    return ["".join(row) for row in tiles]


def test_a_full_horde_does_not_clip():
    sound = record(horde(32), 3, Command(buttons=ATTACK), player_health=1e6, zombie_speed=2)
    assert 0.8 < np.abs(sound).max() < 0.96
    assert np.mean(np.abs(sound) > 0.9) < 0.001


def test_when_voices_run_short_the_nearest_are_heard():
    simulation = HouseSimulation(1, 1, QUICK | {"player_health": 1e6}, horde(32))
    *_, last = soundscapes(simulation, 1)
    dragging = last.cues["source"][np.char.startswith(FAMILY_OF[last.cues["sound"]], "drag")]
    distances = np.linalg.norm(simulation.actors.position - simulation.actors.position[PLAYER_ROW], axis=1)
    assert np.sort(distances[dragging]) == pytest.approx(
        np.sort(distances[simulation.actors.moving])[:MOST_HEARD]
    )


def test_the_seed_decides_the_sound():
    first, again, other = (record(walled_in(3, 3), seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_wav_option_writes_these_sounds_and_no_music(tmp_path):
    rows = walled_in(2, -6)
    (tmp_path / "house.map").write_text("\n".join(rows))
    options = [
        "--map",
        tmp_path / "house.map",
        "--set",
        "zombie_decision_rate=0.25",
        "--wav",
        tmp_path / "heard.wav",
    ]
    game = run_game("house", "--headless", "--seed", 1, "--ticks", 240, *options)
    assert game.returncode == 0, game.stderr
    sound, rate = soundfile.read(tmp_path / "heard.wav")
    assert rate == RATE
    assert np.allclose(sound, record(rows), atol=2.0**-14)
