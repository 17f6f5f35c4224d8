"""The report as a PDF: the same words, tables and figures, without the locus view and the table of links."""

import io
from collections.abc import Iterator
from html import escape
from typing import Any

from reportlab import platypus
from reportlab.graphics import shapes
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle

from distal import __version__
from distal.report.charts import WIDTH
from distal.report.content import Figure, Report, Section, Table
from distal.report.drawing import BLUE, GRID, INK, MUTED, ORANGE, Boxes, Drawing, Line, shortened, text_width

_MARGIN = 42
_BODY_WIDTH = A4[0] - 2 * _MARGIN - 12
_LONGEST_TEXT = 600  # in a cell, which cannot run over a page


def _style(size: float, colour: str = INK, *, bold: bool = False, **more: Any) -> ParagraphStyle:
    font = "Helvetica-Bold" if bold else "Helvetica"
    return ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.3, textColor=HexColor(colour), **more)


_TITLE, _NUMBER = _style(19, bold=True, spaceAfter=10), _style(16, BLUE, bold=True)
_HEADING = _style(13, bold=True, spaceBefore=14, spaceAfter=5, keepWithNext=True)
_TOPIC = _style(9.5, bold=True, spaceBefore=7, spaceAfter=1, keepWithNext=True)
_BODY, _WARNING, _CAPTION = _style(9.5, spaceAfter=3), _style(9.5, ORANGE, spaceAfter=3), _style(8, MUTED)
_CELL, _NUMBER_CELL = _style(7.5), _style(7.5, alignment=2)


def render_pdf(report: Report) -> bytes:
    story: list[platypus.Flowable] = [_words(report.title, _TITLE)]
    if report.headline:
        tiles = [[_words(number, _NUMBER), _words(name, _CAPTION)] for number, name in report.headline]
        story.append(_grid([tiles], [_BODY_WIDTH / len(tiles)] * len(tiles)))
    if report.warnings:
        story += [_words("Check this", _TOPIC), *(_words(warning, _WARNING) for warning in report.warnings)]
    for topic, answer in report.answers:
        story += [_words(topic, _TOPIC), _words(answer, _BODY)]
    for section in (*report.findings, report.methods):
        story += _section(section)
    content = io.BytesIO()
    margins: dict[str, Any] = {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
    platypus.SimpleDocTemplate(
        content, pagesize=A4, title=report.title, author="", creator=f"Distal {__version__}", invariant=True, **margins
    ).build(story)
    return content.getvalue()


def _words(text: str, style: ParagraphStyle) -> platypus.Paragraph:
    return platypus.Paragraph(escape(text, quote=False), style)


def _grid(rows: list[Any], widths: list[float], *more: Any, **options: Any) -> platypus.Table:
    style = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("LEFTPADDING", (0, 0), (-1, -1), 0), *more]
    return platypus.Table(rows, widths, style=style, hAlign="LEFT", **options)


def _section(section: Section) -> Iterator[platypus.Flowable]:
    yield _words(section.title, _HEADING)
    yield from (_words(paragraph, _BODY) for paragraph in section.paragraphs)
    narrow = [_figure(each, _BODY_WIDTH / 2 - 10) for each in section.figures if each.drawing.width <= WIDTH]
    for first in range(0, len(narrow), 2):
        row = narrow[first : first + 2]
        yield _grid([row], [_BODY_WIDTH / 2] * len(row))
    for figure in section.figures:
        if figure.drawing.width > WIDTH:
            yield _grid([[_figure(figure, _BODY_WIDTH - 10)]], [_BODY_WIDTH])
    for table in section.tables:
        yield from (_words(table.title, _TOPIC), _table(table), _words(table.caption, _CAPTION))


def _table(table: Table) -> platypus.Table:
    rows = [[shortened(cell, _LONGEST_TEXT) for cell in row] for row in [table.cells.columns, *table.cells.to_numpy()]]
    styles = [_NUMBER_CELL if name in table.numeric else _CELL for name in table.cells.columns]
    widths = [16 + min(max(text_width(cell, 7.5) for cell in column), 400) for column in zip(*rows, strict=True)]
    return _grid(
        [[_words(cell, style) for cell, style in zip(row, styles, strict=True)] for row in rows],
        [max(width * min(_BODY_WIDTH / sum(widths), 1), 20) for width in widths],
        ("LEFTPADDING", (1, 0), (-1, -1), 6),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, HexColor(GRID)),
        ("LINEBELOW", (0, 0), (-1, 0), 0.6, HexColor(MUTED)),
        repeatRows=1,
    )


def _figure(figure: Figure, width: float) -> list[platypus.Flowable]:
    return [_words(figure.title, _TOPIC), _shapes(figure.drawing, width), _words(figure.caption, _CAPTION)]


def _shapes(drawing: Drawing, width: float) -> shapes.Drawing:
    scale = min(width / drawing.width, 600 / drawing.height)
    # PDF's y runs upwards: the group turns everything over, and each text turns itself back.
    group = shapes.Group(transform=(scale, 0, 0, -scale, 0, drawing.height * scale))
    for mark in drawing.marks:
        colour = HexColor(mark.colour)
        if isinstance(mark, Line):
            points, dashes = [each for point in mark.points for each in point], [4, 3] if mark.dashed else []
            group.add(shapes.PolyLine(points, strokeColor=colour, strokeWidth=mark.width, strokeDashArray=dashes))
        elif isinstance(mark, Boxes):
            filled: dict[str, Any] = {"fillColor": colour, "strokeColor": None}
            for box in mark.boxes:
                group.add(shapes.Rect(*box, **filled))
        else:
            text = shapes.String(
                0, 0, mark.text, textAnchor=mark.anchor, fontName="Helvetica", fontSize=mark.size, fillColor=colour
            )
            label = shapes.Group(text, transform=(1, 0, 0, -1, mark.x, mark.y))
            label.rotate(mark.angle)
            group.add(label)
    return shapes.Drawing(drawing.width * scale, drawing.height * scale, group)
