"""Labelled feature tables, made by the tools that the workflows chain, but in this process."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from build_models.steps import run_tool
from distal.models import store
from distal.models.planning import recipe_of
from distal.wrappers.declaration import NamedFile


@dataclass(frozen=True)
class Prepared:
    """A cell type's plan, genes and elements, in a folder of their own."""

    folder: Path
    tracks: Sequence[NamedFile]

    @classmethod
    def of(cls, folder: Path, tracks: Sequence[NamedFile], annotation: Path, **plan: Any) -> "Prepared":
        """`plan` is a model or a recipe, with expression if any."""
        ready, expression = cls(folder, tracks), {key: value for key, value in plan.items() if "expression" in key}
        run_tool("plan", tracks=tracks, annotation=annotation, out=ready.plan, **plan)
        run_tool("genes", annotation=annotation, tracks=tracks, model=ready.plan, out=ready.genes, **expression)
        run_tool("elements", tracks=tracks, genes=ready.genes, model=ready.plan, out=ready.elements)
        if recipe_of(store.read_model(ready.plan)).pairs.keep == "with_signal":
            for table, span in ((ready.elements, "region"), (ready.genes, "promoter")):
                plain = table.replace(folder / "plain.parquet")
                run_tool("extract", regions=plain, tracks=tracks, model=ready.plan, span=span, out=table)
        return ready

    @property
    def plan(self) -> Path:
        return self.folder / "plan.json"

    @property
    def genes(self) -> Path:
        return self.folder / "genes.parquet"

    @property
    def elements(self) -> Path:
        return self.folder / "elements.parquet"

    def labelled(self, name: str, *, max_distance: int | None = None, **measured: Any) -> Path:
        """All pairs that the measurements could have found, with their labels."""
        pairs, out = self.folder / "pairs.parquet", self.folder / f"{name}.labelled.parquet"
        run_tool(
            "pairs", elements=self.elements, genes=self.genes, model=self.plan, max_distance=max_distance, out=pairs
        )
        run_tool("label", pairs=pairs, genes=self.genes, model=self.plan, drop_untested=True, out=out, **measured)
        pairs.unlink()
        return out

    def features(self, name: str, pairs: Path) -> Path:
        out = self.folder / f"{name}.features.parquet"
        ends = {"elements": self.elements, "genes": self.genes, "tracks": self.tracks}
        run_tool("features", pairs=pairs, model=self.plan, out=out, **ends)
        return out
