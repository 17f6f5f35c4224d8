"""Track signal at the elements and promoters that have a link, against those that have none."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from distal.analysis.enrichment import Tally
from distal.analysis.scored import BASELINE, Figure, Resampling, Scored
from distal.arrays import Ints
from distal.genome import intervals
from distal.genome.signal import Track, extract
from distal.recipe import SignalSettings

# Every end is measured in a window of one width, or wide elements would win by their width.
WINDOW = 2500
MODEL_INPUT = "model input"


class LinkedSignal:
    """An end's distance, for the matched control, is that to its nearest partner among the scored pairs."""

    def __init__(self, tracks: Mapping[str, Track], model_inputs: Collection[str] = (), threads: int = 1) -> None:
        self._tracks, self._model_inputs, self._threads = tracks, model_inputs, threads
        self._parts: dict[str, list[pd.DataFrame]] = {"element": [], "promoter": []}

    def add(self, batch: Scored) -> None:
        ends = batch.ends
        self._add("element", batch, ends.element_row, ends.elements["chrom"], intervals.midpoints(ends.elements))
        self._add("promoter", batch, ends.promoter_row, ends.promoters["chrom"], ends.promoters["tss"].to_numpy())

    def _add(self, end: str, batch: Scored, row: Ints, chrom: pd.Series, position: Ints) -> None:
        # Distance is negated, so that one maximum finds both the nearest partner and whether there is a link.
        best = pd.DataFrame(batch.links | {BASELINE: -batch.distance}).groupby(row).max()
        self._parts[end].append(best.set_axis(pd.MultiIndex.from_arrays([chrom.astype("str"), position])))

    def figures(self, resampling: Resampling) -> list[Figure]:
        figures: list[Figure] = []
        for end, parts in self._parts.items():
            best = pd.concat(parts).groupby(level=[0, 1]).max()
            places = best.index.to_frame(index=False).set_axis(["chrom", "position"], axis=1)
            distance = -best.pop(BASELINE).to_numpy()
            links = {str(name): best[name].to_numpy() for name in best}
            windows = intervals.around(places, "position", WINDOW // 2)
            for track, values in extract(windows, self._tracks, SignalSettings(), self._threads).items():
                tally = Tally()
                tally.add(places["chrom"], places["position"].to_numpy(np.int64), distance, values.to_numpy(), links)
                about = Figure(evidence=f"{end}_signal", dataset=str(track))
                about = replace(about, note=MODEL_INPUT if track in self._model_inputs else "")
                figures += tally.figures(about, resampling, counted=False)
        return figures
