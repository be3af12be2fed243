"""Judges a report's figures against the budgets that scenes set."""

from harness.formulas import growth_exponent
from harness.results import Figure, Report, SceneResult, Verdict
from harness.scene import Budget, Scene

NEARLY_LINEAR = 1.1


def linear_budget(title: str, curve: str) -> Budget:
    """A budget for the scene at the top of a curve."""
    reason = "It needs a smaller scene of the same curve beside it"
    return Budget(
        f"{title} (growth exponent)", f"{curve}: growth exponent", NEARLY_LINEAR, "", if_absent=reason
    )


def add_growth_exponents(report: Report) -> None:
    """Give one to the scene at the top of each curve."""
    for (curve, _), points in report.curves().items():
        (small, _, cheap), (large, scene, dear) = points[-2:]
        pairs = zip(cheap.values, dear.values, strict=False)
        exponents = [growth_exponent((small, large), costs) for costs in pairs if all(costs)]
        if exponents:
            scene.figures[f"{curve}: growth exponent"] = Figure(exponents, "")


def judge(scenes: list[Scene], report: Report) -> list[Verdict]:
    """A verdict on every budget of the `scenes`, whether they ran or not."""
    return [
        _verdict(budget, scene.name, report.scenes.get(scene.name))
        for scene in scenes
        for budget in scene.budgets
    ]


def _verdict(budget: Budget, scene: str, result: SceneResult | None) -> Verdict:
    limit = f"{'≥' if budget.at_least else '≤'} {budget.limit:g} {budget.unit}".strip()
    if result is None or result.failed:
        reason = "Its scene failed" if result else f"python profiling {scene}"
        return Verdict(budget.title, scene, limit, "not run", reason=reason)
    if (figure := result.figures.get(budget.figure)) is None:
        return Verdict(
            budget.title, scene, limit, "not measurable here", reason=result.skipped or budget.if_absent
        )
    is_divided = len(set(map(budget.allows, figure.values))) > 1
    reason = "Its repeats fall on both sides of the limit" if is_divided else ""
    return Verdict(
        budget.title, scene, limit, "met" if budget.allows(figure.median) else "missed", figure, reason
    )
