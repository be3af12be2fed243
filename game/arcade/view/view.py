"""Puts a frame of any definition together."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from engine.core.arrays import Floats
from engine.rules.news import BEGAN, CUED, TELEPORTED, WON
from engine.rules.play import Play
from engine.rules.vocabulary import cues, looks
from engine.rules.vocabulary.stage import Prop
from engine.scene.batch import Batch
from engine.scene.scene import Camera, Scene, Viewport
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from engine.ui.audience import audience
from engine.ui.canvas import Box, Canvas
from game.arcade.assets import stage_of
from game.arcade.view import lettering
from game.arcade.view.board import GRADE, Board
from game.arcade.view.camera import TABLE_PITCH, WALL_PITCH, corners_of, framing
from game.arcade.view.effects import Effects, lights_of
from game.arcade.view.figures import COLUMNS, ID, LOOK, SIZE, Figures
from game.arcade.view.hud import GAP, HINT_ROOM, Hud
from game.arcade.view.placing import Instances, Placer
from game.arcade.view.sounds import WellSounds
from game.arcade.view.space import Space
from game.arcade.view.wardrobe import Wardrobe
from game.arcade.wording import Translations

FULL_DETAIL_FROM = 0.5
MENU_SHARE = 0.4  # of the picture, which the launcher's column covers
MOST_CUES_A_TICK, MOST_POPUPS = 48, 12
MOST_TEXTS = 150  # in a frame, since each is set by itself


class WellView:
    """An `engine.app.game.View` of a `Play`."""

    def __init__(self, play: Play, detail: float) -> None:
        self._play, self._stage = play, (stage := stage_of(play.definition))
        self._props, self._translate = stage.each(Prop), Translations(play.definition.folder)
        outfits = [*play.definition.looks, *self._props]
        self._wardrobe = Wardrobe(outfits, stage.stance == "wall", detail >= FULL_DETAIL_FROM)
        self._figures, self._placer = Figures(), Placer(self._wardrobe)
        self._board, self._effects = Board(stage), Effects(stage)
        self.hud, self._sounds = Hud(play, stage, self._translate), WellSounds(play)
        self._captions = self._sounds.captions(self._translate)
        self._popups: deque[lettering.Popup] = deque(maxlen=MOST_POPUPS)
        self._time = self._trailed_at = 0.0
        self._has_jumped = False
        self._lay_out()
        self.models = [rack.model for rack in self._wardrobe.racks if rack.model]

    def observe(self, events: Events) -> None:
        """Catch up with the tick that has just run, or with a jump."""
        kinds = events["kind"]
        self._time += TICK
        self._captions.hear(self._sounds.hear(events))
        # The first tick tells of a level that the first frame has already shown whole.
        had_jumped, self._has_jumped = self._has_jumped, JUMPED in kinds
        if self._has_jumped or (BEGAN in kinds and not (had_jumped and self._is_laid_out)):
            self._lay_out()
            self._figures.begin(self._entities(), with_entrance=not self._has_jumped)
            self._effects.particles.clear()
            self._popups.clear()
            return
        self._figures.follow(
            self._entities(), np.sort(events["subject"][kinds == TELEPORTED]).astype(np.int64)
        )
        for row in np.flatnonzero(kinds == CUED)[:MOST_CUES_A_TICK].tolist():
            _, subject, index, amount = events[row].item()
            self._show_cue(subject, index, amount, self._play.world.places[row])
        if WON in kinds:
            self._effects.celebrate(self._space, self._time)

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """The frame `blend` (0 to 1) of the way from the tick before to the last."""
        time, space = max(self._time - (1 - blend) * TICK, 0.0), self._space
        canvas = Canvas((viewport.width, viewport.height))
        free, beside = self.hud.free_box(canvas, self._shape)
        camera = viewport.camera or self._camera(canvas, free, viewport, time)
        instances = self._placer.place(self._figures.rows, space, blend, time, audience.flashes)
        self._leave_trails(instances, time)
        if not viewport.cinematic:
            self._write_on_board(canvas, camera, instances, time)
        if viewport.hud:
            self.hud.draw(canvas, free if viewport.camera else self._box_of_board(free), beside)
            self._captions.draw(canvas, np.array((0.0, 0.0, -1.0)), GAP, canvas.height - HINT_ROOM - GAP, 230)
        return Scene(
            camera,
            batches=[*self._batches(instances), *self._board.batches(space)],
            backdrop=self._board.backdrop(camera.aspect, self._play.level, time),
            lights=[self._board.sun(space), *lights_of(instances)],
            sprites=self._effects.sprites(instances, space, time),
            overlay=canvas.overlay(),
            atmosphere=self._board.atmosphere,
            grade=GRADE,
            time=time,
        )

    @property
    def _is_laid_out(self) -> bool:
        return self._space == Space.of(self._play.world.extent, self._space.upright)

    def _lay_out(self) -> None:
        """Measure the level, and stand the props round it as entities whose ids are below 0."""
        self._space = space = Space.of(self._play.world.extent, self._stage.stance == "wall")
        self._corners = corners_of(space, self._stage.margin)
        self._pitch = WALL_PITCH if space.upright else TABLE_PITCH
        size = (1000, 1000)
        spots = lettering.on_screen(
            self._corners, framing(self._corners, 90, self._pitch, size, (0, 0, *size)), size
        )
        self._shape = float(np.ptp(spots[:, 0]) / np.ptp(spots[:, 1]))
        places = [
            (x * space.columns + np.sign(x - 0.5) * prop.out, y * space.rows, look)
            for look, prop in enumerate(self._props, len(self._play.definition.looks))
            for x, y in prop.at
        ]
        self._standing = np.zeros((len(places), ID + 1))
        self._standing[:, [0, 1, LOOK]] = np.reshape(places, (-1, 3))
        self._standing[:, SIZE : SIZE + 3], self._standing[:, ID] = 1, np.arange(-len(places), 0)

    def _entities(self) -> Floats:
        table, props = self._play.world.table, len(self._standing)
        entities = np.empty((props + table.count, ID + 1))
        entities[:props], entities[props:, ID] = self._standing, table.ids[: table.count]
        for place, name in enumerate(COLUMNS):
            entities[props:, place] = table.column(name)
        return entities

    def _show_cue(self, subject: int, index: int, amount: float, place: Floats) -> None:
        match cue := self._play.definition.cues[index]:
            case cues.Burst():
                look = self._figures.look_of(subject)
                colour = cue.colour or (self._wardrobe.colours[look] if look >= 0 else (1, 1, 1))
                self._effects.burst(cue, colour, place, self._space, self._time)
            case cues.Popup():
                place = place if subject else np.array((self._space.columns / 2, self._space.rows / 2, 0))
                self._popups.append(
                    lettering.Popup(amount, cue.colour, self._space.in_world(place), self._time)
                )

    def _camera(self, canvas: Canvas, free: Box, viewport: Viewport, time: float) -> Camera:
        """Behind a menu it is lower and sways, and the board makes way."""
        heading, pitch = 90.0, self._pitch
        if viewport.cinematic:
            heading, pitch = 90 + 7 * math.sin(time / 5) + (-9 if canvas.mirrored else 9), pitch * 0.8
            free = (MENU_SHARE * canvas.width, 30, (1 - MENU_SHARE) * canvas.width - 20, canvas.height - 80)
        camera = framing(self._corners, heading, pitch, canvas.size, canvas.in_pixels(free))
        if not audience.shake or viewport.cinematic:
            return camera
        return replace(
            camera,
            eye=camera.eye + self._effects.shake(time) @ camera.world_to_view[:2, :3] * self._space.unit,
        )

    def _box_of_board(self, free: Box) -> Box:
        x, y, width, height = free
        wide = min(width, height * self._shape)
        return x + (width - wide) / 2, y + (height - wide / self._shape) / 2, wide, wide / self._shape

    def _batches(self, instances: Instances) -> list[Batch]:
        batches = []
        for number, rack in enumerate(self._wardrobe.racks):
            if rack.model and len(transforms := instances.transforms[rows := instances.of(number)]):
                duration = rack.model.clips[rack.clip].duration if rack.model.clips else 0
                times = instances.clocks[rows] % (duration or 1)
                palettes = rack.animator.play(rack.clip, times) if rack.animator else None
                batches.append(Batch(rack.model, transforms, instances.tints[rows], palettes))
        return batches

    def _leave_trails(self, instances: Instances, time: float) -> None:
        """At most once a tick, so that neither a fast screen nor a pause thickens them."""
        if self._trailed_at != self._time:
            self._trailed_at = self._time
            for number, rack in enumerate(self._wardrobe.racks):
                if isinstance(rack.layer, looks.Trail):
                    self._effects.trail(instances, number, self._figures.rows, self._space, time)

    def _write_on_board(self, canvas: Canvas, camera: Camera, instances: Instances, time: float) -> None:
        room = MOST_TEXTS
        with canvas.unmirrored():
            for number, rack in enumerate(self._wardrobe.racks):
                if isinstance(rack.layer, looks.Text) and room:
                    rows = instances.of(number)
                    rows = slice(rows.start, min(rows.stop, rows.start + room))
                    room -= rows.stop - rows.start
                    owners = self._figures.rows["row"][instances.owners[rows]]
                    rows_in_table = np.where(owners < 0, -1, np.maximum(owners - len(self._standing), 0))
                    texts = (self._play.world, rack.layer, self._translate)
                    lettering.draw_texts(canvas, camera, *texts, instances.transforms[rows], rows_in_table)
            lettering.draw_popups(canvas, camera, self._popups, time)
