"""A drawing is a list of marks, so that the page and the PDF show the same figure. y runs downwards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

INK, MUTED, GRID, PALE = "#1c2530", "#5c6773", "#e4e8ec", "#b4bdc7"
BLUE, ORANGE = "#1f63a8", "#d1600a"
# Okabe and Ito's colours, which readers with colour blindness can tell apart.
SERIES = (BLUE, "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
FONT_SIZE = 11.0


@dataclass(frozen=True)
class Line:
    points: Sequence[tuple[float, float]]
    colour: str
    width: float = 1.0
    dashed: bool = False


@dataclass(frozen=True)
class Boxes:
    boxes: Sequence[tuple[float, float, float, float]]  # x, y, width, height
    colour: str


@dataclass(frozen=True)
class Text:
    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "start"
    colour: str = INK
    size: float = FONT_SIZE
    angle: int = 0  # counter-clockwise


@dataclass
class Drawing:
    width: float
    height: float
    marks: list[Line | Boxes | Text] = field(default_factory=list)

    def add(self, *marks: Line | Boxes | Text) -> None:
        self.marks += marks


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """An estimate for Helvetica, on the generous side."""
    return size * sum(0.72 if letter.isupper() or letter in "mw%" else 0.54 for letter in text)


def shortened(text: object, most: int = 26) -> str:
    whole = str(text)
    return whole if len(whole) <= most else whole[: most - 1] + "…"
