"""From results to the content of their report."""

from distal.report import figures, overview
from distal.report.comparison import cell_types, comparison_section
from distal.report.content import Report, Results, in_words
from distal.report.methods import methods_section
from distal.report.networks import networks_section
from distal.report.validation import validation_section


def build_report(results: Results, title: str | None = None) -> Report:
    parts = figures.figures_section, figures.tracks_section, validation_section, comparison_section, networks_section
    return Report(
        title=title or _title(results),
        headline=overview.headline(results),
        answers=overview.answers(results),
        warnings=overview.warnings(results),
        findings=[section for part in parts if (section := part(results))],
        methods=methods_section(results),
    )


def _title(results: Results) -> str:
    if results.links is None and results.model:
        return f"The model {results.model.title}"
    if names := cell_types(results):
        return f"Enhancer-gene links in {in_words(names) if len(names) <= 4 else f'{len(names):,} cell types'}"
    return "Enhancer-gene links"
