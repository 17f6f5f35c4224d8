"""`distal example`: a small simulated data set."""

import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path

from distal import __version__
from distal.errors import InputError
from distal.wrappers.command_line import Parser, reporting

log = logging.getLogger(__name__)


def main(argv: Sequence[str]) -> None:
    parser = Parser(
        prog="distal example",
        description="Write a small simulated data set with planted links. Its README.txt says what each file is.",
        epilog="example: distal example --out-dir example",
        allow_abbrev=False,
    )
    parser.add_argument("--out-dir", type=Path, required=True, metavar="DIR", help="the folder to write to (required)")
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the same seed gives the same files (default: 0)"
    )
    parser.add_argument("--version", action="version", version=f"distal {__version__}")
    parser.add_argument("--quiet", action="store_true", help="print only warnings and errors")
    given = parser.parse_args(argv)
    if given.seed < 0:
        parser.error("the seed cannot be negative")
    with reporting(parser.prog, given.quiet):
        _write(given.out_dir, given.seed)


def _write(folder: Path, seed: int) -> None:
    from distal.simulate.dataset import README, write_example

    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".distal-partial-", dir=folder) as staging:
        write_example(Path(staging), seed)
        files = sorted(Path(staging).iterdir())
        # Names such as tracks.tsv and expression.tsv may well be a user's own files.
        readme = folder / "README.txt"
        is_example = readme.is_file() and readme.read_bytes().startswith(README[:40].encode())
        if not is_example and (taken := [file.name for file in files if (folder / file.name).exists()]):
            raise InputError(f"{folder} already holds a {taken[0]}, which would be overwritten; choose another folder")
        for file in files:
            file.replace(folder / file.name)
    log.info("wrote %d simulated files to %s; README.txt says what they are", len(files), folder)
