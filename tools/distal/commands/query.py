import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from distal.commands import _cell_types as cells
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, Kind, ModelInput, Option, tool

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)
VARIANTS = Kind(("vcf", "vcf_bgzip", "bed", "interval", "tabular", "tsv", "csv", "txt"), "data_3498")
SIZES = Kind(("len", "tabular", "txt"), "data_1249")
ANSWERS = {
    "query, locus": "the gene, variant or region as given, and its place counted from 1",
    "cell_type, answer": "link, or the reason that there is none",
    **shared.PAIR_COLUMNS,
    "score": "of the link, or of a gene's best pair",
    "nearest_gene": "by TSS; it needs the genes table",
}
RANKING = {
    "credible_set, rank, gene_id, symbol": "a set's genes, the likeliest first; empty for a set without a link",
    "support": "the sum over the set's variants of posterior probability times score",
    "cell_type, cell_types": "the cell type with most support, and how many have any",
    "variant, pip, chrom, start, end, element_id, score": "the variant and the link that give most",
    "lead_variant, lead_pip, nearest_gene": "for comparison: the set's likeliest variant, and the gene nearest to it",
}
ENRICHMENT = {
    "cell_type, linked_variants, variants, linked_background, background": "how many lie in a linked element",
    "fold, pip_fold": "the variants' share over the background's; and with variants weighted by probability",
    "p_value, q_value": "Fisher's one-sided test, and Benjamini-Hochberg over the cell types",
}
EXAMPLES = [
    Example(
        {
            "links": [("sim", "links.tsv")],
            "elements": [("sim", "elements.tsv")],
            "genes": "genes.tsv",
            "variants": "credible_sets.tsv",
            "background": "background_variants.bed",
            "chrom_sizes": "chrom.sizes",
            "out": "variant_links.tsv",
            "out_ranking": "credible_genes.tsv",
            "out_enrichment": "variant_enrichment.tsv",
        },
        {"out": ["simvar1", "no element"], "out_ranking": ["set01", "GENE"], "out_enrichment": ["sim", "pip_fold"]},
    ),
    Example(
        {"scores": "scores.tsv", "model": "model.json", "genes": "genes.tsv", "gene_names": "GENE1,NOSUCH"}
        | {"out": "gene_links.tsv"},
        {"out": ["SIMG00001", "unknown gene"]},
    ),
]


@tool(stage=160, examples=EXAMPLES)
def query(
    *,
    gene_names: shared.GeneNames = None,
    gene_list: shared.GeneList = None,
    loci: Annotated[
        str | None, Option("Positions or regions", "Such as chr8:128413305 or chr8:128400000-128420000, from 1.")
    ] = None,
    variants: Annotated[
        Path | None,
        Input("Variants or regions", "VCF, BED, a list of chr:pos, or credible sets: chrom, pos, pip.", kind=VARIANTS),
    ] = None,
    background: Annotated[
        Path | None, Input("Background variants", "For each cell type's enrichment.", kind=VARIANTS)
    ] = None,
    links: cells.Links = (),
    elements: cells.Elements = (),
    genes: Annotated[
        Path | None, Input("Genes table", "For nearest genes, promoters and unknown names.", kind=kinds.TABLE)
    ] = None,
    scores: Annotated[
        Path | None,
        Input("Scores of one cell type", "They tell why a gene has no link, and can replace links.", kind=kinds.TABLE),
    ] = None,
    model: Annotated[str | None, ModelInput("Model to take the threshold from", "For scores without links.")] = None,
    threshold: cells.Threshold = None,
    score_column: cells.ScoreColumn = None,
    chrom_sizes: Annotated[
        Path | None, Input("Contig lengths of the links' assembly", "To check the variants against.", kind=SIZES)
    ] = None,
    out: Annotated[Path, cells.table("Answers", "query.tsv", ANSWERS)],
    out_ranking: Annotated[Path | None, cells.table("Genes of credible sets", "credible_genes.tsv", RANKING)] = None,
    out_enrichment: Annotated[
        Path | None, cells.table("Enrichment of the variants", "variant_enrichment.tsv", ENRICHMENT)
    ] = None,
) -> None:
    """Look up the links of genes, regions or variants, in one or many cell types.

    What has no link stays in the answer, with the reason. Positions count from 1, except in BED, and must be of the
    links' assembly. If nothing is asked, the answer is only a header.
    """
    names = list(dict.fromkeys(shared.wanted_genes(gene_list, gene_names)))
    if not (names or loci or variants or background or out_ranking or out_enrichment):
        out.write_text("\t".join(cells.headings(ANSWERS)) + "\n")
        log.info("no gene, position or variant was asked for")
        return

    import pandas as pd

    from distal.analysis import queries
    from distal.analysis import variants as statistics
    from distal.errors import InputError, blaming
    from distal.formats.gene_rows import read_gene_rows
    from distal.formats.tables import read_genes
    from distal.formats.writing import write_batches
    from distal.genome.links import select_links

    if not (links or scores) or (scores and len(links) > 1):
        raise InputError("give --links of any number of cell types, or --scores of one")
    if not links and threshold is None:
        threshold = shared.threshold_of(model)
    maps = [("sample", scores)] if scores and not links else links
    given = cells.CellTypes(maps, elements, (), threshold, score_column)
    gene_table = read_genes(genes) if genes else None
    if gene_table is not None and len(maps) > 1:
        gene_table = gene_table.drop(columns="expression", errors="ignore")  # it is that of only one of them
    asked = _Loci(loci, variants, background, chrom_sizes)
    if out_ranking and "pip" not in asked.table:
        raise InputError("ranking genes needs --variants with posterior probabilities, in a column such as pip")
    if bool(background) != bool(out_enrichment):
        raise InputError("an enrichment needs both --background and --out-enrichment")
    places = queries.describe_loci(asked.table, gene_table) if len(asked.table) else None
    with blaming(background):
        enrichment = None if asked.background is None else statistics.Enrichment(asked.table, asked.background)
    own_scores = read_gene_rows(scores, names, given.score_column(scores), gene_table) if scores and names else None
    support, tally = [], Counter[object]()

    def answers() -> Iterator[pd.DataFrame]:
        for name in given.names:
            if own_scores is not None and places is None and not links and threshold is not None:
                found = select_links([own_scores], threshold)
            else:
                found = given.links(name, gene_table)
            cell_type = queries.Map(name, found, None if places is None else given.elements(name), own_scores)
            parts = [queries.links_of_genes(names, cell_type, gene_table)] if names else []
            if places is not None:
                asked.check(name, found, cell_type.elements, gene_table)
                parts.append(queries.links_of_loci(places, cell_type, gene_table))
                support.extend([statistics.gene_support(places, parts[-1])] if out_ranking else [])
            if enrichment:
                enrichment.add(name, found)
            for part in parts:
                tally.update(part["answer"].value_counts().to_dict())
                yield part

    write_batches(out, answers())
    log.info("answers: %s", "; ".join(f"{answer} {count:,}" for answer, count in tally.most_common()))
    if places is not None and out_ranking:
        cells.write_columns(out_ranking, statistics.rank_genes(places, pd.concat(support)), RANKING)
    if enrichment:
        cells.write_columns(out_enrichment, enrichment.table(), ENRICHMENT)


class _Loci:
    """The positions that are asked for, with the checks that they are of the links' assembly."""

    def __init__(self, loci: str | None, variants: Path | None, background: Path | None, sizes: Path | None) -> None:
        import pandas as pd

        from distal.analysis.variants import require_same_lengths, require_within
        from distal.errors import InputError, blaming
        from distal.formats.regions import read_contig_lengths
        from distal.formats.variants import parse_loci, read_variants, stated_lengths

        read = {path: read_variants(path) for path in (variants, background) if path}
        self._parts: list[tuple[object, pd.DataFrame]] = [("--loci", parse_loci(loci))] if loci else []
        self._parts += [(variants, read[variants])] if variants else []
        if background and not self._parts:
            raise InputError("an enrichment needs --variants")
        self.table = pd.concat([part for _, part in self._parts] or [pd.DataFrame()], ignore_index=True)
        self.table = self.table.fillna({"credible_set": ""})
        self.background = read[background] if background else None
        self._parts += [(background, read[background])] if background else []
        self._stated = {path: stated_lengths(path) for path in read}
        if sizes:
            lengths = read_contig_lengths(sizes)
            for path, stated in self._stated.items():
                with blaming(path, sizes):
                    require_same_lengths(stated, lengths)
            for source, part in self._parts:
                with blaming(source, sizes):
                    require_within(part, lengths, "the variants")
        elif self._parts and not any(self._stated.values()):
            log.info("the positions are taken to be of the links' assembly; --chrom-sizes gives a check of that")

    def check(self, name: str, *tables: "pd.DataFrame | None") -> None:
        """Against a cell type's links, elements and genes."""
        from distal.analysis.variants import require_within
        from distal.errors import InputError, blaming
        from distal.genome.intervals import contigs_of, require_shared_contig

        known = [table for table in tables if table is not None]
        contigs = [contig for table in known for contig in contigs_of(table["chrom"])]
        for source, part in self._parts:
            try:
                with blaming(source, f"the links of {name}"):
                    require_shared_contig(contigs_of(part["chrom"]), dict.fromkeys(contigs))
            except InputError as error:
                if len(known) > 1:
                    raise
                log.warning("%s", error)  # links alone may be those of a few genes
        for path, stated in self._stated.items():
            for table in known if stated else ():
                with blaming(path):
                    require_within(table, stated, f"the elements or genes of {name}")
