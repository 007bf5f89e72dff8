"""The geometry of a payout course as an SVG step chart. Steps are equally wide, so that 90 days stays readable."""

from dataclasses import dataclass

from knowledge.display.payout import Course, Level

WIDTH, HEIGHT = 340, 150
LEFT, BASELINE, TALLEST = 18, 122, 96


@dataclass(frozen=True, slots=True)
class Bar:
    level: Level
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True, slots=True)
class Chart:
    course: Course
    bars: tuple[Bar, ...]
    width: int = WIDTH
    height: int = HEIGHT
    baseline: int = BASELINE


def draw_course(course: Course) -> Chart:
    width = (WIDTH - LEFT) // len(course.levels)
    heights = [max(round(level.height * TALLEST), 2) for level in course.levels]
    bars = (
        Bar(level, LEFT + index * width, BASELINE - height, width, height)
        for index, (level, height) in enumerate(zip(course.levels, heights, strict=True))
    )
    return Chart(course, tuple(bars))
