"""The passes that only tools need, one file for each kind of `engine.scene.study`. A game never imports them."""

from engine.render.device import Owner
from engine.render.passes.order import Frame, Passes, Steps
from engine.render.studies.anatomy import AnatomyPass
from engine.render.studies.comparison import ComparisonPass
from engine.render.studies.probe import ProbePass
from engine.scene.study import Anatomy, Comparison, Probe, Study


class Studies:
    """All of their shaders are built at once, so that each has a last good version before a student edits it."""

    def __init__(self, owner: Owner, passes: Passes) -> None:
        self._passes = passes
        self._anatomy = AnatomyPass(owner, passes.constants)
        self._comparison = ComparisonPass(owner, passes.constants)
        self._probe = ProbePass(owner, passes)

    def steps(self, frame: Frame, study: Study) -> Steps:
        """In place of `Passes.whole`."""
        match study:
            case Anatomy():
                yield from self._passes.solids(frame)
                yield "anatomy"
                self._anatomy.draw(frame.draw_list.solids, study)
                yield from self._passes.effects(frame)
                yield from self._passes.developing(frame)
            case Comparison():
                yield "comparison"
                self._comparison.draw(frame, study)
            case Probe():
                yield from self._probe.steps(frame, study)
