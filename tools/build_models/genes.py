"""What the `regulation` model knows of each human gene, from cell types other than the K562 that it is trained on."""

import gzip
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd

from build_models.steps import EXPRESSION, EXPRESSION_COLUMNS
from distal.features.activity import Activity
from distal.features.context import Context
from distal.features.regulation import neighbourhood, promoter_level
from distal.formats.annotation import read_annotation
from distal.formats.expression import read_expression_matrix
from distal.formats.sheets import read_named_files
from distal.formats.tracks import open_signal
from distal.genome.genes import make_genes, name_keys
from distal.genome.known_genes import pack
from distal.models import store
from distal.recipe import GeneSettings, Recipe

REFSEQ = "annotation/refseq_genes.hg19.bed.gz"
LEFT_OUT = (EXPRESSION_COLUMNS["K562"], "E000")  # the second is a mixture of cell lines


def build(data: Path, work: Path) -> None:
    genes = make_genes(read_annotation(data / REFSEQ), GeneSettings())
    expression = read_expression_matrix(data / EXPRESSION).drop(columns=list(LEFT_OUT))
    levels = np.log2(expression.reindex(name_keys(genes["gene_id"])).to_numpy() + 1)
    promoters, neighbourhoods = [], []
    for name, path in read_named_files(data / "panel" / "samples.tsv"):
        if name not in LEFT_OUT:
            activity = Activity(Context(Recipe(tracks=("DNase",)), None, genes, {"DNase": [open_signal(path)]}))
            promoters.append(promoter_level(activity, activity.tss))
            neighbourhoods.append(neighbourhood(activity.distal_sites, activity.tss))
    usual = {
        "expression_median": np.median(levels, axis=1),
        "expression_spread": levels.std(axis=1),
        "expression_low": np.quantile(levels, 0.1, axis=1),
        "promoter": np.mean(promoters, axis=0),
        "promoter_spread": np.std(promoters, axis=0),
        "neighbourhood": np.mean(neighbourhoods, axis=0),
    }
    # Coarse values pack into a small file, and say as much.
    rounded = pd.DataFrame(usual).mul(32).round().div(32)
    table = pd.concat([genes[["gene_id", "symbol"]], rounded], axis=1).assign(length=genes["end"] - genes["start"])
    store.KNOWN_GENES.parent.mkdir(exist_ok=True)
    store.KNOWN_GENES.write_bytes(gzip.compress(msgspec.json.encode(pack(table.drop_duplicates("gene_id"))), mtime=0))
    store.known_genes.cache_clear()
