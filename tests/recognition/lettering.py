"""Small drawings with text at known places, for the localizers' tests."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from diagator.model.geometry import Box

LABELS = ["Read the number", "count = count + 1", "Print total"]


class Drawing:
    """Lengths are in ems. It is drawn large and then reduced, as a real small picture is."""

    def __init__(self, em, width=22, height=16, page=255, ink=0):
        self.em, self.ink, self.size = em, ink, (round(width * em), round(height * em))
        self.fine = max(round(40 / em), 1)
        self.image = Image.new("L", (self.size[0] * self.fine, self.size[1] * self.fine), page)
        self.pen = ImageDraw.Draw(self.image)
        self.unit = em * self.fine
        self.boxes = []

    def write(self, text, x, y, ems=1, ink=None):
        font = ImageFont.load_default(self.unit * ems)
        place = x * self.unit, y * self.unit
        self.pen.text(place, text, self.ink if ink is None else ink, font, "mm")
        self.boxes.append(Box(*self.pen.textbbox(place, text, font, "mm")).scaled(1 / self.fine))

    def node(self, x, y, fill=None):
        corners = np.array([x - 6, y - 1.4, x + 6, y + 1.4]) * self.unit
        self.pen.rectangle(corners.tolist(), fill, self.ink, round(self.unit / 12))

    def arrow(self, x, top, bottom):
        shaft = np.array([x, top, x, bottom - 0.5]) * self.unit
        head = np.array([x - 0.3, bottom - 0.7, x + 0.3, bottom - 0.7, x, bottom]) * self.unit
        self.pen.line(shaft.tolist(), self.ink, round(self.unit / 12))
        self.pen.polygon(head.tolist(), self.ink)

    @property
    def grey(self):
        return np.asarray(self.image.resize(self.size, Image.Resampling.LANCZOS))


def flowchart(em, labels=LABELS, **colours):
    drawing = Drawing(em, **colours)
    for index, label in enumerate(labels):
        y = 2.5 + 5.5 * index
        drawing.node(11, y)
        if index:
            drawing.arrow(11, y - 4.1, y - 1.4)
        if label:
            drawing.write(label, 11, y)
    return drawing


def assert_one_line_for_each(lines, boxes):
    """Each line is as long as its text and lies on it, closely enough to cut a strip for the readers."""
    assert len(lines) == len(boxes)
    for box in boxes:
        line = min(lines, key=lambda line: np.hypot(*np.subtract(line.centre, box.centre)))
        assert abs(line.centre[0] - box.centre[0]) < 0.3 * line.em
        assert abs(line.centre[1] - box.centre[1]) < 0.3 * line.em
        assert abs(line.length - box.width) < 0.6 * line.em
