"""The files of results, written from made-up frames."""

import csv
import json

import pytest
from lxml import html

from harness.frames import record_frame_figures
from harness.results import Figure, Race, SceneResult, read_report
from harness.scene import Bench
from reports.files import write_files
from reports.wording import number
from tests.profiling.samples import frames_of, report_of

NAME = '=1+1,"<b>é</b>" & co'
REPEATS = [frames_of(*[time] * 999, 400) for time in (16, 4, 8)]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder, scene = tmp_path_factory.mktemp("results"), SceneResult(about=NAME)
    for frames in REPEATS:
        bench = Bench(1, False, folder)
        record_frame_figures(bench, frames, None)
        scene.add(bench.findings)
    times = {
        f"{NAME}: {side}": Figure([value], "ms") for side, value in (("ours", 1), ("peer", 4), ("ratio", 4))
    }
    raced = SceneResult(times, {NAME: Race("Rival", 5, "It does more")}, about="")
    report = report_of(**{NAME: scene}, paths=raced, broken=SceneResult(about="", failed="in <module>"))
    write_files(report, {NAME: REPEATS}, folder)
    return report, folder


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_json_reads_back_as_it_was(written):
    report, folder = written
    assert read_report(folder) == report


def test_csv_has_a_row_for_each_frame_and_no_formula(written):
    rows = rows_of(written[1] / "frames.csv")
    assert len(rows) == 3000
    assert {row["scene"] for row in rows} == {f"'{NAME}"}
    expected = {"repeat": 2, "frame": 3, "start_ms": 8, "frame_ms": 4, "cpu_ms": 8, "draws": 12}
    expected |= {"system_rules_ms": 1, "system_drawing_ms": 3, "pass_surfaces_ms": 2}
    assert {column: float(rows[1002][column]) for column in expected} == expected


def test_csv_has_a_row_for_each_figure(written):
    rows = {row["figure"]: row for row in rows_of(written[1] / "figures.csv")}
    median = rows["frame time, median"]
    assert [float(median[column]) for column in ("median", "least", "most", "repeats")] == pytest.approx(
        [8, 4, 16, 3]
    )
    assert f"'{NAME}: ratio" in rows


def test_the_trace_nests_the_middle_repeats_systems_in_their_frames(written):
    events = json.loads((written[1] / "trace.json").read_bytes())["traceEvents"]
    slices = [(event["name"], event["ts"], event["dur"]) for event in events if event["ph"] == "X"]
    assert slices[5:10] == [
        ("frame", 8000, 8000),
        ("rules", 8000, 1000),
        ("rules", 9000, 1000),
        ("drawing", 10000, 6000),
        ("surfaces", 10000, 4000),
    ]
    assert [event["args"]["name"] for event in events if event["name"] == "process_name"] == [NAME]
    assert [event["args"]["value"] for event in events if event["name"] == "draws"] == list(range(10, 1010))


def test_the_page_stands_alone_and_keeps_names_as_text(written):
    page = html.fromstring((written[1] / "report.html").read_bytes())
    assert not page.xpath("//script | //link | //*[@src] | //b[text() = 'é']")
    assert NAME in page.xpath("//h3/text()")
    assert page.xpath("//pre/text()") == ["in <module>"]
    assert {link.removeprefix("#") for link in page.xpath("//@href")} <= set(page.xpath("//@id"))


def test_the_page_shows_a_lone_hitch_and_a_missed_target(written):
    page = html.fromstring((written[1] / "report.html").read_bytes())
    assert page.xpath("//circle[@class='outlier']//text()") == ["Frame 1000: 400 ms, most of it in drawing"]
    assert page.xpath("//*[@id='peers']//*[contains(@class, 'badge')]/text()") == ["missed"]


@pytest.mark.parametrize(
    ("value", "text"), [(0, "0"), (7, "7"), (0.012345, "0.0123"), (-16.66, "-16.7"), (12345.6, "12,346")]
)
def test_numbers_keep_three_figures(value, text):
    assert number(value) == text
