"""Grey pictures as arrays, with 0 for black and 1 for white, and the random choices made about them."""

from typing import Any, TypeVar

import cv2
import numpy as np

Grey = Any  # A float32 array. OpenCV's results have no useful type.
Item = TypeVar("Item")

# These must equal the constants of the same names in src/vision.
TILE = 32
SQUARE_IN_TILE = 30


class Dice:
    """One seeded source of every random choice."""

    def __init__(self, *seed: int) -> None:
        self.generator = np.random.default_rng(seed)

    def chance(self, probability: float) -> bool:
        return bool(self.generator.random() < probability)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * float(self.generator.random())

    def whole(self, low: int, high: int) -> int:
        """Includes both ends."""
        return int(self.generator.integers(low, high + 1))

    def pick(self, items: list[Item]) -> Item:
        return items[self.whole(0, len(items) - 1)]

    def noise(self, height: int, width: int) -> Grey:
        return self.generator.standard_normal((height, width), dtype=np.float32)

    def clouds(self, size: int, rows: int, columns: int) -> Grey:
        """Smooth noise with about that many bumps down and across."""
        return cv2.resize(self.noise(rows, columns), (size, size), interpolation=cv2.INTER_CUBIC)


def blurred(picture: Grey, sigma: float) -> Grey:
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma > 0.25 else picture


def resized(picture: Grey, size: int) -> Grey:
    method = cv2.INTER_AREA if size < picture.shape[0] else cv2.INTER_LINEAR
    return cv2.resize(picture, (size, size), interpolation=method)


def disc(radius: int) -> Grey:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))


def paint(picture: Grey, tone: Grey, cover: Grey) -> None:
    """Lays `tone` over the picture, as far as `cover` is opaque."""
    picture += (tone - picture) * cover


def as_bytes(picture: Grey) -> Grey:
    return (np.clip(picture, 0, 1) * 255 + 0.5).astype(np.uint8)
