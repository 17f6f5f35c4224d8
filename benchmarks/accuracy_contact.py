"""The contact tests: RIPPLE's Hi-C pairs, and BENGI's pairs of a cell line that training left out."""

import pandas as pd
from accuracy_tables import Bench, HeldOut, compare, scored

from build_models import contact
from build_models.ripple import TRACKS as RIPPLES_TEN
from build_models.steps import ANNOTATION, peak_tracks
from build_models.tables import Prepared
from distal.formats.tables import read_table
from distal.formats.writing import write_table
from distal.genome.pairs import PAIR_COLUMNS, distances

LEAST_ON_RIPPLE_PAIRS = {"K562": 0.91, "GM12878": 0.93}
LEAST_ON_BENGI = 0.24


def with_baselines(
    bench: Bench, title: str, cell_line: str, pairs: pd.DataFrame, maps: dict[str, pd.DataFrame]
) -> dict[str, float]:
    distance = distances(pairs)
    predictors = {name: table["score"].to_numpy() for name, table in maps.items()}
    predictors["nearest expressed gene"] = bench.nearest_expressed(pairs, cell_line, bench.data / ANNOTATION, distance)
    return compare(title, predictors | {"distance": -distance}, pairs["label"].to_numpy(bool), distance, "aupr")


def ripple_pairs(bench: Bench, cell_line: str) -> None:
    published = read_table(bench.data / "published" / "ripple" / f"{cell_line}.HiC.features.tsv.gz")
    path = bench.work / "ripple_pairs.parquet"
    write_table(path, published[[*PAIR_COLUMNS, "promoter_start", "promoter_end", "label"]])
    maps = {}
    for title, names in (("21 tracks", ()), ("RIPPLE's ten tracks", RIPPLES_TEN)):
        tracks = peak_tracks(bench.data, cell_line, names)
        ready = Prepared.of(bench.work / "ripple_pairs", tracks, bench.data / ANNOTATION, recipe="contact")
        table = read_table(ready.features("published", path))
        maps[f"`contact` recipe, {title}"] = HeldOut(table, "contact", folds=10).score(table)
    maps["RIPPLE's forest on its published features"] = HeldOut(published, "ripple", folds=10).score(published)
    for name in ("ripple", "eagle"):
        maps[f"`{name}`, as shipped"] = scored(
            bench.shipped(name, cell_line, RIPPLES_TEN if name == "ripple" else contact.FOUR[::2]), path
        )
    figures = with_baselines(bench, f"RIPPLE's Hi-C pairs of {cell_line}, AUPR", cell_line, published, maps)
    bench.require(
        f"RIPPLE's pairs of {cell_line}", figures["`contact` recipe, 21 tracks"], LEAST_ON_RIPPLE_PAIRS[cell_line]
    )


def bengi(bench: Bench) -> None:
    lines = contact.cell_lines(bench.data, bench.work / "bengi", contact.FOUR, bench.work)
    for left_out in ("K562", "HeLa-S3"):
        others = pd.concat(
            [read_table(table) for name, (_, table) in lines.items() if name != left_out], ignore_index=True
        )
        path = bench.data / "bengi" / f"{left_out}.HiC.tsv.gz"
        table = read_table(lines[left_out][0].features("bengi", path))
        maps = {"`contact`, four tracks": HeldOut(others, "contact", folds=5).score(table)}
        for name in ("ripple", "eagle"):
            maps[f"`{name}`, as shipped"] = scored(
                bench.shipped(name, left_out, RIPPLES_TEN if name == "ripple" else contact.FOUR[::2]), path
            )
        figures = with_baselines(bench, f"BENGI's Hi-C pairs of {left_out}, AUPR", left_out, table, maps)
        if left_out == "K562":
            bench.require("BENGI's pairs of K562", figures["`contact`, four tracks"], LEAST_ON_BENGI)


def run(bench: Bench) -> None:
    bench.work.mkdir(parents=True, exist_ok=True)
    bengi(bench)
    for cell_line in LEAST_ON_RIPPLE_PAIRS:
        ripple_pairs(bench, cell_line)
