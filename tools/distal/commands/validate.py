import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, ModelInput, NamedFile, NamedInput, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = {
    "evidence, dataset": "labels, crispr, loops, eqtls, contacts, element_signal or promoter_signal; its file or track",
    "predictor": "a score column, a rival map, or the baseline `distance`",
    "versus": "if filled, the row is the predictor's figure less this one's",
    "subset": "all pairs, a distance band, a ratio of positives to negatives, or distance-matched",
    "metric, value": "the figure",
    "low, high, p_value": "its 95% bootstrap interval; the test of no difference or no enrichment",
    "n, positives": "the pairs or links behind the figure, and those of them that the measurement supports",
    "note": "`model input` for a track that the model read, and which so cannot validate it",
}
CURVE_COLUMNS = {
    "evidence, predictor": "as in the figures",
    "threshold, precision, recall, false_positive_rate": "a point of the precision-recall and ROC curves",
}
ACCURACY = {"scores": "held_out.tsv", "out": "metrics.tsv", "out_curves": "curves.tsv", "rounds": 100}
EVIDENCE = {"crispr": "crispr.tsv", "loops": ["loops.bedpe"], "eqtls": ["eqtls.tsv"], "contacts": "contacts.cool"}
MAP = {"scores": "scores.tsv", "model": "model.json", "genes": "genes.tsv", "rivals": [("links", "links.tsv")]}
TRACKS = [("DNase", "DNase.narrowPeak"), ("H3K4me3", "H3K4me3.broadPeak")]


@tool(
    stage=130,
    cites=(shared.RIPPLE, shared.EAGLE),
    examples=[
        Example(ACCURACY, {"out": ["auroc", "distance"], "out_curves": ["precision"]}),
        Example(
            MAP | EVIDENCE | {"tracks": TRACKS, "rounds": 20, "out": "enrichment.tsv"},
            {"out": ["crispr", "fold_enrichment", "eqtls", "median_top", "promoter_signal", "model input"]},
        ),
    ],
)
def validate(
    *,
    scores: Annotated[Path, Input("Scores", "Ours, or ABC's, ENCODE-rE2G's, EAGLE's or RIPPLE's.", kind=kinds.TABLE)],
    rivals: Annotated[
        Sequence[NamedFile], NamedInput("Rival maps", "To set beside the scores.", kind=kinds.TABLE, singular="rivals")
    ] = (),
    crispr: Annotated[Path | None, Input("CRISPR screen", "As in the field's benchmark.", kind=kinds.TABLE)] = None,
    loops: Annotated[
        Sequence[Path], Input("Loops", "BEDPE, HiCCUPS, ibed or FitHiChIP; each is one test.", kind=kinds.INTERACTIONS)
    ] = (),
    eqtls: Annotated[Sequence[Path], Input("eQTLs", "GTEx pairs; each is one test.", kind=kinds.INTERACTIONS)] = (),
    contacts: Annotated[
        Path | None, Input("Contact map", ".hic, .cool, .mcool, or BEDPE with a value.", kind=kinds.CONTACTS)
    ] = None,
    tracks: shared.Tracks = (),
    genes: shared.Genes = None,
    model: Annotated[
        str | None, ModelInput("Model that made the scores", "For its threshold, promoters and tracks.")
    ] = None,
    threshold: Annotated[
        float | None, Option("Threshold", "The least score of a link; the model's by default.")
    ] = None,
    columns: Annotated[
        Sequence[str], Option("Score columns", "The first is tested against the others.", advanced=True)
    ] = (),
    rival_thresholds: Annotated[
        Sequence[float], Option("The rivals' thresholds", "One each. By default every row is a link.", advanced=True)
    ] = (),
    combine: Annotated[
        Literal["max", "sum", "mean"] | None,
        Option("Several elements in a tested one", "By default ABC's sum, rE2G's mean, else the max.", advanced=True),
    ] = None,
    baits: Annotated[
        Path | None, Input("Baits", "A loop could be found if an end is on one.", kind=kinds.REGIONS, advanced=True)
    ] = None,
    tested: Annotated[
        Path | None, Input("Tested regions", "Or if both ends are in them.", kind=kinds.REGIONS, advanced=True)
    ] = None,
    any_distance: Annotated[
        bool, Option("Count pairs that are shorter or longer than every loop", advanced=True)
    ] = False,
    slop: Annotated[int, Option("Widen anchors by", "Bases on each side.", minimum=0, advanced=True)] = 0,
    resolution: Annotated[
        int | None, Option("Contact bins", "By default the finest of 5 kb or more.", minimum=1, advanced=True)
    ] = None,
    contacts_contig: Annotated[
        str | None, Option("Contig of the contacts", "For a list of two positions and a value.", advanced=True)
    ] = None,
    rounds: Annotated[int, Option("Bootstrap rounds", minimum=0, maximum=10_000, advanced=True)] = 1000,
    seed: shared.Seed = 0,
    out: Annotated[Path, Output("Figures", kind=kinds.SPREADSHEET, filename="metrics.tsv", columns=COLUMNS)],
    out_curves: Annotated[
        Path | None, Output("Curves", kind=kinds.SPREADSHEET, filename="curves.tsv", columns=CURVE_COLUMNS)
    ] = None,
    threads: shared.Threads = 1,
) -> None:
    """Judge scores, ours or anyone's, against measurements, beside the distance baseline.

    The table's own labels and a CRISPR screen give accuracy. Loops, eQTLs and tracks give the enrichment of the links,
    and a contact map the counts of the best against the worst tenth. Each comes with a distance-matched control.
    """
    import numpy as np
    import pandas as pd

    from distal.analysis import validation
    from distal.analysis.accuracy import OwnLabels
    from distal.analysis.contact_counts import ContactCounts
    from distal.analysis.crispr import Screen, usual_combination
    from distal.analysis.enrichment import eqtl_support, loop_support
    from distal.analysis.linked_signal import LinkedSignal
    from distal.analysis.scored import Evidence, Resampling, figure_table
    from distal.assays import find_track
    from distal.errors import FileError, InputError, blaming
    from distal.formats.contacts import open_contacts
    from distal.formats.crispr import read_crispr
    from distal.formats.eqtls import read_eqtls
    from distal.formats.links import link_batches, score_columns
    from distal.formats.loops import read_loops
    from distal.formats.regions import read_regions
    from distal.formats.tables import column_names, read_genes
    from distal.formats.tracks import open_tracks, require_contigs
    from distal.formats.writing import write_table
    from distal.genome import agreement, labels
    from distal.genome.intervals import around
    from distal.genome.matching import GeneStarts
    from distal.models.planning import recipe_of
    from distal.models.store import variants

    has_labels, measured = "label" in column_names(scores), bool(crispr or loops or eqtls or contacts or tracks)
    if not has_labels and not measured:
        raise FileError(scores, "has no column 'label'; give --crispr, --loops, --eqtls, --contacts or --tracks")
    if out_curves and not (has_labels or crispr):
        raise InputError("curves need a column 'label' in the scores, or --crispr")
    if len(rival_thresholds) not in (0, len(rivals)):
        raise InputError(f"there are {len(rivals)} rival maps but {len(rival_thresholds)} thresholds for them")
    if threshold is None and (model or loops or eqtls or tracks):
        threshold = shared.threshold_of(model)
    columns, recipe = columns or score_columns(scores), shared.settings_of(model)
    rivals = [(name or path.name, path) for name, path in rivals]
    validation.require_distinct([*columns, *(name for name, _ in rivals)])
    gene_table = read_genes(genes) if genes else None

    thresholds = {} if threshold is None else dict.fromkeys(columns, threshold)
    combinations, others = {name: combine or usual_combination(name) for name in columns}, {}
    for (name, path), least in zip(rivals, rival_thresholds or [-np.inf] * len(rivals), strict=True):
        column = score_columns(path)[0]
        batches = (batch.assign(score=batch[column]) for batch in link_batches(path, [column], gene_table))
        thresholds[name], combinations[name] = least, usual_combination(column)
        others[name] = validation.Rival(batches, combinations[name])

    evidence: list[tuple[Path | None, Evidence]] = [(None, OwnLabels())] if has_labels else []
    placed: dict[Path, pd.DataFrame] = {}
    if crispr:
        screen = Screen(crispr.name, read_crispr(crispr), combinations, thresholds, gene_table)
        for name, rival in others.items():
            screen.add_rival(name, rival.batches)
        evidence.append((crispr, screen))
    regions = read_regions(baits) if baits else None, read_regions(tested) if tested else None
    for path, name in _named(loops):
        placed[path] = table = read_loops(path)
        reach = labels.Reach(*regions, *((None, None) if any_distance else labels.loop_range(table)))
        evidence.append((path, loop_support(name, table, reach, slop)))
    for path, name in _named(eqtls):
        placed[path] = table = read_eqtls(path)
        evidence.append((path, eqtl_support(name, table)))
    if contacts:
        matrix = open_contacts(contacts, resolution=resolution, contig=contacts_contig)
        evidence.append((contacts, ContactCounts(contacts.name, matrix, seed)))
        placed[contacts] = pd.DataFrame({"chrom": matrix.contigs})
    if opened := open_tracks(tracks):
        needed = [each for form in (variants(model) if model else ()) for each in recipe_of(form).tracks]
        read = {track for each in needed if (track := find_track(each, opened))}
        evidence.append((None, LinkedSignal(opened, read, threads)))

    starts = GeneStarts()
    pairs = link_batches(scores, columns, gene_table, placed=measured or bool(rivals))
    for batch in validation.scored_batches(pairs, columns, thresholds, others, gene_table, recipe.genes):
        if measured:
            starts.add(batch.pairs)
        for _, each in evidence:
            each.add(batch)
    if measured:
        require_contigs(opened, starts.table, scores)
        lengths = {signal.source: signal.lengths for track in opened.values() for signal in track}
        lengths |= {str(contacts): matrix.lengths} if contacts else {}
        agreement.require_lengths_fit(lengths, agreement.Source(str(scores), around(starts.table, "tss", 0)))
    figures = []
    for source, each in evidence:
        with blaming(scores, source):
            if source in placed:
                starts.require_assembly_of(placed[source])
            figures += each.figures(Resampling(rounds, seed))
    write_table(out, table := figure_table(figures))
    if out_curves:
        curves = [each.labelled.curves() for _, each in evidence if isinstance(each, OwnLabels | Screen)]
        write_table(out_curves, pd.concat(curves))
    log.info("\n".join(validation.summary(table)))


def _named(paths: Sequence[Path]) -> list[tuple[Path, str]]:
    """Each file with its name, and its number too if another has that name."""
    names = [path.name for path in paths]
    return [
        (path, path.name if names.count(path.name) == 1 else f"{path.name} ({number})")
        for number, path in enumerate(paths, 1)
    ]
