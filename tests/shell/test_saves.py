"""What Zombie House keeps between visits, and what it does with files that have come to harm."""

import shutil
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from engine.scene.scene import Viewport
from engine.ui.audience import audience
from game.house.launch import HouseSetup, house_game
from game.house.rules import HouseSimulation
from game.house.rules.result import Result
from game.shell.entries.house.host import HouseHost
from game.shell.entries.house.saves import Saves, Slot
from game.shell.programme import Programme
from tests.shell.visiting import visit

RELEASED = Path(__file__).parent / "version_1"


def campaign_level(level):
    game = house_game(HouseSetup(1, level))
    return lambda session: Programme(game, HouseHost(session.entries["house"], Slot.CAMPAIGN))


def win(visitor):
    """Put the player on the exit. The test in the real window walks there."""
    simulation = visitor.simulation
    simulation.actors.position[0] = [side + 0.5 for side in simulation.plan.exit]
    yield from visitor.until(lambda: visitor.title == "You escaped")


def give_up(visitor):
    life = visitor.simulation.life
    yield from visitor.hold("r", until=lambda: visitor.simulation.life > life)


def test_a_player_who_turned_away_while_it_loaded_comes_back_to_a_pause():
    def scenario(visitor):
        yield []
        assert visitor.title == "Paused"

    def unwatched(session):
        session.theatre.screen.focused = False
        return campaign_level(1)(session)

    visit(scenario, first=unwatched)


def test_closing_the_window_in_mid_level_keeps_the_very_state(home):
    left = []

    def first_visit(visitor):
        yield from visitor.choose("Play")
        yield from visitor.hold("w", until=lambda: visitor.simulation.life_ticks > 20)
        yield from give_up(visitor)
        yield from visitor.hold("a", until=lambda: visitor.simulation.life_ticks > 10)
        left.append(visitor.simulation.state_hash())

    def second_visit(visitor):
        assert visitor.menu.focused.label == "Continue"
        yield from visitor.choose("Campaign", "1 ·")
        assert visitor.title == "Leave that game behind?"
        yield from visitor.choose("Cancel", "Continue")
        assert (visitor.title, visitor.simulation.life) == ("Paused", 2)
        assert visitor.simulation.state_hash() == left[0]
        yield from visitor.choose("Restart level", "Restart level")
        assert (visitor.title, visitor.simulation.life) == (None, 1)

    visit(first_visit)
    visit(second_visit)


def test_a_win_opens_the_next_level_and_its_results_wait_for_the_next_visit(home):
    def second_visit(visitor):
        yield from visitor.choose("Campaign")
        assert visitor.seen("4 ·").widget.enabled and not visitor.seen("5 ·").widget.enabled
        assert [badge.earned for badge in visitor.seen("3 ·").widget.badges] == [True, True, False]
        yield from visitor.choose("Continue")
        yield from visitor.until(lambda: visitor.title == "You escaped")
        yield from visitor.choose("Next level")
        yield []
        assert (visitor.title, visitor.simulation.level, visitor.simulation.life) == (None, 4, 1)

    visit(win, first=campaign_level(3))
    visit(second_visit)


def test_the_last_level_leads_to_the_ending_and_the_credits(home):
    def scenario(visitor):
        yield from win(visitor)
        yield from visitor.choose("Step outside")
        assert visitor.title == "Morning"
        yield from visitor.choose("The end")
        assert visitor.title == "Credits"
        yield from visitor.back()
        assert visitor.menu.focused.label == "Play"

    visit(scenario, first=campaign_level(10))


def test_a_damaged_save_is_set_aside_with_a_message(home, capfd):
    (home / "house-campaign.save").write_bytes(b"afterimage save\nhalf of a")

    def scenario(visitor):
        yield []
        assert visitor.title == "A file was damaged"
        yield from visitor.choose("OK", "Play")
        yield from visitor.until(lambda: visitor.simulation.life_ticks > 3)

    visit(scenario)
    assert (home / "house-campaign.save.damaged-1").read_bytes() == b"afterimage save\nhalf of a"
    assert "house-campaign.save.damaged-1" in capfd.readouterr().err
    assert Saves().resumed(Slot.CAMPAIGN).start().life_ticks > 3


def test_a_sound_file_with_an_unusable_game_in_it_is_set_aside_too(home):
    saves, simulation = Saves(), HouseSimulation(1)
    simulation.snapshot = lambda: {"state": b"nonsense"}
    saves.keep(Slot.ENDLESS, HouseSetup(1), simulation)
    assert Saves().resumed(Slot.ENDLESS) is None
    assert [path.name for path in home.glob("*damaged*")] == ["house-endless.save.damaged-1"]


def test_a_worse_win_takes_nothing_from_the_best(home):
    quick = Result(2, "hard", 4, 600, 100, False, True, 0, 2, 60.0)
    saves = Saves()
    saves.note(quick)
    saves.note(replace(quick, lives=2, ticks=6000, relic=True))
    assert msgspec.structs.astuple(Saves().progress.bests["hard"][2]) == (2, 10.0, True, True, True)


@pytest.mark.parametrize("words", ["house --ticks 3 --headless --seed 1", "house --plans 1"])
def test_a_run_of_set_length_reads_and_writes_nothing(game, home, words):
    (home / "settings.json").write_text("{ damaged")
    assert game(words)[0] == 0
    assert [path.name for path in home.iterdir()] == ["settings.json"]


def test_the_files_of_version_1_open_whole(home):
    shutil.copytree(RELEASED, home, dirs_exist_ok=True)

    def scenario(visitor):
        settings = visitor.session.settings
        assert (settings.text_scale, settings.feel.invert_y) == (1.25, True)
        assert visitor.session.entries["house"].saves.furthest_open == 2
        yield from visitor.choose("Continue")
        assert (visitor.simulation.level, visitor.simulation.life) == (2, 3)
        assert visitor.simulation.past_selves.falls_at.tolist() == [90, 60]
        assert audience.prompt("give_up") == "K"

    visit(scenario)
    assert not list(home.glob("*damaged*"))


def test_of_two_copies_that_run_at_once_neither_loses_the_others_wins(home):
    one, other = Saves(), Saves()
    one.note(Result(4, "normal", 2, 600, 100, False, True, 0, 2, 60.0))
    other.choose("easy")
    assert (Saves().furthest_open, Saves().progress.difficulty) == (5, "easy")


def test_only_nights_in_a_row_make_a_run(home):
    saves = Saves()
    for level in (11, 12, 50):
        saves.note(Result(level, "normal", 2, 600, 100, False, True, 0, 2, 60.0))
    assert saves.nights_survived() == 2


def test_a_slip_in_the_settings_is_named_on_the_screen(home):
    (home / "settings.json").write_text('{"music_volume": 80}')

    def scenario(visitor):
        yield []
        assert "<= 1" in visitor.seen("music_volume").label

    visit(scenario)


def test_the_results_lead_to_the_options_and_outlast_a_change_of_quality(home):
    def scenario(visitor):
        yield from win(visitor)
        yield from visitor.choose("Options", "Picture", "Quality", "Medium")
        yield []
        assert visitor.attendant.showing.renderer.quality.name == "medium"
        assert not visitor.attendant.viewport(Viewport(320, 180)).hud
        yield from visitor.back()
        assert visitor.attendant.viewport(Viewport(320, 180)).hud
        yield from visitor.choose("Next level")
        yield []
        assert (visitor.title, visitor.simulation.level) == (None, 2)

    visit(scenario, first=campaign_level(1), quality="low")


def test_a_life_is_on_the_disk_as_soon_as_it_has_ended(home):
    def scenario(visitor):
        yield from visitor.until(lambda: visitor.simulation.life_ticks > 9)
        yield from visitor.hold("r", until=lambda: visitor.simulation.ending)
        assert visitor.simulation.life == 1
        assert Saves().resumed(Slot.CAMPAIGN).start().level_ticks == visitor.simulation.level_ticks

    visit(scenario, first=campaign_level(1))


def test_a_pause_in_the_first_frame_of_the_next_level_holds(home):
    def scenario(visitor):
        yield from win(visitor)
        yield from visitor.choose("Next level")
        yield from visitor.tap("escape")
        yield []
        assert (visitor.title, visitor.simulation.level) == ("Paused", 2)

    visit(scenario, first=campaign_level(1), quality="low")
