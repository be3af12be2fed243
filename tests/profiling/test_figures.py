"""The statistics and the budgets, against answers worked by hand."""

import pytest

from engine.core.timing import stopwatch
from harness.budgets import add_growth_exponents, judge, linear_budget
from harness.formulas import growth_exponent, low, noise, percentile, spread, student_limit
from harness.frames import GPU_LAG, SpillingMeter, read_frames, record_frame_figures
from harness.results import Figure, Findings, Point, SceneResult
from harness.scene import Bench, Budget, Scene
from tests.profiling.samples import frames_of, report_of, scene_of


@pytest.mark.parametrize(
    ("percent", "expected"), [(0, 15), (30, 20), (40, 20), (50, 35), (95, 50), (100, 50)]
)
def test_a_percentile_is_by_nearest_rank(percent, expected):
    assert percentile([40, 15, 50, 20, 35], percent) == expected


def test_lows_are_the_rate_of_the_slowest_frames():
    seconds = [0.01] * 198 + [0.1, 0.02, 0.03]  # a hundredth of 201 frames rounds up to 3
    assert low(seconds, 100) == pytest.approx(3 / 0.15)
    assert low(seconds, 1000) == pytest.approx(10)


def test_spread_is_the_deviation_over_the_median():
    assert spread([9, 10, 14]) == pytest.approx(7**0.5 / 10)
    assert spread([5]) is None
    assert spread([0, 0, 1]) is None


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 63.657), (2, 9.925), (4, 4.604), (10, 3.169), (120, 2.617)]
)
def test_students_limit_is_as_tabled(freedom, tabled):
    assert student_limit(freedom) == pytest.approx(tabled, abs=1e-3)


def test_noise_pools_both_sides():
    assert noise([9, 10, 11], [17, 20, 23]) == pytest.approx(4.604 * (5 * 2 / 3) ** 0.5, rel=1e-3)


def test_growth_exponents():
    assert growth_exponent((10, 100), (3, 30)) == pytest.approx(1)
    assert growth_exponent((10, 100), (3, 300)) == pytest.approx(2)


def test_the_figures_of_frames(tmp_path):
    bench, frames = Bench(1, False, tmp_path), frames_of(*[10] * 94, *[20] * 5, 160)
    frames[-1].gpu.clear()  # not yet answered
    record_frame_figures(bench, frames, None)
    expected = {
        "frame time, median": 10,
        "frame time, 95th percentile": 20,
        "frame time, 99th percentile": 20,
        "frame time, worst": 160,
        "frame rate": 100 / 1.2,
        "1% low": 6.25,
        "CPU time": 24,
        "draw calls": 59.5,
        "system: rules": 3,
        "system: drawing": 9,
        "pass: surfaces": 520 / 99,
    }
    assert {name: bench.findings.figures[name].median for name in expected} == pytest.approx(expected)


def test_the_meter_drops_the_warm_up_holds_few_frames_and_keeps_late_gpu_times(tmp_path):
    begun = []
    with (tmp_path / "frames").open("wb") as file:
        meter = SpillingMeter(file, lambda: len(begun) > 10)
        for number in range(100):
            begun.append(meter.begin_frame(0))
            stopwatch.lap(f"frame {number}")
            begun[max(number - 3, 0)].gpu["surfaces"] = 1.0
            meter.end_frame(0, 1.0)
            assert len(meter.frames) <= GPU_LAG
        meter.spill_all()
    frames = read_frames(tmp_path / "frames")
    assert [frame.laps[0][0] for frame in frames] == [f"frame {number}" for number in range(10, 100)]
    assert [bool(frame.gpu) for frame in frames] == [True] * 87 + [False] * 3


def test_repeats_merge_into_their_median():
    merged = Findings()
    for value in (30.0, 10.0, 11.0):
        merged.add(Findings({"time": Figure([value], "ms")}))
    assert (merged.figures["time"].values, merged.figures["time"].median) == ([30, 10, 11], 11)


@pytest.mark.parametrize(
    ("result", "at_least", "outcome", "reason"),
    [
        (scene_of(time=[3, 4, 4]), False, "met", ""),
        (scene_of(time=[5, 6, 7]), False, "missed", ""),
        (scene_of(time=[5, 6, 7]), True, "met", ""),
        (scene_of(time=[3, 5, 6]), False, "missed", "both sides"),
        (scene_of(other=[1]), False, "not measurable here", "No clock"),
        (SceneResult(about="", skipped="No GPU"), False, "not measurable here", "No GPU"),
        (SceneResult(about="", failed="Crashed"), False, "not run", "failed"),
        (None, False, "not run", "python profiling level"),
    ],
)
def test_budgets(result, at_least, outcome, reason):
    scene = Scene("level", "", print, (Budget("Speed", "time", 4, "ms", at_least, "No clock"),))
    (verdict,) = judge([scene], report_of(level=result) if result else report_of())
    assert verdict.outcome == outcome
    assert reason in verdict.reason if reason else not verdict.reason


@pytest.mark.parametrize(("dearest", "outcome"), [(20.0, "met"), (40.0, "missed")])
def test_linear_growth_is_judged_between_the_two_largest_sizes(dearest, outcome):
    costs = {1000: dearest, 10: 1.9, 100: 2.0}
    figures = {
        size: Figure([cost], "ms", point=Point("Cost", size, "zombies")) for size, cost in costs.items()
    }
    report = report_of(**{f"n{size}": SceneResult({"time": figures[size]}, about="") for size in costs})
    add_growth_exponents(report)
    (verdict,) = judge([Scene("n1000", "", print, (linear_budget("Linear", "Cost"),))], report)
    assert verdict.outcome == outcome
