"""The top of the report, in plain words: what went in, what ran, how far to trust it, and what came out."""

from distal.errors import listing
from distal.genome.pairs import distances, track_columns
from distal.models.model import Model
from distal.report import comparison, validation
from distal.report.content import Results, counted, in_words, link_numbers


def headline(results: Results) -> list[tuple[str, str]]:
    links, model = results.links, results.model
    numbers = [] if links is None else link_numbers(links)
    if links is None and model and (record := model.training):
        numbers += [(f"{record.pairs:,}", "training pairs"), (f"{record.positives:,}", "of them positive")]
        areas = {"aupr": "AUPR, held out", "distance_aupr": "AUPR of distance alone"}
        numbers += [(f"{record.figures[key]:.3f}", name) for key, name in areas.items() if key in record.figures]
    if links is None and (names := comparison.cell_types(results)):
        numbers.append((f"{len(names):,}", "cell type" if len(names) == 1 else "cell types"))
    return numbers + comparison.headline(results)


def answers(results: Results) -> list[tuple[str, str]]:
    topics = {
        "What went in": _inputs(results),
        "The model": _model(results.model) if results.model else [],
        "How far to trust it": _trust(results),
        "Against measurements": _measurements(results),
        "What came out": [*_outcome(results), *comparison.verdicts(results)],
    }
    return [(topic, " ".join(sentences)) for topic, sentences in topics.items() if sentences]


def sentence(text: str) -> str:
    return text.rstrip(". ") + "."


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _inputs(results: Results) -> list[str]:
    plan = results.model.plan if results.model else None
    if plan and plan.inputs:
        tracks = list(dict.fromkeys(each.name for each in plan.inputs if each.role == "track"))
        tracks = [name for name in tracks if name not in plan.ignored]
        given = [f"{counted(len(tracks), 'track')} ({', '.join(tracks)})"] if tracks else []
        given += [f"{each.role} from {each.file}" for each in plan.inputs if each.role != "track"]
    else:
        given = [f"{each.role} from {each.file}" for each in results.files if each.role != "table"]
        if names := comparison.cell_types(results):
            given.append(f"the links of {counted(len(names), 'cell type')} ({listing(names, 12)})")
    said = [sentence(capitalised("; ".join(given)))] if given else []
    tables = {"candidate element": results.elements, "gene": results.genes}
    if sizes := [counted(len(table), noun) for noun, table in tables.items() if table is not None]:
        said.append(f"That makes {in_words(sizes)}.")
    if plan and plan.ignored:
        said.append(f"Also given, but not used by this model: {in_words(plan.ignored)}.")
    return said


def _model(model: Model) -> list[str]:
    said = [f"{model.title}.", *[sentence(capitalised(model.description))] * bool(model.description)]
    if (record := model.training) and record.pairs:
        pairs = f"{counted(record.pairs, 'pair')}, {record.positives:,} of them positive"
        said.append(f"It was trained on {record.data} ({pairs})." if record.data else f"It was trained on {pairs}.")
    if model.score_is == "probability":
        said.append("A score is a probability, which holds for pairs like those of the training data.")
    else:
        said.append("A score is a rank, not a probability: a higher one only means a likelier link.")
    return said


def _trust(results: Results) -> list[str]:
    if (model := results.model) is None:
        unknown = results.tables.keys().isdisjoint({"metrics", "curves", "f_scores"})
        return ["No model or measurements came with these links, so their accuracy is unknown here."] * unknown
    if model.training and "aupr" in model.training.figures:
        figures = model.training.figures
        baseline = f", where distance alone gives {figures['distance_aupr']:.3f}" if "distance_aupr" in figures else ""
        said = [
            f"The area under its precision-recall curve (AUPR; 1 is perfect) is {figures['aupr']:.3f}{baseline}.",
            sentence(f"This was measured on {model.training.test or 'held-out pairs'}"),
        ]
    else:
        said = ["The model file records no test of its accuracy."]
    if model.threshold:
        said.append(f"Its threshold is {model.threshold.value:.3g} ({model.threshold.rule}).")
    if results.links is not None:
        said.append("Links are predictions, and other cell types or kinds of data may do worse.")
    return said


def _measurements(results: Results) -> list[str]:
    said = list(validation.verdicts(results))
    if said and (results.links is not None or results.model is None):
        said.append("This is a fair test only if the model was not trained on the same measurements.")
    return said


def _outcome(results: Results) -> list[str]:
    links, threshold, said = results.links, results.threshold, []
    pairs = results.scores and counted(int(results.scores.counts.sum()), "element-gene pair")
    if links is not None:
        least = "" if threshold is None else f" with a score of {threshold:.3g} or more"
        said.append(f"{counted(len(links), 'link')}{least}{f', out of {pairs}' if pairs else ''}.")
    elif pairs:
        said.append(f"Scores for {pairs}.")
    if links is not None and len(links):
        per_gene = links["gene_id"].value_counts().median()
        near = (distances(links) <= 100_000).mean()
        said.append(
            f"The median linked gene has {per_gene:,g} of them, and {near:.0%} of all links span 100 kb or less."
        )
    return said


def warnings(results: Results) -> list[str]:
    """What the plan noted about the inputs, and what the results themselves give away."""
    model, links = results.model, results.links
    found = [sentence(note) for note in model.plan.notes] if model and model.plan else []
    for noun, table in (("element", results.elements), ("promoter", results.genes)):
        if table is not None and (flat := [name for name in track_columns(table) if not table[name].any()]):
            found.append(f"No {noun} has any signal of {in_words(flat)}. Check the files and their assembly.")
    if links is not None and links.empty:
        found.append("There are no links. Check the inputs, or lower the threshold.")
    if results.model_threshold is not None and results.threshold != results.model_threshold:
        found.append(
            f"The threshold {results.threshold:.3g} is not the model's own ({results.model_threshold:.3g}), "
            "so the model's precision and recall do not apply to these links."
        )
    figures = model.training.figures if model and model.training else {}
    worse = list(validation.warnings(results))
    if not worse and figures.get("aupr", 1) < figures.get("distance_aupr", 0):
        worse = ["In its own test, this model did worse than ranking the pairs by distance."]
    return found + worse
