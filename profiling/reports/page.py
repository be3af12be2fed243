"""The web page: one file, with no script and nothing to fetch. It is built as a tree, so users' text stays text."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

from lxml import html
from lxml.html.builder import CLASS, E

from engine.app.meter import WAITING, Frame
from harness.formulas import STATED
from harness.results import PASS, SYSTEM, Figure, Outcome, Report, SceneResult
from harness.session import Frames
from reports import charts
from reports.plot import Element
from reports.wording import (
    ABSENT,
    FRAME_COLUMNS,
    amount,
    frame_scenes,
    number,
    other_scenes,
    own_figures,
    plus_minus,
    race_rows,
    typical_repeat,
)

TITLE = "Afterimage performance"


def page_of(report: Report, frames: Frames) -> bytes:
    """The whole page, in UTF-8. A section with nothing to show is left out."""
    contents = {
        "Budgets": _budgets(report),
        "Peers": _races(report),
        "Frames": _overview(report),
        "Scaling": _curves(report),
        "Scenes": [_frame_card(name, scene, frames[name]) for name, scene in frame_scenes(report).items()],
        "Other figures": _others(report),
        "Not measured": _absences(report),
        "Formulas": [_definitions(STATED, "formulas")],
    }
    sections = {title: parts for title, parts in contents.items() if parts}
    head = E.head(
        E.meta(charset="utf-8"),
        E.meta(name="viewport", content="width=device-width, initial-scale=1"),
        E.title(f"{TITLE}, {report.started}"),
        E.style(Path(__file__).with_name("page.css").read_text("utf-8")),
    )
    body = E.body(
        _header(report),
        E.nav(*(E.a(title, href=f"#{_anchor(title)}") for title in sections)),
        *(E.section(E.h2(title), *parts, id=_anchor(title)) for title, parts in sections.items()),
    )
    return html.tostring(E.html(head, body, lang="en"), doctype="<!DOCTYPE html>", encoding="utf-8")


def _header(report: Report) -> Element:
    counts = Counter(row.outcome for row in race_rows(report))
    counts.update(verdict.outcome for verdict in report.budgets)
    tally = [_badge(kind, f"{counts[kind]} {kind}") for kind in get_args(Outcome) if counts[kind]]
    minutes, seconds = divmod(round(report.seconds), 60)
    run = {"command": E.code(report.command), "started": report.started.replace("T", " ")}
    run |= {"took": f"{minutes} min {seconds} s", "revision": report.revision, **report.settings}
    return E.header(
        E.h1(TITLE),
        E.p(CLASS("tally"), *tally),
        *(E.p(CLASS("caution"), caution) for caution in report.cautions),
        E.div(CLASS("columns"), _definitions(run), _definitions(report.machine)),
    )


def _budgets(report: Report) -> list[Element]:
    rows = [
        (
            E.span(verdict.budget, E.small(verdict.reason)),
            _link(verdict.scene) if verdict.scene in report.scenes else verdict.scene,
            _measured(verdict.figure),
            verdict.limit,
            _badge(verdict.outcome),
        )
        for verdict in report.budgets
    ]
    return [_table(["budget", "scene", ">measured", "limit", ""], rows)] if rows else []


def _races(report: Report) -> list[Element]:
    races = list(race_rows(report))
    rows = [
        (
            row.name,
            _measured(row.ours),
            row.race.peer,
            _measured(row.theirs),
            E.b(_measured(row.ratio)),
            row.target,
            _badge(row.outcome),
        )
        for row in races
    ]
    notes = dict.fromkeys(row.race.note.removesuffix(".") for row in races if row.race.note)
    table = _table(["work", ">ours", "fastest peer", ">theirs", ">ratio", "target", ""], rows)
    return [table, E.ul(CLASS("note"), *(E.li(f"{note}.") for note in notes))] if rows else []


def _overview(report: Report) -> list[Element]:
    headings = ["scene", *(f">{heading}, {unit}" for heading, unit in FRAME_COLUMNS.values())]
    rows = [
        (_link(name), *(_measured(scene.figures.get(column), with_unit=False) for column in FRAME_COLUMNS))
        for name, scene in frame_scenes(report).items()
    ]
    note = "Each figure is the median of its repeats, with their spread. Point at one to see them all."
    return [E.p(CLASS("note"), note), _table(headings, rows)] if rows else []


def _curves(report: Report) -> list[Element]:
    cards = []
    for (title, things), points in report.curves().items():
        (small, _, cheap), (large, scene, dear) = points[-2:]
        each = (dear.median - cheap.median) / max(large - small, 1) * 1e3
        caption = f"From {small:,} to {large:,} {things}, each adds {number(each)}\N{NO-BREAK SPACE}µs."
        if exponent := scene.figures.get(f"{title}: growth exponent"):
            caption += f" The growth exponent is {exponent.median:.2f}."
        chart = charts.scaling(title, things, [(size, figure) for size, _, figure in points])
        cards.append(E.figure(E.h3(title), chart, E.figcaption(caption)))
    note = "Both axes are logarithmic. A curve no steeper than the dashed line grows linearly or better."
    return [E.p(CLASS("note"), note), E.div(CLASS("cards"), *cards)] if cards else []


def _frame_card(name: str, scene: SceneResult, repeats: list[list[Frame]]) -> Element:
    typical, up = typical_repeat(scene), charts.time_axis(repeats)
    figures = own_figures(scene)
    times = {name: figure for name, figure in figures.items() if figure.unit in ("ms", "fps")}
    counters = {name: figure for name, figure in figures.items() if name not in times}
    by_pass = [E.h4("GPU, by pass"), _bars(passes)] if (passes := scene.under(PASS)) else []
    caption = f"Repeat {typical + 1} of {len(repeats)}, by system."
    if len(repeats[typical]) > charts.MOST_COLUMNS:
        caption += " Where frames share a column, it shows the slowest."
    return E.article(
        *_introduction(name, scene),
        E.div(
            CLASS("plots"),
            E.figure(charts.timeline(repeats[typical], up), E.figcaption(caption)),
            E.figure(charts.percentiles(repeats, typical, up), E.figcaption("Every repeat, by percentile.")),
        ),
        E.div(
            CLASS("cards"),
            E.div(E.h4("Main thread, by system"), _bars(scene.under(SYSTEM), coloured=True)),
            E.div(E.h4("Times"), _figure_table(times), *by_pass),
            E.div(E.h4("Counters"), _figure_table(counters)),
        ),
    )


def _others(report: Report) -> list[Element]:
    scenes = other_scenes(report).items()
    cards = [E.article(*_introduction(name, scene), _figure_table(scene.figures)) for name, scene in scenes]
    return [E.div(CLASS("masonry"), *cards)] if cards else []


def _absences(report: Report) -> list[Element]:
    return [
        E.article(
            *_introduction(name, scene), E.pre(scene.failed) if scene.failed else E.p(f"{scene.skipped}.")
        )
        for name, scene in report.scenes.items()
        if scene.skipped or scene.failed
    ]


def _introduction(name: str, scene: SceneResult) -> list[Element]:
    conditions = (E.span(E.i(f"{kind} "), value) for kind, value in scene.conditions.items())
    return [
        E.h3(name, id=_anchor(f"scene {name}")),
        E.p(f"{scene.about}."),
        E.p(CLASS("conditions"), *conditions),
    ]


def _bars(parts: Mapping[str, Figure], coloured: bool = False) -> Element:
    longest = max(figure.median for name, figure in parts.items() if name != WAITING) or 1
    rows = []
    for name, figure in sorted(parts.items(), key=lambda part: (part[0] == WAITING, -part[1].median)):
        colour = charts.colour_of(name) if coloured else "var(--accent)"
        style = f"width: {min(figure.median / longest, 1):.1%}; background: {colour}"
        rows.append((name, E.div(CLASS("bar"), style=style), _measured(figure)))
    return _table(["", "", ">"], rows, "bars")


def _figure_table(figures: Mapping[str, Figure]) -> Element:
    return _table(["", ">"], [(name, _measured(figure)) for name, figure in figures.items()], "plain")


def _table(headings: list[str], rows: Iterable[Iterable[Any]], kind: str = "ruled") -> Element:
    """A heading that begins with > is of a column of numbers."""
    kinds: list[dict[str, str]] = [CLASS("number") if heading.startswith(">") else {} for heading in headings]
    titles = [heading.removeprefix(">") for heading in headings]
    head = [E.thead(E.tr(*map(E.th, kinds, titles)))] if any(titles) else []
    body = E.tbody(*(E.tr(*map(E.td, kinds, row)) for row in rows))
    return E.div(CLASS("scrolls"), E.table(CLASS(kind), *head, body))


def _measured(figure: Figure | None, with_unit: bool = True) -> Element:
    if figure is None:
        return E.span(ABSENT, E.small())
    text = amount(figure) if with_unit else number(figure.median)
    return E.span(
        text, E.small(plus_minus(figure)), title=f"Repeats: {'; '.join(map(number, figure.values))}"
    )


def _definitions(terms: Mapping[str, Any], kind: str = "facts") -> Element:
    return E.dl(
        CLASS(kind), *(part for term, meaning in terms.items() for part in (E.dt(term), E.dd(meaning)))
    )


def _badge(outcome: str, text: str | None = None) -> Element:
    return E.span(CLASS(f"badge {_anchor(outcome)}"), text or outcome) if outcome else ""


def _link(scene: str) -> Element:
    return E.a(scene, href=f"#{_anchor(f'scene {scene}')}")


def _anchor(title: str) -> str:
    return "".join(letter if letter.isascii() and letter.isalnum() else "-" for letter in title.lower())
