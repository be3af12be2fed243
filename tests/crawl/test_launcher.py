from game.crawl.launch import CrawlSetup, crawl_game
from game.shell.programme import Programme
from tests.crawl.walking import drawn
from tests.shell.visiting import visit


def test_a_gamepad_chooses_a_dungeon_steps_and_starts_again_and_q_leaves():
    def scenario(visitor):
        yield []
        yield from visitor.choose("Game", "Hilly Dungeon")
        yield []
        start = visitor.simulation.state.y
        yield from visitor.until(lambda: visitor.simulation.state.y != start)
        yield from visitor.choose("Dungeons", "Movement", "The Terraces")
        yield []
        yield from visitor.tap("pad_dpad_up")
        yield from visitor.until(lambda: visitor.simulation.state.y == 24.5)
        yield from visitor.tap("pad_start")
        yield from visitor.choose("Start again")
        yield from visitor.until(lambda: visitor.simulation.state.y == 25.5)
        yield from visitor.tap("q")
        yield from visitor.until(lambda: visitor.title == "Hilly Dungeon")

    visit(scenario, "gamepad")


def test_the_last_treasure_leads_to_the_next_dungeon():
    def first(session):
        game = crawl_game(CrawlSetup(drawn("$/."), name="courts"))
        return Programme(game, session.entries["crawl"].host(game, by_player=True))

    def scenario(visitor):
        yield []
        yield from visitor.hold("8", until=lambda: visitor.title == "Every treasure found!")
        yield from visitor.choose("Next dungeon")
        yield []
        assert len(visitor.simulation.dungeon.treasures) == 10

    visit(scenario, first=first, size=(160, 90))


def test_a_walk_that_is_left_goes_on_another_day_with_its_map_and_its_time_is_kept():
    def first(session):
        game = crawl_game(CrawlSetup(drawn("$*./.*./$../.*./.*."), name="courts"))
        return Programme(game, session.entries["crawl"].host(game, by_player=True))

    def leave_half_way(visitor):
        yield []
        visitor.attendant.showing.view.chart.seen[1, 1] = True
        visitor.simulation.state.x, visitor.simulation.state.y = 1.5, 3.5
        yield from visitor.until(lambda: visitor.simulation.state.taken)
        visitor.simulation.state.x, visitor.simulation.state.y = 3.5, 5.5
        visitor.simulation.state.quit = True
        yield []

    def finish(visitor):
        yield []
        assert "1 of 2" in visitor.seen("Continue").widget.detail
        yield from visitor.choose("Continue")
        yield []
        assert visitor.attendant.showing.view.chart.seen[1, 1] and len(visitor.simulation.state.taken) == 1
        visitor.simulation.state.x, visitor.simulation.state.y, visitor.simulation.state.ticks = (
            1.5,
            1.5,
            3900,
        )
        yield from visitor.until(lambda: visitor.simulation.state.won_at)
        yield from visitor.tap("q")
        yield from visitor.until(lambda: visitor.title == "Hilly Dungeon")
        assert visitor.seen("Play").widget.detail == "The Terraces"
        yield from visitor.choose("Dungeons")
        assert [visitor.seen(name).widget.note for name in ("Courts", "Terraces")] == ["1:05", ""]

    def reopened(visitor):
        visitor.session.launcher.entry = visitor.session.entries["crawl"]
        return finish(visitor)

    visit(leave_half_way, first=first, size=(160, 90))
    visit(reopened, size=(160, 90))
