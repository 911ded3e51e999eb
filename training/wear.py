"""What printing, scanning, photographing and compressing do to a picture."""

import cv2
import numpy as np
from arrays import Dice, Grey, as_bytes, blurred, resized


def printed(picture: Grey, dice: Dice) -> Grey:
    """Ink spreads or breaks up, and a scanner may keep only black and white."""
    size = len(picture)
    if dice.chance(0.45):
        rough = blurred(picture, dice.between(0.3, 0.75))
        rough += blurred(dice.noise(size, size), 0.7) * dice.between(0, 0.3)
        rough += dice.clouds(size, 14, 14) * dice.between(0, 0.06)
        picture = np.clip((rough - dice.between(0.53, 0.72)) * dice.between(3, 12) + 0.5, 0, 1)
    if dice.chance(0.3):
        # Old black ink is patchy.
        picture = picture + (1 - picture) * np.clip(dice.clouds(size, 150, 150) * 0.12 + 0.1, 0, 1)
    if dice.chance(0.15):
        # The other side of the page shows through.
        picture = picture * (1 - (1 - blurred(picture[::-1, ::-1], 1.5)) * dice.between(0.03, 0.14))
    return picture


def photographed(picture: Grey, dice: Dice) -> Grey:
    """Uneven light, and the ripples that a camera sees on a screen."""
    size = len(picture)
    picture = picture * np.exp(dice.clouds(size, 3, 3) * dice.between(0.03, 0.2))
    picture += dice.clouds(size, 3, 3) * dice.between(0, 0.06)
    if dice.chance(0.3):
        rows, columns = np.ogrid[:size, :size]
        ripples = np.sin(rows * dice.between(-1, 1) + columns * dice.between(-1, 1)) * dice.between(0, 0.07)
        picture += ripples.astype(np.float32)
    return picture


def compressed(picture: Grey, size: int, dice: Dice) -> Grey:
    """The picture at that size in pixels, perhaps soft, sharpened, grainy or saved as a poor JPEG."""
    if dice.chance(0.1):
        # Shrinking without smoothing breaks thin lines.
        picture = cv2.resize(picture, (size, size), interpolation=cv2.INTER_LINEAR)
    else:
        picture = resized(picture, size)
    if dice.chance(0.45):
        picture = blurred(picture, dice.between(0.3, 0.2 + size / 330))
    if dice.chance(0.15):
        picture = picture + (picture - blurred(picture, 1.2)) * dice.between(0.3, 1.5)
    low, high = (dice.between(0, 0.4), dice.between(0.65, 1)) if dice.chance(0.4) else (0, 1)
    picture = np.clip(picture, 0, 1) ** dice.between(0.7, 1.4) * (high - low) + low
    if dice.chance(0.3):
        picture = picture + dice.noise(size, size) * dice.between(0.003, 0.035)
    pixels = as_bytes(picture)
    if dice.chance(0.5):
        pixels = cv2.imdecode(
            cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, dice.whole(15, 90)])[1], 0
        )
    return pixels.astype(np.float32) / 255
