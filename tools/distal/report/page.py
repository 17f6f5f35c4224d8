"""The report as one HTML page that needs no other file."""

import base64
import hashlib
from pathlib import Path

import jinja2
from markupsafe import Markup

from distal import __version__
from distal.genome.pairs import track_columns
from distal.report import browser_data
from distal.report.charts import WIDTH
from distal.report.content import Report, Results
from distal.report.drawing import Boxes, Line, Text

ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = ("save.js", "data.js", "locus_drawing.js", "locus.js", "table.js", "start.js")


def render_page(report: Report, results: Results, *, formula: str, locus: str = "") -> str:
    """`formula` matches the start of a text that a spreadsheet would run. `locus` is the gene or region to open on."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["outline"] = _outline
    templates.tests |= {"text": lambda mark: isinstance(mark, Text), "line": lambda mark: isinstance(mark, Line)}
    script = "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    return templates.get_template("page.html.j2").render(
        report=report,
        packed=browser_data.pack(results),
        has_measured=results.measured is not None,
        has_tracks=results.elements is not None and bool(track_columns(results.elements)),
        score_name=results.score_name,
        formula=formula,
        locus=locus,
        narrow=WIDTH,
        version=__version__,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _outline(mark: Line | Boxes) -> str:
    if isinstance(mark, Line):
        return "".join(f"{'L' if index else 'M'}{x:.1f} {y:.1f}" for index, (x, y) in enumerate(mark.points))
    return "".join(f"M{x:.1f} {y:.1f}h{wide:.1f}v{high:.1f}h{-wide:.1f}z" for x, y, wide, high in mark.boxes)
