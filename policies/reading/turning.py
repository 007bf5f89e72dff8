"""From a PDF's own coordinates to a sheet's."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Boxes = NDArray[np.float64]  # a row for each: left, top, right, bottom


@dataclass(frozen=True, slots=True)
class Turning:
    crop: tuple[float, float, float, float]  # left, bottom, right, top, with y growing upwards
    turns: int  # clockwise

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.crop[2] - self.crop[0], self.crop[3] - self.crop[1]
        return (height, width) if self.turns % 2 else (width, height)

    def apply(self, boxes: Boxes) -> Boxes:
        """Takes any two opposite corners."""
        x, y = boxes[:, 0::2] - self.crop[0], self.crop[3] - boxes[:, 1::2]
        width, height = self.crop[2] - self.crop[0], self.crop[3] - self.crop[1]
        for _ in range(self.turns):
            x, y, width, height = height - y, x, height, width
        (x0, x1), (y0, y1) = x.T, y.T
        return np.stack([np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)], axis=1)


def upright_turns(boxes: Boxes, shown: int) -> int:
    """The turns that make most glyphs follow each other from left to right; `shown` unless clearly another."""
    steps = np.diff((boxes[:, :2] + boxes[:, 2:]) / 2, axis=0)
    x, y = steps[np.abs(steps).sum(axis=1) < 40].T
    across, up = np.abs(x) > 3 * np.abs(y), np.abs(y) > 3 * np.abs(x)
    votes = [int(found.sum()) for found in (across & (x > 0), up & (y > 0), across & (x < 0), up & (y < 0))]
    best = votes.index(max(votes))
    return best if votes[best] > 40 + 2 * votes[shown] else shown
