"""The jobs that test the Galaxy workflows, on simulated files. One without a job gets its tools' example inputs."""

from distal.wrappers.declaration import Example

_PEAKS = [("DNase", "DNase.narrowPeak"), ("CTCF", "CTCF.narrowPeak"), ("H3K27ac", "H3K27ac.broadPeak")]
_CELL_TYPE = {"tracks": _PEAKS, "annotation": "annotation.gtf", "expression": ["expression.tsv"]}
_LAB = {
    "tracks": [
        *(("ATAC", f"ATAC_rep{replicate}.{kind}") for replicate in (1, 2) for kind in ("narrowPeak", "bigWig")),
        ("H3K27ac", "H3K27ac.seacr.bed"),
    ],
    "annotation": "annotation.gtf",
    "expression": ["salmon.sf"],
    "gene_list": "gene_list.txt",
}
_LINKS = {"links": ["symbol", "score", "GENE"], "links_bedpe": ["GENE"], "links_interact": ["type=interact"]}


def _two_cell_types(table: str) -> list[tuple[str, str]]:
    return [(cell, f"{cell}.{table}.tsv") for cell in ("cell01", "cell02")]


JOBS: dict[str, dict[str, Example]] = {
    "predict": {
        "A typical lab: two ATAC replicates as peaks and bigWigs, SEACR peaks, a salmon table, and a list of genes": (
            Example(
                _LAB, _LINKS | {"element_table": ["ATAC", "H3K27ac"], "gene_table": ["expression"], "report": ["<html"]}
            )
        ),
    },
    "compare": {
        "Two cell types with their elements and genes, and gene sets": Example(
            {**{name: _two_cell_types(name) for name in ("links", "elements", "genes")}, "gene_sets": "gene_sets.gmt"},
            {"report": ["<html", "cell02"], "classes": ["cell01", "cell02"], "subnetworks": ["cell01", "cell02"]},
        ),
    },
    "train": {
        "Peaks and loops": Example(
            _CELL_TYPE | {"loops": ["loops.bedpe"], "folds": 2},
            {"model": ["distal-model", "trees"], "held_out_scores": ["fold", "score"]},
        ),
    },
}
