"""How alike the default model ranks the pairs from peaks, coverage and reads of one assay (Spearman's correlation).

usage: python benchmarks/formats_agree.py DATA

Both runs of a comparison score one list of elements. Distance is common to both, so the table also has the correlation
of the first with distance alone, and that of the two within bands of distance.
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd

from distal.formats.regions import read_regions
from distal.simulate.dataset import write_example

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from chain import rank_correlation, scores


def compare(name, assay, peaks, other, annotation, elements):
    first, second = (scores([(assay, file)], annotation, elements=elements) for file in (peaks, other))
    bands = first.groupby(pd.qcut(first["distance"], 10))
    return {
        "comparison": name,
        "pairs": len(first),
        "correlation": rank_correlation(first, second),
        "within bands": pd.Series([rank_correlation(band, second) for _, band in bands]).mean(),
        "distance alone": rank_correlation(first, first.assign(score=-first["distance"])),
    }


def main(data, folder):
    for name in ("H3K27ac.broadPeak", "DNase.narrowPeak"):
        peaks = read_regions(data / f"peaks/K562/{name}.gz")
        inside = (peaks["chrom"] == "chr9") & (peaks["start"] >= 4_000_000) & (peaks["end"] <= 6_000_000)
        peaks[inside].to_csv(folder / f"chr9.{name}", sep="\t", index=False)
    write_example(folder)
    real = folder / "chr9.H3K27ac.broadPeak", data / "formats/K562.H3K27ac.chr9_4-6Mb.bigWig"
    real += data / "annotation/ensembl_chr9_4-6Mb.hg19.gtf.gz", folder / "chr9.DNase.narrowPeak"
    rows = [compare("K562 chr9, H3K27ac peaks and bigWig", "H3K27ac", *real)]
    peaks = folder / "DNase.narrowPeak"
    for kind in ("bigWig", "bam"):
        files = peaks, folder / f"DNase.{kind}", folder / "annotation.gtf"
        rows.append(compare(f"simulated, DNase peaks and {kind}", "DNase", *files, peaks))
    print(pd.DataFrame(rows).round(3).to_string(index=False))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
