"""Write everything that comes from the tools' declarations: `python -m distal.generate CHECKOUT`."""

import sys
from pathlib import Path

from distal import commands
from distal.wrappers import cwl, galaxy, reference

ENTRY_POINTS = "[options.entry_points]\nconsole_scripts =\n"


def generated(root: Path) -> dict[Path, str]:
    tools = commands.load_all()
    scripts = "".join(
        f"    {name} = distal.cli:main\n" for name in ["distal", *(f"distal-{tool.name}" for tool in tools)]
    )
    files = {root / "cwl" / "tools" / f"{tool.name}.cwl": cwl.describe(tool) for tool in tools}
    files |= {
        root / "galaxy_wrappers" / name: text for name, text in galaxy.files(tools, root / "cwl/workflows").items()
    }
    files[root / "docs" / "tools.md"] = reference.page(tools)
    files[root / "setup.cfg"] = (root / "setup.cfg").read_text().partition(ENTRY_POINTS)[0] + ENTRY_POINTS + scripts
    return files


if __name__ == "__main__":
    for path, text in generated(Path(sys.argv[1])).items():
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
