"""The scenes of real pictures, each varied so that the network does not learn it by heart."""

import os
import pickle
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from training.generator import wear
from training.generator.pictures import Picture
from training.targets import Example, TargetMaker


@cache
def scene_files(held_out: bool) -> list[Path]:
    """In the folder that training.make_scenes fills."""
    folder = os.environ.get("DIAGATOR_TRAINING_SCENES")
    return sorted(Path(folder, "held-out" if held_out else "training").glob("*.pickle")) if folder else []


def real_example(rng: Random, held_out: bool) -> Example:
    example = TargetMaker(real_picture(rng, held_out)).example()
    return example.mirrored() if rng.random() < 0.35 and not held_out else example


def real_picture(rng: Random, held_out: bool) -> Picture:
    picture: Picture = pickle.loads(rng.choice(scene_files(held_out)).read_bytes())
    size = np.array(picture.pixels.shape[1::-1])
    width, height = size * rng.uniform(0.82, 1.2) * [rng.uniform(0.92, 1.08), 1]
    pixels = wear.resized(picture.pixels, width, height, cv2.INTER_CUBIC)
    matrix = np.diag([*(pixels.shape[1::-1] / size), 1]) @ picture.matrix
    tones = (255 * np.linspace(0, 1, 256) ** rng.uniform(0.7, 1.6)).astype(np.uint8)
    pixels = np.asarray(cv2.LUT(pixels, tones), np.uint8)
    if rng.random() < 0.15:
        pixels = np.dstack([np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)] * 3)
    pixels = wear.compressed(rng, pixels) if rng.random() < 0.2 else pixels
    return replace(picture, pixels=pixels, matrix=matrix)
