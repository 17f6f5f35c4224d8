"""What the builds of all shipped models share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from distal import cli
from distal.models import store
from distal.models.model import Model
from distal.terminal import engine
from distal.wrappers.declaration import NamedFile

ANNOTATION, EXPRESSION = "annotation/gencode_v10_genes.hg19.gtf.gz", "expression/roadmap.RPKM.tsv.gz"
EXPRESSION_COLUMNS = {"K562": "E123", "GM12878": "E116", "HeLa-S3": "E117", "H1-hESC": "E003"}
SMALL_SETS = {
    title: tuple(title.split("+")) for title in ("DNase", "H3K27ac", "DNase+H3K27ac", "DNase+CTCF", "H3K27ac+CTCF")
}


def peak_tracks(data: Path, cell_line: str, names: Sequence[str] = ()) -> list[NamedFile]:
    """A cell line's peak files: all, or those of the named assays."""
    files = cli.read_sheet(data / "peaks" / cell_line / "tracks.tsv")
    return [(name, path) for name, path in files if not names or name in names]


def gene_inputs(data: Path, cell_line: str) -> dict[str, Any]:
    """The annotation and a cell line's expression, as tools and workflows take them."""
    column = EXPRESSION_COLUMNS[cell_line]
    return {"annotation": data / ANNOTATION, "expression": [data / EXPRESSION], "expression_column": column}


def run_tool(name: str, /, **arguments: Any) -> None:
    """Run a tool in this process: run_tool("extract", regions=path, tracks=[("CTCF", path)], out=path)."""
    words = [name]
    for key, value in arguments.items():
        flag, values = "--" + key.replace("_", "-"), value if isinstance(value, list | tuple) else [value]
        if value is None or value is False or not values:
            continue
        if isinstance(values[0], tuple):
            words += [f"{flag.removesuffix('s')}={label}={path}" for label, path in values]
        else:
            words += [flag] if value is True else [flag, *map(str, values)]
    cli.main(words)


def run_workflow(name: str, out_dir: Path, /, **inputs: Any) -> dict[str, Path]:
    """Run a shipped workflow with cwltool, and give each output's file. Inputs are written as for `run_tool`."""

    def records(value: Any) -> Any:
        if isinstance(value, tuple):
            return {"name": value[0], "file": value[1]}
        return [records(each) for each in value] if isinstance(value, list) else value

    return engine.run_workflow(name, {key: records(value) for key, value in inputs.items()}, out_dir)


def ship(name: str, forms: Mapping[str, Model]) -> None:
    """Replace a shipped model by these forms, each under its file's stem, and without the record of a run."""
    folder = store.SHIPPED / name
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.json.gz"):
        stale.unlink()
    for stem, model in forms.items():
        model.check()
        store.write_model(folder / f"{stem}.json.gz", replace(model, name=name, plan=None))
