"""Preparing a picture of a page, and finding its rulings."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

Mask = NDArray[np.bool_]

INK = 175  # grey levels below this, once the paper is white
_STEEPEST = 5.0  # degrees of skew that are corrected


def straighten(picture: Image.Image) -> Image.Image:
    """With its paper evenly white and its lines level."""
    picture = _without_reversed_print(picture)
    paper = picture.reduce(8).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.BoxBlur(2))
    light = np.maximum(np.asarray(paper.resize(picture.size, Image.Resampling.BILINEAR), np.float32), 90)
    picture = Image.fromarray(np.minimum(np.asarray(picture) * (255 / light), 255).astype(np.uint8))
    angle = _skew(picture)
    return picture.rotate(angle, Image.Resampling.BICUBIC, fillcolor=255) if abs(angle) >= 0.15 else picture


def _without_reversed_print(picture: Image.Image) -> Image.Image:
    """White print on dark bars, as in table headers, turned into dark print on white."""
    small = picture.reduce(4)
    paper = np.percentile(np.asarray(small), 90)
    dark = Image.fromarray(np.where(np.asarray(small) < 0.6 * paper, 255, 0).astype(np.uint8))
    bars = dark.filter(ImageFilter.BoxBlur(6)).point(lambda share: 255 * (share > 160))
    if not bars.getbbox():
        return picture
    # Closing the letters' holes and then dropping what is thin leaves the bars with their own edges.
    solid = dark.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    solid = ImageChops.darker(solid, bars.filter(ImageFilter.MinFilter(5)).filter(ImageFilter.MaxFilter(15)))
    return Image.composite(ImageChops.invert(picture), picture, solid.resize(picture.size, Image.Resampling.NEAREST))


def _skew(picture: Image.Image) -> float:
    """The angle at which the ink falls into the sharpest rows."""
    y, x = np.nonzero(np.asarray(picture.reduce(max(1, picture.width // 800))) < INK)
    if len(y) < 500:
        return 0.0

    def sharpness(angle: float) -> float:
        rows = np.round(y - x * np.tan(np.radians(angle))).astype(np.intp)
        return float(np.square(np.bincount(rows - rows.min()), dtype=np.float64).sum())

    coarse = max(sorted(np.arange(-_STEEPEST, _STEEPEST + 0.1, 0.5).tolist(), key=abs), key=sharpness)
    return float(max((coarse + step / 10 for step in sorted(range(-4, 5), key=abs)), key=sharpness))


def find_rulings(picture: Image.Image) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Level and upright strokes longer than any letter's, as boxes of pixels."""
    ink = np.asarray(picture) < 205
    level = _strokes(ink, picture.width // 22)
    upright = _strokes(np.ascontiguousarray(ink.T), picture.width // 42)[:, [1, 0, 3, 2]]
    return level, upright[_meets(upright, level)]


def _strokes(ink: Mask, shortest: int) -> NDArray[np.float64]:
    rows, columns = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))
    y, start, end = rows[::2], columns[::2], columns[1::2]
    long = end - start >= shortest
    y, start, end = y[long], start[long], end[long]
    # A ruling has paper on at least one side; a stretch of shading or of a photograph does not.
    reach = max(4, len(ink) // 400)
    keep = [
        min(ink[max(row - reach, 0), left:right].mean(), ink[min(row + reach, len(ink) - 1), left:right].mean()) < 0.3
        for row, left, right in zip(y.tolist(), start.tolist(), end.tolist(), strict=True)
    ]
    return np.stack([start, y, end, y + 1], axis=1)[np.array(keep, bool)].astype(np.float64)


def _meets(upright: NDArray[np.float64], level: NDArray[np.float64]) -> Mask:
    """A table's wall ends on a level ruling, which the stem of a large letter does not."""
    reach = 8
    return np.array(
        [
            np.any(
                (level[:, 0] - reach < x)
                & (x < level[:, 2] + reach)
                & (top - reach < level[:, 1])
                & (level[:, 1] < bottom + reach)
            )
            for x, top, _, bottom in upright.tolist()
        ],
        bool,
    )


def erase(picture: Image.Image, boxes: NDArray[np.float64]) -> Image.Image:
    pixels = np.array(picture)
    for left, top, right, bottom in boxes.astype(int).tolist():
        pixels[max(top - 1, 0) : bottom + 1, max(left - 1, 0) : right + 1] = 255
    return Image.fromarray(pixels)
