import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from distal import choices
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, ModelInput, Output, tool

log = logging.getLogger(__name__)
COLUMNS = {"chrom, start, end": "the element, in BED coordinates", "element_id": "its name"}
SAMPLES = {"elements": ["elements.tsv", "elements_from_reads.tsv"], "plans": ["plan.json"], "model": "plan.json"}


@tool(
    stage=32,
    examples=[
        Example(
            SAMPLES | {"out": "pooled_elements.tsv", "out_model": "pooled_model.json"},
            {"out": ["element_id"], "out_model": ["distal-model"]},
        )
    ],
)
def pool(
    *,
    elements: Annotated[
        Sequence[Path], Input("Elements of each sample", "From `distal elements`, or BED.", kind=kinds.REGIONS)
    ],
    plans: Annotated[
        Sequence[Path], Input("Plan of each sample", "From `distal plan`; needed for the model.", kind=kinds.MODEL)
    ] = (),
    model: Annotated[str, ModelInput("Model", "The one that the plans were made for.")] = choices.DEFAULT_MODEL,
    out: Annotated[Path, Output("Elements for all", kind=kinds.TABLE, filename="elements.tsv", columns=COLUMNS)],
    out_model: Annotated[Path | None, Output("Model for all", kind=kinds.MODEL, filename="model.json")] = None,
) -> None:
    """Give several samples one set of elements and one form of a model, so that their maps compare.

    Where the samples' elements overlap, the one that ranks highest in its own sample stays, so elements keep their
    widths. The form of the model is the best one for which every sample has the inputs.
    """
    from distal.errors import InputError, blaming
    from distal.formats.regions import read_elements
    from distal.formats.writing import write_table
    from distal.genome.intervals import contigs_of, require_shared_contig
    from distal.genome.pooling import pool_elements
    from distal.models import store
    from distal.models.pooling import best_for_all

    if bool(plans) != bool(out_model):
        raise InputError("--plans and --out-model go together")
    if out_model:
        chosen = best_for_all(store.variants(model), [store.read_model(path) for path in plans])
        store.write_model(out_model, chosen)
        log.info("model for all samples: %s", chosen.title)
    tables = [read_elements(path) for path in elements]
    for path, table in zip(elements, tables, strict=True):
        with blaming(elements[0], path):
            require_shared_contig(contigs_of(tables[0]["chrom"]), contigs_of(table["chrom"]))
    pooled = pool_elements(tables)
    write_table(out, pooled)
    log.info("%s elements for %d samples", f"{len(pooled):,}", len(tables))
