"""Validate the `ripple` model's K562 map on real data, and print the tables of docs/validation.md.

Usage: python benchmarks/enrichment.py ../shared/data [--run FOLDER]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

LOOPS = ("K562.POLR2A-ChIA-PET.bedpe.gz", "K562.CTCF-ChIA-PET.bedpe.gz", "K562.HiCCUPS.txt.gz")
PREDICTORS = {"score": "`ripple`", "authors": "authors' map", "distance": "nearest pairs"}


def distal(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "distal", *map(str, arguments)], check=True)


def predict(data: Path, folder: Path) -> None:
    distal(
        *("run", "--model", "ripple", "--tracks", data / "peaks/K562/tracks.tsv", "--out-dir", folder),
        *("--annotation", data / "annotation/gencode_v10_genes.hg19.gtf.gz"),
        *("--expression", data / "expression/roadmap.RPKM.tsv.gz", "--expression-column", "E123"),
    )


def validate(data: Path, run: Path, out: Path) -> pd.DataFrame:
    distal(
        *("validate", "--quiet", "--scores", run / "scores.parquet", "--model", "ripple", "--out", out),
        *("--genes", run / "genes.tsv", "--rivals", f"authors={data / 'published/ripple/K562.predictions.tsv.gz'}"),
        *("--loops", *(data / "interactions" / name for name in LOOPS), "--tracks", data / "peaks/K562/tracks.tsv"),
        *("--contacts", data / "interactions/K562.HiC.chr22.25kb.txt.gz", "--contacts-contig", "chr22"),
    )
    figures = pd.read_table(out, dtype={"n": "Int64"}).fillna({"versus": "", "note": ""})
    return figures.assign(predictor=figures["predictor"].map(PREDICTORS))


def show(title: str, table: pd.DataFrame) -> None:
    rows = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
    print(f"\n{title}\n", *(f"| {' | '.join(map(str, row))} |" for row in rows), sep="\n")


def spread(figures: pd.DataFrame, rows: list[str], columns: str, cell: str) -> pd.DataFrame:
    cells = figures.assign(cell=[cell.format(**row) for row in figures.to_dict("records")])
    return cells.pivot_table("cell", rows, columns, aggfunc="first", sort=False).reset_index()


def report(figures: pd.DataFrame) -> None:
    is_paired, interval = figures["versus"] != "", "{value:.2f} ({low:.2f} to {high:.2f})"
    folds = figures[~is_paired & (figures["metric"] == "fold_enrichment")]
    loops = folds[folds["evidence"] == "loops"]
    loops = loops.assign(supported=[f"{row.positives:,.0f} of {row.n:,.0f}" for row in loops.itertuples()])
    show("Fold enrichment in loops", spread(loops, ["dataset", "predictor", "supported"], "subset", interval))
    paired = figures[is_paired & (figures["evidence"] == "loops")]
    show("`ripple` less the others, paired", spread(paired, ["dataset", "versus"], "subset", interval))

    contacts = figures[figures["evidence"] == "contacts"]
    tests = contacts[contacts["metric"] == "ks"]
    contacts = pd.concat([contacts, tests.assign(metric="p", value=tests["p_value"])])
    show("Contact counts", spread(contacts, ["predictor", "subset", "n"], "metric", "{value:.3g}"))

    signal = folds[folds["evidence"].str.endswith("signal") & (folds["subset"] == "distance-matched")]
    signal = signal[signal["predictor"] == PREDICTORS["score"]]
    show("Signal at linked ends, distance-matched", spread(signal, ["dataset", "note"], "evidence", interval))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data")
    parser.add_argument("--run", type=Path, help="the output of `distal run --model ripple` on K562, if you have it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.run is None:
            predict(arguments.data, Path(folder))
        report(validate(arguments.data, arguments.run or Path(folder), Path(folder) / "figures.tsv"))


if __name__ == "__main__":
    main()
