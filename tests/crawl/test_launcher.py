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
