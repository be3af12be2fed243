"""Marks on the floor, seen from straight above on every preset."""

import numpy as np

from engine.scene import marks
from engine.scene.marks import MARK, Edge, MarkSheet, add_stamp, add_strip
from tests.render.sets import brightness, copies, floor, picture, scene_of, sheet

WHITE = (1.0, 1.0, 1.0)


def stamped(shape, heading, values):
    drawn = MarkSheet.with_room_for(1, MARK)
    for _ in range(2):  # the second finds the sheet full
        add_stamp(drawn, shape, (6.0, 6.0, heading), WHITE, 1.0, values)
    return drawn.drain()


def test_a_fan_covers_its_arc_and_no_more(studio):
    image = picture(
        studio, scene_of(floor(), marks=stamped(marks.FAN, 90.0, (4.0, 1.0, np.radians(60), 0.0)))
    )

    def at(heading, distance):
        angle = np.radians(heading)
        return brightness(image, 6 + distance * np.cos(angle), 6 - distance * np.sin(angle))

    assert min(at(heading, 3.5) for heading in (40, 90, 140)) > 40
    assert max(at(20, 3), at(160, 3), at(270, 1), at(90, 4.5)) < 3


def test_a_lane_is_filled_from_its_start_and_a_table_hides_it(studio):
    drawn = MarkSheet.with_room_for(1, MARK)
    start, end = Edge(2.0, 6.0, 0.0, 1.0, 0.0, 1.0), Edge(10.0, 6.0, 0.0, 1.0, 8.0, 1.0)
    add_strip(drawn, marks.LANE, start, end, WHITE, (8.0, 0.5, 0.0, 0.0))
    table = copies(sheet(0, 0, 1, 3), [(4.5, 0.5, 4.5)])
    image = picture(studio, scene_of(floor(), marks=drawn.drain(), batches=[table]))
    assert brightness(image, 3, 6) > 1.5 * brightness(image, 8, 6) > 5
    assert max(brightness(image, 5, 6, 0.5), brightness(image, 3, 8)) < 3


def test_contours_light_only_where_the_field_is_positive(studio):
    drawn = MarkSheet.with_room_for(1, MARK)
    start, end = Edge(6.5, 6.0, 0.5, 0.0, 0.0, 1.0), Edge(6.5, 7.0, 0.5, 0.0, 1.0, 1.0)
    add_strip(drawn, marks.CONTOURS, start, end, WHITE, (-2.0, 0.5, -2.0, -2.0))
    image = picture(studio, scene_of(floor(), marks=drawn.drain()))
    assert brightness(image, 6.9, 6.1) > 40
    assert max(brightness(image, x, z) for x, z in ((6.1, 6.1), (6.1, 6.9), (6.9, 6.9))) < 3
