import math

import numpy as np
import pytest
from skimage.feature import graycomatrix, graycoprops
from sklearn.svm import SVC

from diagator.recognition.text.localizers import glcm
from diagator.recognition.text.localizers.glcm_features import (
    OFFSETS,
    ZOOMS,
    blocks_at,
    contrast,
    features_of,
)

BLOCK = np.random.default_rng(0).integers(0, 256, (16, 16), np.uint8)


@pytest.mark.parametrize("offset", OFFSETS)
def test_contrast_equals_that_of_a_real_co_occurrence_matrix(offset):
    matrix = graycomatrix(BLOCK, [math.hypot(*offset)], [math.atan2(*offset)], normed=True)
    ours = contrast(BLOCK[..., None].astype(np.float32), offset)
    assert ours.item() == pytest.approx(graycoprops(matrix, "contrast").item(), rel=1e-5)


def test_there_are_twelve_directions():
    assert len({round(math.atan2(*offset) % math.pi, 6) for offset in OFFSETS}) == 12


def test_a_block_lies_round_its_point_and_gives_its_variance():
    grey = np.pad(BLOCK, ((10, 30), (20, 30)))
    block = blocks_at(grey, np.array([28]), np.array([18]))[:, [ZOOMS.index(1)]]
    assert (block == BLOCK).all()
    assert np.exp(features_of(block)[0, 0]) == pytest.approx(BLOCK.var(ddof=1) + 1, rel=1e-4)


def test_the_stored_arrays_decide_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    features = rng.normal(2, 1, (300, 6)).astype(np.float32)
    mean, transform = features.mean(axis=0), rng.normal(size=(6, 6)).astype(np.float32)
    points = (features - mean) @ transform
    svc = SVC(gamma=0.05, C=8).fit(points[:200], np.hypot(*points[:200, :2].T) > 2.5)
    ours = glcm.Svm.of(svc, mean, transform).decide(features[200:])
    assert ours == pytest.approx(svc.decision_function(points[200:]), abs=1e-3)


def test_smoothing_removes_a_speck_and_fills_a_hole():
    decisions = np.full((12, 24), -1, np.float32)
    decisions[:, 12:] = 1
    expected = decisions > 0
    decisions[5, 4], decisions[5, 18] = 50, -50
    assert ((glcm.smoothed(decisions, np.ones_like(expected)) > 0) == expected).all()


def test_smoothing_keeps_a_thin_letter_on_an_empty_page():
    inked = np.zeros((9, 9), bool)
    inked[3:6, 4] = True
    assert glcm.smoothed(inked.astype(np.float32), inked)[inked] == pytest.approx(1)
