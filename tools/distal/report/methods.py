"""What it takes to describe and repeat a run: a methods paragraph, citations, checksums, parameters and versions."""

from collections.abc import Iterator
from importlib.metadata import version

import msgspec
import pandas as pd

from distal import __version__
from distal.genome.links import AT_PROMOTER, INACTIVE, SILENT
from distal.models.model import Model
from distal.report.charts import bases
from distal.report.content import Results, Section, Table, in_words
from distal.report.overview import sentence

_LIBRARIES = ("numpy", "pandas", "pyarrow", "numba", "scikit-learn", "pysam", "pyBigWig")
# By the name of a model, a learner or a feature set: the method, its short citation, and where it was published.
_SOURCES = {
    "ripple": ("RIPPLE", "Roy et al. 2015", "Nucleic Acids Research 43:8694, doi:10.1093/nar/gkv865"),
    "eagle": ("EAGLE", "Gao and Qian 2019", "PLoS Computational Biology 15:e1007436, doi:10.1371/journal.pcbi.1007436"),
    "abc": ("the ABC model", "Fulco et al. 2019", "Nature Genetics 51:1664, doi:10.1038/s41588-019-0538-0"),
    "regulation": ("ENCODE-rE2G", "Gschwind et al. 2023", "bioRxiv, doi:10.1101/2023.11.09.563812"),
}
_ELEMENTS = {
    "peaks": "merged peaks",
    "segmentation": "the enhancer states of a segmentation",
    "tiles": "tiles of the genome",
    "consensus": "the consensus of the tracks' peaks",
    "summits": "windows around the strongest peak summits",
}
_NEEDS = {
    "expression": "gene expression",
    "element_signal": "the elements' signal",
    "panel": "a panel of cell types",
    "contacts": "a contact map",
    "known_genes": "the model's stored values for known genes",
}
_GENES = {
    "coding_and_lncrna": "protein-coding and long non-coding genes",
    "coding": "protein-coding genes",
    "all": "genes",
}


def methods_section(results: Results) -> Section:
    model = results.model
    names = {model.name, model.training.learner if model.training else ""} if model else set()
    names |= {str(each.__struct_config__.tag) for each in model.recipe.features} if model and model.recipe else set()
    names |= {"abc"} if "regulation" in names else set()
    sources = [source for name, source in _SOURCES.items() if name in names]
    said = _paragraph(model, results) if model else [f"The results were summarised with Distal {__version__}."]
    if sources:
        said.append(f"The model builds on {in_words(f'{method} ({short})' for method, short, _ in sources)}.")
    if results.tables.keys() - {"metrics", "curves"} and _SOURCES["ripple"] not in sources:
        sources.append(_SOURCES["ripple"])
        said.append(f"The analysis of networks and cell types follows {_SOURCES['ripple'][1]}.")
    paragraphs = [" ".join(said), *(f"{short}. {place}" for _, short, place in sources)]
    return Section(title="Methods", paragraphs=paragraphs, tables=list(_tables(results)))


def _paragraph(model: Model, results: Results) -> list[str]:
    done = "The model was trained" if results.links is None else "Enhancer-gene links were predicted"
    said = [f"{done} with Distal {__version__}, model {model.title}."]
    roles = {each.role for each in model.plan.inputs} if model.plan else set()
    if recipe := model.recipe:
        if "pairs" in roles:
            said.append("The element-gene pairs were given as a list.")
        else:
            elements = "given as a list" if "elements" in roles else _ELEMENTS[recipe.elements.source]
            if recipe.elements.cut_to and recipe.elements.source == "peaks" and "elements" not in roles:
                elements += f", cut into pieces of at most {bases(recipe.elements.cut_to)}"
            said.append(
                f"Candidate elements were {elements}. They were paired with {_GENES[recipe.genes.gene_types]} whose "
                f"transcription start site (TSS) lay within {bases(recipe.pairs.max_distance)}."
            )
        used = list(model.plan.used.values() if model.plan else recipe.tracks)
        used += [words for need, words in _NEEDS.items() if need in recipe.needs]
        if used:
            said.append(f"Features were computed from {in_words(used)}.")
    if model.training and model.training.data:
        said.append(sentence(f"The training data were {model.training.data}"))
    if results.links is not None and results.threshold is not None:
        said.append(f"Links have a score of at least {results.threshold:.3g}.")
    links = results.links
    flags = {SILENT: "a silent gene", AT_PROMOTER: "an element at a promoter", INACTIVE: "an element without a peak"}
    if links is not None and (
        none := [what for flag, what in flags.items() if flag in links and not links[flag].any()]
    ):
        said.append(f"Pairs with {' or '.join(none)} were left out.")
    return said


def _tables(results: Results) -> Iterator[Table]:
    model = results.model
    if files := [*(model.plan.inputs if model and model.plan else ()), *results.files]:
        rows = [(f"{each.role} {each.name}".strip(), each.file, each.sha256) for each in files]
        yield Table("Input files", "", pd.DataFrame(rows, columns=["Input", "File", "SHA-256"]))
    settings = list(_settings(model, results.threshold)) if model else []
    if settings:
        yield Table("Parameters", "From the model file.", pd.DataFrame(settings, columns=["Step", "Settings"]))
    versions = [("Distal", __version__), *((name, version(name)) for name in _LIBRARIES)]
    yield Table(
        "Versions", "As installed where this report was made.", pd.DataFrame(versions, columns=["Software", "Version"])
    )


def _settings(model: Model, threshold: float | None) -> Iterator[tuple[str, str]]:
    if recipe := model.recipe:
        steps = msgspec.to_builtins(msgspec.structs.replace(recipe, known_genes=None))
        yield from ((step, _spelled(settings)) for step, settings in steps.items() if settings)
        if known := recipe.known_genes:
            yield "known genes", f"{in_words(known.columns)} of {len(known.ids.split()):,} genes"
    if model.training:
        yield "learner", model.training.learner
    if threshold is not None:
        yield "threshold", repr(threshold)


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_spelled(each)}" for name, each in value.items())
    return "; ".join(map(_spelled, value)) if isinstance(value, list | tuple) else str(value)
