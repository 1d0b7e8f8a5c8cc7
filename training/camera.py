"""What lamps and cheap cameras do to a picture."""

import cv2
import numpy as np

from companion.demo_table.dice_materials import Floats, noise
from companion.vision.readings import Picture
from training.shapes import Rng

_GRAIN = np.random.default_rng(0).standard_normal(8_000_000, np.float32)  # Drawing it anew is a third of the time.
# Hues in degrees, and how far cameras disagree about each. They differ most about green.
_HUES = np.array([0, 28, 55, 75, 120, 165, 190, 215, 245, 280, 325, 360])
_HUE_SPREAD = np.array([6, 5, 5, 6, 16, 8, 6, 7, 7, 8, 7, 6])


def photograph(picture: Picture, rng: Rng, softest: float = 1.05, quick: bool = False) -> Picture:
    """Uneven light, blur of up to `softest` pixels, noise, sharpening and JPEG. `quick` reuses its noise."""
    height, width = picture.shape[:2]
    light = 1 + noise(rng, 1, width, height) * rng.uniform(0, 0.12)
    if rng.random() < 0.2:
        light *= 1 - np.clip(noise(rng, 1, width, height) * rng.uniform(1, 8), 0, 1) * rng.uniform(0.1, 0.5)
    seen = picture * cv2.merge([light * gain for gain in (rng.uniform(0.9, 1.1, 3) * rng.uniform(0.75, 1.1)).tolist()])
    seen = cv2.GaussianBlur(seen, (0, 0), 0.2 + (softest - 0.2) * rng.random() ** 2)
    grain = (
        _GRAIN[rng.integers(len(_GRAIN) - seen.size) :][: seen.size]
        if quick
        else rng.standard_normal(seen.size, np.float32)
    )
    seen = cv2.scaleAdd(grain.reshape(seen.shape), 6 * rng.random() ** 2, seen)
    if rng.random() < 0.5:
        sharpening = rng.uniform(0, 1.2)
        seen = cv2.addWeighted(
            seen, 1 + sharpening, cv2.GaussianBlur(seen, (7, 7), rng.uniform(0.7, 1.6)), -sharpening, 0
        )
    photo = _in_bytes(seen)
    if rng.random() < 0.3:  # Cameras smooth colour more than brightness.
        planes = cv2.cvtColor(photo, cv2.COLOR_BGR2YCrCb)
        smooth = cv2.GaussianBlur(planes, (0, 0), rng.uniform(0.4, softest + 0.05))
        smooth[..., 0] = planes[..., 0]
        photo = np.asarray(cv2.cvtColor(smooth, cv2.COLOR_YCrCb2BGR))
    if rng.random() < 0.25:
        return photo
    _, jpeg = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 98))])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)


def recoloured(picture: Picture, rng: Rng, inks: Floats | None = None) -> Picture:
    """Another camera's idea of each hue, and of how strong and how dark it is. `inks` replaces the 256 hues."""
    strength, hues = rng.uniform(0.3, 1.3), np.arange(256) * (360 / 256)
    shifts = np.clip(rng.standard_normal(len(_HUES)), -1.6, 1.6) * _HUE_SPREAD * strength
    darkness = 1 + np.clip(rng.standard_normal(len(_HUES)), -1.7, 1.2) * (0.1 + _HUE_SPREAD / 80) * strength
    shifts[-1], darkness[-1] = shifts[0], darkness[0]
    hue, saturation, value = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV_FULL))
    gain = cv2.LUT(hue, ((np.interp(hues, _HUES, darkness) - 1) / 255).astype(np.float32)) * saturation + 1
    hues = hues + np.interp(hues, _HUES, shifts) if inks is None else inks
    hue = cv2.LUT(hue, (np.rint(hues * (256 / 360)) % 256).astype(np.uint8))
    saturation = cv2.convertScaleAbs(saturation, alpha=float(np.exp(rng.normal(-0.04, 0.22) * strength)))
    return cv2.cvtColor(cv2.merge([hue, saturation, _in_bytes(value * gain)]), cv2.COLOR_HSV2BGR_FULL)


def relit(picture: Picture, rng: Rng) -> Picture:
    """A tone curve, a lamp's colour, too little or too much light, and the haze and glare of gloss."""
    if rng.random() < 0.3:
        picture = _glaring(picture, rng)
    warmth, strength = rng.normal(0.04, 0.17), rng.random()
    cast = np.exp((np.array([-1.2, 0, 0.8]) * warmth + rng.normal(0, 0.07, 3)) * strength * 1.25)
    cast = rng.uniform(0.6, 1.1, 3) if rng.random() < 0.15 else cast
    exposure = rng.uniform(0.3, 0.7) if rng.random() < 0.18 else rng.uniform(0.7, 1.25)
    tones = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    tones += np.sin(2 * np.pi * tones) * rng.uniform(-0.07, 0.03)
    haze = 0.5 * rng.random() ** 4
    curve = (haze + tones[:, None] * (1 - haze)) * cast / cast.max() * exposure
    return cv2.LUT(picture, np.clip(curve * 255, 0, 255).astype(np.uint8)[None])


def bled(picture: Picture, pixels: float, rng: Rng) -> Picture:
    """White bleeds into ink under strong light, and ink into white under heavy sharpening. `pixels` is under 1."""
    spread = (cv2.dilate if rng.random() < 0.7 else cv2.erode)(
        picture, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    )
    return cv2.addWeighted(picture, 1 - pixels, spread, pixels, 0)


def _glaring(picture: Picture, rng: Rng) -> Picture:
    height, width = picture.shape[:2]
    y, x = np.ogrid[0:1:24j, 0:1:24j]
    spot = (x - rng.uniform(-0.1, 1.1) + 1j * (y - rng.uniform(-0.1, 1.1))) * np.exp(7j * rng.random())
    reach = np.exp(rng.uniform(-3, -0.3, 2))
    shine = np.exp(-((spot.real / reach[0]) ** 2) - (spot.imag / reach[1]) ** 2) * rng.uniform(0.15, 1.1)
    share = cv2.resize(np.minimum(shine, 0.95).astype(np.float32), (width, height))
    if rng.random() < 0.4:  # A sleeve is wrinkled, and card stock is grainy.
        share = np.clip(share * (1 + 0.25 * noise(rng, float(np.exp(rng.uniform(1.5, 4.5))), width, height)), 0, 0.95)
    lamp = cv2.rectangle(np.empty_like(picture), (0, 0), (width, height), rng.uniform(225, 255, 3).tolist(), -1)
    return cv2.blendLinear(lamp, picture, share, 1 - share)


def _in_bytes(values: Floats) -> Picture:
    return cv2.convertScaleAbs(np.maximum(values, 0))
