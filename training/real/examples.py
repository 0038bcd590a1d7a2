"""The scenes of real pictures, each varied so that the network does not learn it by heart."""

import os
import pickle
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from diagator.model.pixels import Pixels
from diagator.recognition.text.strips import Line
from training.generator import wear
from training.generator.pictures import Picture
from training.targets import Example, TargetMaker


@cache
def scene_files(held_out: bool, pattern: str = "*.pickle") -> list[Path]:
    """In the folder that training.make_scenes fills."""
    folder = os.environ.get("DIAGATOR_TRAINING_SCENES")
    return sorted(Path(folder, "held-out" if held_out else "training").glob(pattern)) if folder else []


@cache
def real_lines(held_out: bool) -> list[tuple[Pixels, Line, str]]:
    return [line for path in scene_files(held_out, "*.lines") for line in pickle.loads(path.read_bytes())]


def real_example(rng: Random, held_out: bool) -> Example:
    example = TargetMaker(real_picture(rng, held_out)).example()
    return example.mirrored() if rng.random() < 0.35 and not held_out else example


def real_picture(rng: Random, held_out: bool) -> Picture:
    picture: Picture = pickle.loads(rng.choice(scene_files(held_out)).read_bytes())
    size = np.array(picture.pixels.shape[1::-1])
    width, height = size * rng.uniform(0.8, 1.25) * [rng.uniform(0.87, 1.15), 1]
    pixels = wear.resized(picture.pixels, width, height, cv2.INTER_CUBIC)
    matrix = np.diag([*(pixels.shape[1::-1] / size), 1]) @ picture.matrix
    if rng.random() < 0.15:
        pixels, tilt = wear.tilted(rng, pixels)
        matrix = tilt @ matrix
    powers = rng.uniform(0.6, 1.8) * np.array([rng.uniform(0.8, 1.25) for _ in range(3)])
    paper = rng.choice([np.full(3, 255)] * 3 + [np.array([rng.uniform(215, 255) for _ in range(3)])])
    tones = (paper * np.linspace(0, 1, 256)[:, None, None] ** powers).astype(np.uint8)
    pixels = np.asarray(cv2.LUT(pixels, tones), np.uint8)
    if (roll := rng.random()) < 0.1:
        pixels = wear.enlarged_from_tiny(rng, pixels, rng.uniform(0.55, 0.85))
    elif roll < 0.16:
        pixels = wear.photographed(rng, pixels, rng.uniform(0.3, 0.8))
    if rng.random() < 0.15:
        pixels = np.dstack([np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)] * 3)
    pixels = wear.compressed(rng, pixels) if rng.random() < 0.2 else pixels
    return replace(picture, pixels=pixels, matrix=matrix)
