"""The kinds of chart: columns, curves, bars and heat maps."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from distal.arrays import Array
from distal.report.drawing import (
    BLUE,
    FONT_SIZE,
    GRID,
    INK,
    MUTED,
    Boxes,
    Drawing,
    Line,
    Text,
    shortened,
    text_width,
)

WIDTH, HEIGHT, WIDE = 420, 230, 860
_KEY_ROW = 15
_WHITE_TO_BLUE = np.array([(247, 250, 253), (140, 184, 222), (31, 99, 168), (10, 42, 84)])
_BLUE_TO_ORANGE = np.array([(31, 99, 168), (150, 190, 224), (247, 247, 247), (246, 185, 130), (184, 76, 4)])
_SHADES = 41


@dataclass(frozen=True)
class Scale:
    label: str
    low: float
    high: float
    ticks: Mapping[float, str]

    def share(self, values: Array | float) -> Array:
        return np.asarray(np.clip((values - self.low) / (self.high - self.low), 0, 1))


@dataclass(frozen=True)
class Curve:
    name: str
    x: Array
    y: Array
    colour: str
    dashed: bool = False


def short_number(value: float, units: Sequence[str] = ("", "k", "M", "G")) -> str:
    power = min(int(math.log10(abs(value)) // 3), len(units) - 1) if abs(value) >= 1000 else 0
    return f"{value / 1000**power:.4g}{units[power]}"


def bases(value: float) -> str:
    return short_number(float(f"{value:.3g}"), (" bp", " kb", " Mb"))


def linear(label: str, low: float, high: float, *, least_step: float = 0) -> Scale:
    """From a round number at or below `low` to one at or above `high`."""
    rough = max((high - low or abs(high) or 1) / 5, least_step)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * 0.999)
    first = math.floor(low / step + 1e-6)
    last = max(math.ceil(high / step - 1e-6), first + 1)
    return Scale(label, first * step, last * step, {k * step: short_number(k * step) for k in range(first, last + 1)})


def powers_of_ten(label: str, low: float, high: float, name: Callable[[float], str] = short_number) -> Scale:
    """A scale for logarithms to base 10."""
    powers = range(math.ceil(low), math.floor(high) + 1)
    return Scale(label, low, high, {power: name(10.0**power) for power in powers})


def whole_numbers(label: str, most: int) -> Scale:
    """A scale for columns at 1, 2, ... `most`."""
    ticks = linear(label, 0, most, least_step=1).ticks
    return Scale(label, 0.5, most + 0.5, {1: "1"} | {at: name for at, name in ticks.items() if 1 < at <= most})


class Plot:
    """Two axes, with a key above them."""

    def __init__(self, x: Scale, y: Scale, key: Sequence[tuple[str, str]] = (), height: float = HEIGHT) -> None:
        self.drawing, self._x, self._y = Drawing(WIDTH, height), x, y
        self._left, self._right = 54.0, WIDTH - 18.0
        self._top = 8 + _add_key(self.drawing, key, self._left)
        self.drawing.height += max(self._top - 8 - _KEY_ROW, 0)
        self._bottom = self.drawing.height - 38
        for value, name in y.ticks.items():
            level = float(self.y(value))
            self.drawing.add(
                Line([(self._left, level), (self._right, level)], GRID),
                Text(self._left - 6, level + 4, name, "end", MUTED),
            )
        for value, name in x.ticks.items():
            place = float(self.x(value))
            self.drawing.add(
                Line([(place, self._bottom), (place, self._bottom + 4)], MUTED),
                Text(place, self._bottom + 16, name, "middle", MUTED),
            )
        self.drawing.add(
            Line([(self._left, self._bottom), (self._right, self._bottom)], MUTED),
            Text((self._left + self._right) / 2, self._bottom + 33, x.label, "middle"),
            Text(12, (self._top + self._bottom) / 2, y.label, "middle", angle=90),
        )

    def x(self, values: Array | float) -> Array:
        return self._left + self._x.share(values) * (self._right - self._left)

    def y(self, values: Array | float) -> Array:
        return self._bottom - self._y.share(values) * (self._bottom - self._top)

    def columns(self, edges: Array, heights: Array, colour: str) -> None:
        sides, tops = self.x(edges), self.y(heights)
        boxes = zip(sides[:-1] + 0.4, tops, np.diff(sides) - 0.8, self._bottom - tops, strict=True)
        self.drawing.add(Boxes([box for box in boxes if min(box[2:]) > 0], colour))

    def curve(self, curve: Curve) -> None:
        points = np.column_stack([self.x(curve.x), self.y(curve.y)])
        points = points[np.isfinite(points).all(axis=1)].round(1)
        moved = np.diff(points, axis=0, prepend=np.nan).any(axis=1)
        self.drawing.add(Line([(x, y) for x, y in points[moved].tolist()], curve.colour, 1.7, curve.dashed))

    def rule(self, value: float, label: str) -> None:
        """A labelled upright line."""
        place, on_left = float(self.x(value)), self._x.share(value) > 0.7
        self.drawing.add(
            Line([(place, self._top), (place, self._bottom)], INK, dashed=True),
            Text(place + (-5 if on_left else 5), self._top + 11, label, "end" if on_left else "start"),
        )


def _add_key(drawing: Drawing, key: Sequence[tuple[str, str]], left: float) -> float:
    """Add (name, colour) entries along the top, and return the height that they take."""
    x, y = left, 0.0
    for name, colour in key:
        width = 26 + text_width(name)
        if x > left and x + width > drawing.width + 12:
            x, y = left, y + _KEY_ROW
        drawing.add(Boxes([(x, y + 3, 9, 9)], colour), Text(x + 13, y + 11.5, name))
        x += width
    return y + _KEY_ROW if key else 0


def curves(lines: Sequence[Curve], x: Scale, y: Scale) -> Drawing:
    plot = Plot(x, y, [(line.name, line.colour) for line in lines if line.name], height=290)
    for line in reversed(lines):
        plot.curve(line)
    return plot.drawing


def bars(values: pd.Series, label: str) -> Drawing:
    """A bar for each entry, from the top down."""
    names = [shortened(name, 30) for name in values.index]
    scale = linear(label, min(values.min(), 0), max(values.max(), 0))
    left, right, bottom = 10 + max(map(text_width, names)), WIDTH - 18, 6 + 16 * len(values)
    drawing = Drawing(WIDTH, bottom + 38)

    def place(value: float) -> float:
        return left + float(scale.share(value)) * (right - left)

    for value, name in scale.ticks.items():
        drawing.add(
            Line([(place(value), 4), (place(value), bottom)], GRID),
            Text(place(value), bottom + 14, name, "middle", MUTED),
        )
    for row, (name, value) in enumerate(zip(names, values, strict=True)):
        start, end = sorted((place(0), place(value)))
        drawing.add(
            Boxes([(start, 8 + 16 * row, end - start, 11)], BLUE),
            Text(left - 6, 17.5 + 16 * row, name, "end"),
        )
    drawing.add(Text((left + right) / 2, bottom + 31, label, "middle"))
    return drawing


def matrix(table: pd.DataFrame, rows: str, columns: str, values: str) -> pd.DataFrame:
    """The sums of the values, with rows and columns in the order of their appearance."""
    sums = table.groupby([rows, columns])[values].sum(min_count=1).unstack()
    return sums.reindex(index=table[rows].unique(), columns=table[columns].unique())


def heat_map(
    values: pd.DataFrame, scale: Scale, cell_text: Callable[[float], str] = "{:.2f}".format, *, diverging: bool = False
) -> Drawing:
    """Rows and columns in the table's order; a missing value stays blank. Many columns make a wide drawing."""
    rows, columns = ([shortened(name) for name in names] for names in (values.index, values.columns))
    width = WIDTH if len(columns) <= 12 else WIDE
    high = min(20.0, 700 / len(rows))
    row_size = min(FONT_SIZE, high * 0.95)
    left = 10 + max(text_width(name, row_size) for name in rows)
    wide = min(90.0, (width - left - 8) / len(columns))
    size = min(FONT_SIZE, wide * 0.95)
    longest = max(text_width(name, size) for name in columns)
    level = longest <= wide + 2
    top = 18 if level else longest + 10
    bottom = top + high * len(rows)
    drawing = Drawing(width, bottom + 50)

    palette = _palette(_BLUE_TO_ORANGE if diverging else _WHITE_TO_BLUE)
    numbers = values.to_numpy(float)
    shades = np.where(np.isnan(numbers), -1, np.rint(scale.share(numbers) * (_SHADES - 1))).astype(int)
    gap = 1 if min(wide, high) > 8 else 0
    for shade in np.unique(shades[shades >= 0]):
        cells = np.argwhere(shades == shade).tolist()
        drawing.add(
            Boxes([(left + j * wide, top + i * high, wide - gap, high - gap) for i, j in cells], palette[shade])
        )
    for i, j in np.argwhere(shades >= 0).tolist() if wide >= 28 and high >= 14 else ():
        share = shades[i, j] / (_SHADES - 1)
        colour = "#ffffff" if (abs(share - 0.5) > 0.38 if diverging else share > 0.47) else INK
        drawing.add(
            Text(left + (j + 0.5) * wide, top + (i + 0.5) * high + 3, cell_text(numbers[i, j]), "middle", colour, 10)
        )
    for i, name in enumerate(rows):
        drawing.add(Text(left - 5, top + (i + 0.5) * high + row_size * 0.3, name, "end", size=row_size))
    for j, name in enumerate(columns):
        x = left + (j + 0.5) * wide
        drawing.add(
            Text(x, top - 6, name, "middle") if level else Text(x + size * 0.3, top - 5, name, size=size, angle=90)
        )

    start, step = min(left, width - 220), 200 / _SHADES
    drawing.add(*(Boxes([(start + k * step, bottom + 9, step + 0.3, 8)], shade) for k, shade in enumerate(palette)))
    for value, name in scale.ticks.items():
        drawing.add(Text(start + 200 * float(scale.share(value)), bottom + 29, name, "middle", MUTED, 10))
    drawing.add(Text(start + 100, bottom + 44, scale.label, "middle"))
    return drawing


def fold_map(ratios: pd.DataFrame, label: str) -> Drawing:
    """A heat map of ratios, from an eighth to eight times."""
    scale = Scale(label, -3, 3, {-3: "1/8", -2: "1/4", -1: "1/2", 0: "1", 1: "2", 2: "4", 3: "8"})
    logs = pd.DataFrame(np.log2(ratios.astype(float).clip(1e-9, 1e9)))
    return heat_map(logs, scale, lambda power: f"{2**power:.{1 if power < 3.3 else 0}f}", diverging=True)


def _palette(stops: Array) -> list[str]:
    places = np.linspace(0, len(stops) - 1, _SHADES)
    channels = np.column_stack([np.interp(places, np.arange(len(stops)), channel) for channel in stops.T])
    return ["#{:02x}{:02x}{:02x}".format(*colour) for colour in channels.round().astype(int).tolist()]
