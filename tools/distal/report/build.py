"""From results to the content of their report."""

from distal.report import figures, overview
from distal.report.content import Report, Results
from distal.report.methods import methods_section


def build_report(results: Results, title: str | None = None) -> Report:
    sections = [figures.links_section(results), figures.tracks_section(results), figures.model_section(results)]
    return Report(
        title=title or _title(results),
        headline=overview.headline(results),
        answers=overview.answers(results),
        warnings=overview.warnings(results),
        findings=[section for section in sections if section],
        methods=methods_section(results),
    )


def _title(results: Results) -> str:
    if results.links is None and results.model:
        return f"The model {results.model.title}"
    return "Enhancer-gene links"
