"""The pages that tell how a level went, and how the story ends."""

from collections.abc import Callable, Sequence

from engine.ui.menus import Button, Figure, Figures, Layout, Page, Paragraph, Widget
from game.common.clock import clock
from game.house.rules.result import Result
from game.shell.entries.house.wording import level_title, say

_ENDING_PARAGRAPHS = ("door", "others", "morning")


def results_page(result: Result, ways_on: Sequence[Widget]) -> Page:
    """Lives and time against par, and the relic, over the buttons that lead on."""
    figures = [
        Figure(
            say("results.lives"),
            str(result.lives),
            say("results.par", par=result.par_lives),
            result.within_par_lives,
        ),
        Figure(
            say("results.time"),
            clock(result.seconds),
            say("results.par", par=clock(result.par_time)),
            result.within_par_time,
        ),
    ]
    if result.has_relic:
        figures.append(Figure(say("results.relic"), f"{int(result.relic)}/1", met=result.relic))
    return Page(
        say("results.title"),
        [Figures(figures), Paragraph(say("results.felled", count=result.felled), quiet=True), *ways_on],
        subtitle=level_title(result.level),
        can_go_back=False,
    )


def ending_page(conclude: Callable[[], None]) -> Page:
    """What lies beyond the last door."""
    story = [Paragraph(say(f"ending.{part}")) for part in _ENDING_PARAGRAPHS]
    return Page(say("ending.title"), [*story, Button(say("ending.end"), conclude)], Layout.PROSE)
