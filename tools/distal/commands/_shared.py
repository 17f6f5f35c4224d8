"""Parameters and example inputs that several tools share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from distal import assays
from distal.wrappers import kinds
from distal.wrappers.declaration import Cores, Input, ModelInput, NamedFile, NamedInput, Option

if TYPE_CHECKING:
    from distal.recipe import Recipe

RIPPLE, EAGLE = "10.1093/nar/gkv865", "10.1371/journal.pcbi.1007436"

Tracks = Annotated[
    Sequence[NamedFile],
    NamedInput(
        "Tracks",
        "Peaks, bigWig, bedGraph or reads, each named after its assay. Files with one name are replicates.",
        kind=kinds.TRACK,
        singular="track",
        names=assays.KNOWN,
    ),
]
Annotation = Annotated[Path, Input("Gene annotation", "GTF, GFF3, BED or a table.", kind=kinds.ANNOTATION)]
Expression = Annotated[
    Sequence[Path],
    Input(
        "Expression", "TPM, FPKM or counts, by gene or transcript. Several files are replicates.", kind=kinds.EXPRESSION
    ),
]
ExpressionColumn = Annotated[str | None, Option("Expression column", "The sample to use, if the file has several.")]
Genes = Annotated[Path | None, Input("Genes table", "From `distal genes`.", kind=kinds.TABLE)]
GeneList = Annotated[Path | None, Input("File of genes of interest", "Ids or symbols.", kind=kinds.LIST)]
GeneNames = Annotated[str | None, Option("Genes of interest", "Ids or symbols, apart by commas or blanks.")]
SettingsModel = Annotated[
    str | None, ModelInput("Model to take the settings from", "Usually from `distal plan`. Options win over it.")
]
Contacts = Annotated[
    Path | None,
    Input(
        "Contact map",
        "For the abc model: .hic, .cool, .mcool, or BEDPE with a value.",
        kind=kinds.CONTACTS,
        advanced=True,
    ),
]
Threads = Annotated[int, Cores("Threads", "All cores by default.")]
Seed = Annotated[int, Option("Random seed", minimum=0, advanced=True)]

PAIR_COLUMNS = {
    "chrom, start, end": "the element, in BED coordinates",
    "element_id": "the element's name",
    "gene_id, symbol, tss": "the gene and its transcription start site",
    "distance": "from the element's midpoint to the TSS",
}
EXAMPLE_TRACKS = [("DNase", "DNase.narrowPeak"), ("CTCF", "CTCF.narrowPeak"), ("H3K27ac", "H3K27ac.broadPeak")]


def settings_of(model: str | None) -> "Recipe":
    """The model's recipe, or the defaults. The forms of a shipped model differ only in tracks and features."""
    from distal.models.planning import recipe_of
    from distal.models.store import variants
    from distal.recipe import Recipe

    return Recipe() if model is None else recipe_of(variants(model)[0])


def wanted_genes(gene_list: Path | None, gene_names: str | None) -> list[str]:
    from distal.formats.sheets import read_gene_list, split_names

    return (read_gene_list(gene_list) if gene_list else []) + split_names(gene_names or "")


def threshold_of(model: str | None) -> float:
    from distal.errors import InputError
    from distal.models.store import variants

    values = {form.threshold.value if form.threshold else None for form in variants(model)} if model else {None}
    if len(values) > 1:
        raise InputError(
            f"each form of {model!r} has its own threshold; give the file from `distal plan`, or --threshold"
        )
    if (value := values.pop()) is None:
        raise InputError("give --threshold, or a --model that has one")
    return value
