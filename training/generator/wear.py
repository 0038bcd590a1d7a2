"""What scanners, cameras and compression do to a picture."""

from random import Random

import cv2
import numpy as np

from diagator.model.pixels import Pixels
from diagator.recognition.paths import Points
from training.generator.scene import rectangle


def resized(pixels: Pixels, width: float, height: float, method: int = cv2.INTER_AREA) -> Pixels:
    return np.asarray(cv2.resize(pixels, (max(round(width), 1), max(round(height), 1)), interpolation=method))


def compressed(rng: Random, pixels: Pixels) -> Pixels:
    encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 92)])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_UNCHANGED))


def enlarged_from_tiny(rng: Random, pixels: Pixels, share: float) -> Pixels:
    height, width = pixels.shape[:2]
    small = resized(pixels, width * share, height * share)
    return resized(compressed(rng, small) if rng.random() < 0.2 else small, width, height, cv2.INTER_CUBIC)


def photographed(rng: Random, pixels: Pixels, blur: float, darkest: float = 0.35) -> Pixels:
    """Blur, noise and uneven light, of which at least the share `darkest` arrives."""
    noise = np.random.default_rng(rng.getrandbits(32))
    height, width = pixels.shape[:2]
    patches = noise.uniform(rng.uniform(darkest, 0.95), 1, (rng.randint(2, 5), rng.randint(2, 5)))
    light = cv2.resize(patches.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
    if pixels.ndim == 3:
        light = light[..., None] * noise.uniform(0.85, 1, 3).astype(np.float32)
    black = rng.uniform(0, 50)
    lit = (cv2.GaussianBlur(pixels, (0, 0), blur).astype(np.float32) * (1 - black / 255) + black) * light
    grain = noise.standard_normal((height, width), np.float32) * rng.uniform(0.5, 6)
    return np.asarray(np.clip(lit + (grain[..., None] if pixels.ndim == 3 else grain), 0, 255), np.uint8)


def photocopied(rng: Random, pixels: Pixels) -> Pixels:
    """Grey or pure black, with swollen or starved strokes, grain and specks."""
    noise = np.random.default_rng(rng.getrandbits(32))
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (0, 0), rng.uniform(0.3, 0.8))
    specks = noise.random(grey.shape, np.float32) < rng.choice([0, 2e-4, 1e-3])
    grain = np.where(specks, -255, noise.standard_normal(grey.shape, np.float32) * rng.uniform(3, 16))
    middle = float(np.median(grey)) - rng.uniform(35, 80)
    hard = np.clip((grey + grain - middle) * rng.uniform(2, 5) + 128, 0, 255).astype(np.uint8)
    return np.asarray(cv2.cvtColor(cv2.GaussianBlur(hard, (0, 0), 0.5), cv2.COLOR_GRAY2RGB))


def tilted(rng: Random, pixels: Pixels) -> tuple[Pixels, Points]:
    """With the matrix that takes a point of the straight picture to the tilted one."""
    height, width = pixels.shape[:2]
    corners = rectangle(width, height) + [width / 2, height / 2]
    moved = corners + np.array([[rng.uniform(-1, 1) for _ in range(2)] for _ in range(4)]) * min(
        width / 16, height / 16, 22
    )
    tilt = np.asarray(
        cv2.getPerspectiveTransform(corners.astype(np.float32), moved.astype(np.float32)), float
    )
    desk = [rng.randint(90, 210)] * 2 + [rng.randint(60, 210)]
    beyond = cv2.BORDER_CONSTANT if rng.random() < 0.4 else cv2.BORDER_REPLICATE
    return np.asarray(
        cv2.warpPerspective(pixels, tilt, (width, height), borderMode=beyond, borderValue=desk)
    ), tilt
