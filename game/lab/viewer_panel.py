"""The viewer's controls: what the model is made of, its overlays, its clips and a scrubber."""

from functools import partial
from pathlib import Path

import numpy as np

from engine.anim.inspection import model_info
from engine.app.attendant import Showing
from engine.scene.overlay import Shape
from engine.ui.canvas import RIGHT, Box, Canvas
from engine.ui.keycaps import Hints
from engine.ui.menus import Badge, Button, DropDown, Heading, Layout, Page, Paragraph, Slider, Toggle, Widget
from engine.ui.phrasebook import number
from engine.ui.theme import AMBER, ASH, FLAME, HINT
from game.lab.choices import LAYERS
from game.lab.joints import rigged_joints
from game.lab.panel import Panel
from game.lab.viewer import ALL_JOINTS, FASTEST, SLOWEST, Viewer
from game.lab.wording import say

_LONGEST_TITLE, _MOST_WARNINGS, _MOST_KEYS_SHOWN = 60, 40, 150
_CLOCK, _CLOCK_ROOM = HINT._replace(tabular=True), 130
_UNITS = (("km", 1e3), ("m", 1.0), ("cm", 1e-2), ("mm", 1e-3))


class ViewerPanel(Panel):
    """A model with no clips has no scrubber."""

    tool: Viewer

    def begin(self, showing: Showing) -> None:
        """Measure the model."""
        viewer = showing.run.simulation
        assert isinstance(viewer, Viewer)
        self._info, self.has_track = model_info(viewer.model), bool(viewer.model.clips)
        self.hidden = viewer.setup.count > 1  # a crowd is for measuring, and needs the room
        super().begin(showing)

    def page(self) -> Page:
        """Overlays, clips and warnings."""
        widgets = [*self._overlays(), *self._clips(), *self._warnings()]
        title = Path(self.tool.setup.path).name[:_LONGEST_TITLE]
        return Page(title, widgets, Layout.DOCK, self._summary(), can_go_back=False)

    def hints(self) -> Hints:
        """For the clip, if there is one."""
        return [self.play_hint()] * self.has_track

    def draw_track(self, canvas: Canvas, box: Box) -> None:
        """The clip's length, with a notch at each key."""
        x, y, width, height = _rail(box)
        time, clip, middle = self.state.time, self.tool.model.clips[self.state.clip], y + height / 2

        def draw_rail() -> None:
            canvas.box((x, middle - 2, width, 4), ASH, 0.25, rounding=2)
            if clip.duration and len(clip.times) <= _MOST_KEYS_SHOWN:
                along = np.outer(np.maximum(clip.times, 0) / clip.duration, (width - 1, 0, 0, 0))
                canvas.boxes(np.add(along, (x, middle + 8, 1, 5)), ASH, 0.5)

        canvas.remember((clip, box), draw_rail)
        played = width * min(time / (clip.duration or 1), 1)
        canvas.box((x, middle - 2, played, 4), AMBER, rounding=2)
        canvas.mark(Shape.DISC, x + played, middle, 8, FLAME)
        clock = say("viewer.clock", times=f"{number(time, '.2f')} / {number(clip.duration, '.2f')}")
        canvas.text(clock, box[0] + box[2], _CLOCK.baseline(middle), _CLOCK, RIGHT, width=_CLOCK_ROOM - 16)

    def scrub(self, x: float, box: Box) -> None:
        """Hold the clip at the pointer."""
        left, _, width, _ = _rail(box)
        self.tool.seek((x - left) / width * self.tool.duration)
        self.change(playing=False)

    def _summary(self) -> str:
        info, model = self._info, self.tool.model
        counts = [say("viewer.triangles", count=info["triangles"])]
        counts += [say("viewer.joints", count=info["joints"])] * bool(info["joints"])
        counts += [say("viewer.materials", count=len({part.material for part in model.parts}))] * bool(
            model.parts
        )
        counts += [say("viewer.warning_count", count=len(model.warnings))] * bool(model.warnings)
        lines = [" · ".join(counts)]
        if longest := max(info["size"]):
            unit, metres = next((each for each in _UNITS if longest >= each[1]), _UNITS[-1])
            sides = (number(round(float(f"{side / metres:.3g}"), 6), "g") for side in info["size"])
            lines.append(say(f"viewer.size.{unit}", sides=" \N{MULTIPLICATION SIGN} ".join(sides)))
        return "\n".join(lines)

    def _overlays(self) -> list[Widget]:
        model, state = self.tool.model, self.state
        possible = {"skeleton": bool(model.skeleton), "weights": bool(model.skeleton and model.parts)}
        widgets: list[Widget] = [Heading(say("viewer.overlays"))]
        for layer in LAYERS:
            enabled = possible.get(layer, bool(model.parts))
            label, value = say(f"action.{layer}"), enabled and getattr(state, layer)
            widgets.append(Toggle(label, value, partial(self.assign, layer), enabled=enabled))
        if model.skeleton:
            rigged = np.flatnonzero(rigged_joints(model.skeleton)).tolist()
            joints = {ALL_JOINTS: say("viewer.all_joints")} | {
                each: model.skeleton.names[each] for each in rigged
            }
            widgets.append(DropDown(say("viewer.joint"), joints, state.joint, self._choose_joint))
        return widgets

    def _choose_joint(self, joint: int) -> None:
        """Choosing one that could not be seen would seem to do nothing."""
        self.change(joint=joint, weights=self.state.weights or not self.state.skeleton)

    def _clips(self) -> list[Widget]:
        if not (clips := self.tool.model.clips):
            return []
        speed = self.state.speed
        return [
            Heading(say("viewer.clips")),
            Slider(
                say("viewer.speed"),
                speed,
                SLOWEST,
                FASTEST,
                0.1,
                partial(self.assign, "speed"),
                say("times", value=speed),
            ),
            *(
                Button(
                    clip.name,
                    partial(self.change, clip=index, time=0.0, playing=True),
                    note=say("viewer.seconds", seconds=clip.duration),
                    badges=[Badge(Shape.DISC, index == self.state.clip)],
                )
                for index, clip in enumerate(clips)
            ),
        ]

    def _warnings(self) -> list[Widget]:
        """They are the loader's, and in English, as on the command line."""
        if not (warnings := self.tool.model.warnings):
            return []
        notes = (Paragraph(warning, quiet=True) for warning in warnings[:_MOST_WARNINGS])
        return [Heading(say("viewer.warnings")), *notes]


def _rail(track: Box) -> Box:
    x, y, width, height = track
    return x, y, max(width - _CLOCK_ROOM, 1), height
