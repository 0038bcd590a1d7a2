import numpy as np
import pytest

from diagator.recognition.text.localizers import blobs
from diagator.recognition.text.localizers.blob_features import FEATURES, Histograms, features_of
from diagator.recognition.text.localizers.components import Components
from tests.recognition.lettering import assert_one_line_for_each, flowchart


def test_the_fifteen_features_of_a_bar_and_a_ring():
    ink = np.zeros((20, 30), np.uint8)
    ink[0:2, 0:12] = ink[8:14, 24:30] = 200
    ink[10:12, 26:28] = 0
    bar, ring = features_of(Components.of(ink), ink)
    assert len(FEATURES) == 15
    assert bar == pytest.approx([12, 2, 24, 1 / 6, 1, 12, 1 / 3, 0, 1 / 12, 1 / 12, 28, 28 / 24, 1, 1, 1])
    ring = dict(zip(FEATURES, ring, strict=True))
    assert (ring["area"], ring["perimeter"]) == (32, 32)
    assert ring["strokes across a row"] == pytest.approx(8 / 6)


def test_long_blobs_have_histograms_of_their_own():
    features = np.zeros((400, 15))
    long, wide = np.repeat([True, False], 200), np.tile([True, False], 200)
    features[:, FEATURES.index("aspect ratio")] = np.where(long, 0.34, 0.36)
    features[:, FEATURES.index("width")] = np.where(wide, 30, 5)
    is_text = long == wide
    potentials = Histograms.fitted(features, is_text, bins=2).log_potentials(features)
    assert potentials == pytest.approx(np.where(is_text, 1, -1) * np.log(101))


@pytest.mark.parametrize("em", [5, 7, 10, 13, 20, 45, 100])
def test_measures_the_em(em):
    assert blobs.text_em(flowchart(em).grey) == pytest.approx(em, rel=0.25)


def test_measures_the_em_of_a_little_text_far_down_a_tall_picture():
    grey = np.pad(flowchart(16).grey, ((15_000, 700), (100, 500)), constant_values=255)
    assert blobs.text_em(grey) == pytest.approx(16, rel=0.25)


def test_a_blank_page_has_no_em():
    assert blobs.text_em(np.full((600, 800), 250, np.uint8)) is None


def test_finds_text_that_is_too_small_to_read():
    drawing = flowchart(5.5)
    assert_one_line_for_each(blobs.locate(drawing.grey), drawing.boxes)
