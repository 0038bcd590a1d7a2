import numpy as np
import pytest

from diagator.recognition.symbols.network import averaged, look
from diagator.recognition.text import network_lines
from tests.recognition.drawing import Sheet


def test_two_looks_agree_on_where_things_are_and_how_large():
    sheet = Sheet(700, 500)
    sheet.box("Ask", 420, 440)
    sheet.box("Tell", 630, 440)
    sheet.line((470, 440), (580, 440))
    first = look(sheet.pixels, 0.9)
    both = averaged(first, look(sheet.pixels, 1.2))

    def middle_of_line(maps):
        return np.argwhere(maps.line > 0.5).mean(axis=0)

    assert middle_of_line(both) == pytest.approx(middle_of_line(first), abs=0.7)
    for line, alone in zip(network_lines.locate(both), network_lines.locate(first), strict=True):
        assert line.centre == pytest.approx(alone.centre, abs=1)  # half a pixel of the text map
        assert line.em == pytest.approx(alone.em, rel=0.06)
