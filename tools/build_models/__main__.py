"""python -m build_models DATA [NAME ...]: a module with `build(data, work)` builds the model of its name."""

import argparse
import importlib
import pkgutil
import tempfile
from pathlib import Path


def main() -> None:
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    modules = {each.name: importlib.import_module(f"build_models.{each.name}") for each in found if each.name[0] != "_"}
    builders = {name: module.build for name, module in modules.items() if hasattr(module, "build")}
    parser = argparse.ArgumentParser(prog="python -m build_models", description="Rebuild the shipped models.")
    parser.add_argument("data", type=Path, help="the folder of real data")
    parser.add_argument("names", nargs="*", metavar="name", help=f"by default all: {', '.join(builders)}")
    parser.add_argument("--work", type=Path, help="keep the intermediate files in this folder")
    given = parser.parse_args()
    if not given.data.is_dir():
        parser.error(f"{given.data} is not a folder")
    if unknown := set(given.names) - set(builders):
        parser.error(f"there is no model {', '.join(sorted(unknown))}; the models are {', '.join(builders)}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in given.names or builders:
            work = (given.work or Path(scratch)).resolve() / name
            work.mkdir(parents=True, exist_ok=True)
            builders[name](given.data.resolve(), work)


if __name__ == "__main__":
    main()
