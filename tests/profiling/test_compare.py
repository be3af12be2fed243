"""`python profiling compare`."""

import msgspec
import pytest

from harness.cli import main
from harness.results import SceneResult
from tests.profiling.samples import MACHINE, report_of, scene_of

STEADY = report_of(level=scene_of(time=[9.9, 10, 10.1]))


@pytest.fixture
def compare(tmp_path, capsys):
    """Takes reports or files' contents, and gives the status, output and errors."""

    def run(before, after, *options):
        (tmp_path / "a").mkdir(exist_ok=True)
        for name, report in (("a/report.json", before), ("b.json", after)):
            (tmp_path / name).write_bytes(
                report if isinstance(report, bytes) else msgspec.json.encode(report)
            )
        return main(
            ["compare", str(tmp_path / "a"), str(tmp_path / "b.json"), *options]
        ), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("after", "status", "summary"),
    [
        ([11.9, 12, 12.1], 1, "1 worse, 0 better, 0 within"),
        ([7.9, 8, 8.1], 0, "0 worse, 1 better, 0 within"),
        ([9, 12, 15], 0, "0 worse, 0 better, 1 within"),  # the same rise, in repeats that disagree
        ([10.4, 10.5, 10.6], 0, "0 worse, 0 better, 1 within"),  # beyond the noise, by under the threshold
        ([12], 0, "0 worse, 0 better, 1 within"),  # one repeat says little
        ([20], 1, "1 worse, 0 better, 0 within"),
    ],
)
def test_only_a_change_beyond_the_noise_counts(compare, after, status, summary):
    found, output, _ = compare(STEADY, report_of(level=scene_of(time=after)))
    assert found == status
    assert summary in output
    assert "differ" not in output


def test_the_threshold_can_be_lowered(compare):
    status, output, _ = compare(
        STEADY, report_of(level=scene_of(time=[10.4, 10.5, 10.6])), "--threshold", "0"
    )
    assert status == 1
    assert "+5.0%" in output


def test_a_falling_ratio_is_a_regression(compare):
    fast, slow = (report_of(paths=scene_of("higher", ratio=[ratio] * 3)) for ratio in (20, 10))
    assert (compare(fast, slow)[0], compare(slow, fast)[0]) == (1, 0)


def test_a_count_that_leaves_zero_is_a_regression(compare):
    assert compare(*(report_of(level=scene_of(hitches=[count])) for count in (0, 3)))[0] == 1


def test_it_names_the_system_that_moved_but_does_not_judge_it(compare):
    reports = []
    for time, rules in ((10, 1), (14, 5)):
        scene = scene_of(time=[time] * 3)
        scene.figures |= scene_of(None, **{"system: rules": [rules], "system: drawing": [9]}).figures
        reports.append(report_of(level=scene))
    _, output, _ = compare(*reports)
    assert "level moved most in system rules: +4 ms" in output
    assert "1 worse" in output


def test_a_scene_that_now_fails_is_a_regression(compare):
    status, output, _ = compare(STEADY, report_of(level=SceneResult(about="", failed="Crashed")))
    assert status == 1
    assert "level ran in A, and fails in B" in output


def test_it_says_when_machines_or_scenes_differ(compare):
    other = report_of(MACHINE | {"processor": "[bold]6502"}, **STEADY.scenes, crowd=scene_of(time=[1]))
    status, output, _ = compare(STEADY, other)
    assert status == 0
    assert "The machines differ in processor: Z80 in A, and [bold]6502 in B" in output
    assert "Only B measured crowd" in output


def test_a_report_that_an_editor_has_saved_again_is_read(compare):
    resaved = b"\xef\xbb\xbf" + msgspec.json.format(msgspec.json.encode(STEADY)).replace(b"\n", b"\r\n")
    assert compare(STEADY, resaved)[0] == 0


@pytest.mark.parametrize(
    ("after", "cause"),
    [
        (b"", "not a profiling report"),
        (b"\xff\xfe", "not a profiling report"),
        (b'{"format": "other", "version": 1}', "not a profiling report"),
        (b'{"format": "afterimage profile", "version": 2}', "version 2"),
        (msgspec.json.encode(STEADY).replace(b"[9.9,10,10.1]", b"[]"), "damaged"),
        (report_of(crowd=scene_of(time=[1])), "no figure in common"),
    ],
)
def test_what_cannot_be_compared_gets_one_message(compare, after, cause):
    status, output, errors = compare(STEADY, after)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
