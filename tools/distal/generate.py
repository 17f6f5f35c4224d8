"""Write everything that comes from the tools' declarations: `python -m distal.generate CHECKOUT`."""

import sys
from collections.abc import Collection
from pathlib import Path

from distal import commands
from distal.wrappers import conda, cwl, galaxy, reference, samples

GENERATED = ("cwl/tools/*.cwl", "galaxy_wrappers/*.xml", "galaxy_wrappers/workflows/*.yml")
ENTRY_POINTS = "[options.entry_points]\nconsole_scripts =\n"


def generated(root: Path) -> dict[Path, str]:
    tools = commands.load_all()
    scripts = "".join(
        f"    {name} = distal.cli:main\n" for name in ["distal", *(f"distal-{tool.name}" for tool in tools)]
    )
    files = {root / "cwl" / "tools" / f"{tool.name}.cwl": cwl.describe(tool) for tool in tools}
    files |= samples.files(root / "cwl" / "workflows")
    files |= {
        root / "galaxy_wrappers" / name: text for name, text in galaxy.files(tools, root / "cwl/workflows").items()
    }
    files[root / "docs" / "tools.md"] = reference.page(tools)
    files[root / "containers" / "conda" / "meta.yaml"] = conda.recipe(tools, (root / "setup.cfg").read_text())
    files[root / "setup.cfg"] = (root / "setup.cfg").read_text().partition(ENTRY_POINTS)[0] + ENTRY_POINTS + scripts
    return files


def obsolete(root: Path, files: Collection[Path]) -> list[Path]:
    """Generated files whose tool or workflow is gone."""
    found = (path for pattern in GENERATED for path in root.glob(pattern))
    return [path for path in found if path not in files and "Written by `make generate`" in path.read_text()]


if __name__ == "__main__":
    checkout = Path(sys.argv[1])
    texts = generated(checkout)
    for path in obsolete(checkout, texts):
        path.unlink()
    for path, text in texts.items():
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
