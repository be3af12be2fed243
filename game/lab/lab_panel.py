"""The lab's controls: the passes along the bottom, and the targets or the sliders at the side."""

from functools import partial

from engine.render.shader_text import shader_folder
from engine.scene.overlay import Shape
from engine.scene.study import PASSES, Reading
from engine.ui.canvas import CENTRE, Box, Canvas
from engine.ui.keycaps import Hints
from engine.ui.menus import Badge, Button, Choice, Heading, Layout, Page, Paragraph, Slider, Widget
from engine.ui.phrasebook import number
from engine.ui.theme import AMBER, ASH, BONE, BRASS, FLAME, HINT
from game.lab.choices import PAGES, SPECIMENS, PageName
from game.lab.panel import Panel
from game.lab.shader_lab import DIALS, ShaderLab, starting_dials
from game.lab.wording import say

_GROUPS = {
    "light": ("light_heading", "light_height", "light_strength"),
    "material": ("hue", "ambient", "diffuse", "specular", "shininess"),
}
_IN_DEGREES = ("light_heading", "light_height", "hue")
_NARROWEST_NAME = 58  # where the stops are closer than this, only the chosen one is named
_STOP = HINT._replace(size=14, shadow=0)


class LabPanel(Panel):
    """Only the frame's page has a track."""

    tool: ShaderLab

    def page(self) -> Page:
        """The choice of page, and then that page's own controls."""
        state = self.state
        self.has_track = state.page == "frame"
        pages = {page: say(f"lab.page.{page}") for page in PAGES}
        widgets = [
            Choice(say("lab.showing"), pages, state.page, self._turn_to),
            *(self._targets() if self.has_track else self._sliders()),
            Heading(say("lab.try")),
            Paragraph(
                f"{say('lab.edit')}\n{shader_folder() / ('' if self.has_track else 'shading')}", quiet=True
            ),
        ]
        return Page(say("lab.title"), widgets, Layout.DOCK, can_go_back=False)

    def hints(self) -> Hints:
        """For the passes, or else for the clock."""
        prompt = self.showing.prompts.prompt
        if self.has_track:
            return [(f"{prompt('earlier_pass')}  {prompt('later_pass')}", say("hint.pass"))]
        return [self.play_hint()]

    def draw_track(self, canvas: Canvas, box: Box) -> None:
        """A stop for each pass. Those that have run are filled."""
        canvas.remember((self.state.last_pass, box), partial(self._draw_stops, canvas, box))

    def scrub(self, x: float, box: Box) -> None:
        """Stop after the pass under the pointer."""
        place = int((x - box[0]) / box[2] * len(PASSES))
        self.change(last_pass=min(max(place, 0), len(PASSES) - 1))

    def _draw_stops(self, canvas: Canvas, box: Box) -> None:
        x, y, width, _ = box
        step, last, rail = width / len(PASSES), self.state.last_pass, y + 8
        for place, name in enumerate(PASSES):
            centre, has_run = x + (place + 0.5) * step, place <= last
            if place:
                canvas.box(
                    (centre - step + 10, rail - 1, step - 20, 2),
                    BRASS if has_run else ASH,
                    0.25 + 0.75 * has_run,
                )
            radius, colour = (9, FLAME) if place == last else (5.5, AMBER if has_run else ASH)
            canvas.mark(Shape.DIAMOND, centre, rail, radius, colour, outline=0 if has_run else 1.2)
            style = _STOP._replace(colour=FLAME if place == last else BONE if has_run else ASH)
            if step >= _NARROWEST_NAME or place == last:
                room = max(step, _NARROWEST_NAME) - 6
                canvas.text(say(f"pass.{name}.name"), centre, y + 36, style, CENTRE, 1, room)

    def _turn_to(self, page: PageName) -> None:
        self.tool.turn_to(page)
        self.change()

    def _targets(self) -> list[Widget]:
        buttons = [
            Button(
                say(f"target.{target}.name"),
                partial(self.change, target=target),
                badges=[Badge(Shape.DISC, target == self.state.target)],
                first=target == self.state.target,  # a change of preset opens the menu anew
            )
            for target in Reading
        ]
        return [Heading(say("lab.targets")), *buttons]

    def _sliders(self) -> list[Widget]:
        shapes = {name: say(f"specimen.{name}") for name in SPECIMENS}
        widgets = [
            Choice(say("lab.shape"), shapes, self.state.specimen, partial(self.assign, "specimen")),
            self._slider("segments", enabled=self.state.specimen != "zombie"),
        ]
        for group, names in _GROUPS.items():
            widgets += [Heading(say(f"lab.group.{group}")), *map(self._slider, names)]
        reset = Button(say("lab.reset"), lambda: self.change(dials=starting_dials()))
        return [*widgets, reset]

    def _slider(self, name: str, enabled: bool = True) -> Widget:
        dial, value = DIALS[name], self.state.dials[name]
        shown = number(value, ".2f" if dial.step < 1 else ".0f") + "°" * (name in _IN_DEGREES)

        def change(value: float) -> None:
            self.change(dials=self.state.dials | {name: float(value)})

        return Slider(
            say(f"dial.{name}"), value, dial.low, dial.high, dial.step, change, shown, enabled=enabled
        )
