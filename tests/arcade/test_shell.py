"""The Well in the launcher, and its host."""

import pytest

from engine.input.events import Drop
from engine.ui.direction import plain
from game.arcade import reloading
from game.arcade.scores import Score, ScoreBook
from game.arcade.shelf import games_folder
from game.shell.entries.well import host
from game.shell.opening import programme_for
from tests.arcade.conftest import TINY
from tests.shell.visiting import visit


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(host, "RESULT_DELAY", 1e-9)
    monkeypatch.setattr(reloading, "LOOKS_EVERY", 0)


def playing(path):
    return lambda session: programme_for(path, session)


def press(visitor, *keys):
    for key in keys:
        yield from visitor.tap(key)
        yield from [[]] * 3


def test_the_launcher_lists_a_broken_game_with_its_fault_and_plays_the_others():
    games_folder().mkdir()
    (games_folder() / "good.xml").write_text(TINY)
    (broken := games_folder() / "bad.xml").write_text(TINY.replace("<shape/>", "<shap/>"))

    def scenario(visitor):
        launcher = visitor.session.launcher

        def titles():
            return [plain(title) for title in visitor.menu.page.widgets[0].options.values()]

        yield from visitor.until(lambda: "bad (faulty)" in titles())
        assert {"The Well", "Pearl Diver", "Cold Harbour", "Tiny (good)"} < set(titles())
        yield from visitor.choose("Make your own", "Copy Hedgerow")
        yield from visitor.back()
        yield from visitor.until(lambda: "Hedgerow (my-chomp)" in titles())
        yield from visitor.choose("Games", "bad (faulty)")
        yield from visitor.until(lambda: visitor.title == "bad (faulty)")
        assert "line 6" in visitor.menu.page.widgets[1].label
        broken.write_text(TINY.replace("Tiny", "Mended"))
        yield from visitor.choose("Read it again")
        yield from visitor.until(lambda: visitor.title == "Mended (bad)")
        yield from visitor.choose("High scores")
        assert visitor.seen("No game has been finished")
        yield from visitor.back()
        yield from visitor.choose("Choose a level", "Level 2")
        yield from visitor.until(lambda: visitor.attendant is not launcher)
        yield from press(visitor, "pad_a")
        assert (visitor.simulation.level, visitor.simulation.get("game.score")) == (2, 7)

    def start_at_the_well(session):
        session.launcher.entry = session.entries["play"]

    visit(scenario, "gamepad", start_at_the_well)


def test_scores_and_levels_are_kept_for_the_next_visit(tiny):
    def scenario(visitor):
        yield from press(visitor, "space", "space", "up", "down")
        yield from visitor.until(lambda: visitor.title == "Game over")
        assert visitor.menu.page.widgets[0].figures[0].met
        yield from visitor.choose("Play again")
        yield from visitor.until(lambda: visitor.title is None)
        assert (visitor.simulation.level, visitor.attendant.showing.view.hud.best) == (1, 14)
        yield from press(visitor, "space", "escape")
        assert visitor.title == "Paused"

    visit(scenario, first=playing(tiny)).entries["play"].scores.store.flush()
    standing = ScoreBook().standing(str(tiny))
    assert [(score.points, score.level) for score in standing.scores] == [(14, 2), (7, 1)]
    assert standing.reached == 2


def test_two_windows_keep_each_others_scores_and_only_the_best_five():
    first, second = ScoreBook(), ScoreBook()
    for points in range(1, 8):
        (first if points % 2 else second).enter("game", Score(points, 1, "2027-01-01"))
    assert [score.points for score in ScoreBook().standing("game").scores] == [7, 6, 5, 4, 3]


def test_a_save_from_another_window_reloads_under_a_pause_and_the_way_out_leads_to_the_well(tiny):
    def scenario(visitor):
        yield []
        visitor.session.theatre.screen.focused = False
        tiny.write_text(TINY.replace("Tiny", "Edited"))
        yield from visitor.until(lambda: visitor.attendant.showing.game.title == "Edited")
        yield from visitor.until(lambda: visitor.title == "Paused")
        yield from visitor.choose("Main menu")
        yield from visitor.until(lambda: visitor.title == "The Well")

    visit(scenario, first=playing(tiny))


def test_saving_reloads_at_the_same_level_and_a_broken_save_leaves_the_game_running(tiny, capfd):
    def scenario(visitor):
        yield from press(visitor, "up")
        old = visitor.simulation
        tiny.write_text(TINY.replace("<lose/>", "<loose/>"))
        yield from visitor.until(lambda: visitor.attendant._watch.fault)
        yield from press(visitor, "space")
        assert (visitor.simulation, old.get("game.score")) == (old, 7)
        assert "line 4" in capfd.readouterr().err

        tiny.write_text(TINY.replace("<add", '<spawn type="dot" count="1e6"/><add'))
        yield from visitor.until(lambda: visitor.simulation is not old)
        assert (visitor.simulation.level, visitor.attendant._watch.fault) == (2, None)
        yield from press(visitor, "space")
        assert "line 3" in str(visitor.simulation.fault)

        tiny.write_text(TINY.replace('"7"', '"100"'))
        yield from visitor.until(lambda: not visitor.simulation.fault)
        yield from press(visitor, "space")
        assert visitor.simulation.get("game.score") == 100

        (other := tiny.with_name("other.XML")).write_text(TINY.replace("Tiny", "Dropped"))
        yield [Drop((other,))]
        yield from visitor.until(lambda: visitor.attendant.showing.game.title == "Dropped")

    visit(scenario, first=playing(tiny))
