"""`distal run`: the front door to the shipped workflows."""

import argparse
import logging
import textwrap
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from distal import __version__
from distal.errors import listing
from distal.terminal import options
from distal.wrappers import workflows
from distal.wrappers.command_line import Parser, reporting

log = logging.getLogger(__name__)
EXAMPLE = """example, on the files of `distal example`:
  distal run --tracks tracks.tsv --annotation annotation.gtf \\
      --expression expression.tsv --out-dir results

Many samples, or single-cell clusters: distal run --workflow samples --help
Whatever follows `--` goes to the engine, as in: --toil -- --batchSystem slurm"""


def main(argv: Sequence[str]) -> None:
    cut = argv.index("--") if "--" in argv else len(argv)
    argv, for_engine = argv[:cut], argv[cut + 1 :]
    chooser = Parser(prog="distal run", add_help=False, allow_abbrev=False)
    _add_choice(chooser)
    chooser.add_argument("--samples", "--clusters", nargs="?", const="SHEET")
    choice = chooser.parse_known_args(argv)[0]
    name = choice.workflow or ("samples" if choice.samples else "predict")
    with reporting(chooser.prog, quiet=False):
        workflow = workflows.find(name)
    if choice.print_path:
        print(workflow.path)
        return
    parser = build_parser(workflow)
    given = parser.parse_args(argv)
    if given.threads is not None and given.threads < 1:
        parser.error("--threads must be 1 or more")

    from distal.terminal.engine import Engine, run_workflow

    with reporting(parser.prog, given.quiet), ExitStack() as cleanup:
        started = time.monotonic()
        job, sheets = options.build_job(workflow, vars(given), cleanup)
        engine = Engine(given.toil, given.container, given.threads, for_engine)
        outputs = run_workflow(name, job, given.out_dir, engine=engine, protected=sheets)
        log.info("finished in %.0f s, and wrote:", time.monotonic() - started)
        _list_outputs(workflow, outputs)


def _list_outputs(workflow: workflows.Process, outputs: Mapping[str, object]) -> None:
    labels = {name: entry.get("label", name) for name, entry in workflow.outputs.items()}
    written = {str(path): labels[name] for name, path in outputs.items() if isinstance(path, Path)}
    for name, paths in outputs.items():
        if isinstance(paths, list) and paths and isinstance(paths[0], Path):
            written[f"{paths[0].parent}/{{{listing((path.name for path in paths), 3)}}}"] = labels[name]
    for path, label in written.items():
        log.info("  %-*s  %s", max(map(len, written)), path, label)


def _add_choice(group: argparse._ActionsContainer) -> None:
    text = f"{', '.join(workflows.names())}, or a CWL file; with --help, its options. (default: predict)"
    group.add_argument("--workflow", metavar="NAME", help=text)
    group.add_argument("--print-path", action="store_true", help="Print where its CWL file is, for any other engine.")


def build_parser(workflow: workflows.Process) -> Parser:
    name = workflow.path.stem
    outputs = "; ".join(entry.get("label", output) for output, entry in workflow.outputs.items())
    parser = Parser(
        prog="distal run",
        usage=f"%(prog)s {'' if name == 'predict' else f'--workflow {name} '}[options] --out-dir DIR",
        description="\n\n".join(
            textwrap.fill(part, 80) for part in (str(workflow.document.get("doc", "")), f"Outputs: {outputs}.")
        ),
        epilog=EXAMPLE if name == "predict" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    options.add_options(parser.add_argument_group("inputs"), workflow)
    running = parser.add_argument_group("running")
    text = "The folder for the outputs. An interrupted run goes on when it is started again. (required)"
    running.add_argument("--out-dir", type=Path, required=True, metavar="DIR", help=text)
    _add_choice(running)
    running.add_argument("--threads", type=int, metavar="N", help="Cores to use. All by default.")
    text = "Run each step in Distal's image, which `make image` builds."
    running.add_argument("--container", choices=("singularity", "podman", "docker"), help=text)
    running.add_argument("--toil", action="store_true", help="Hand over to Toil, for a cluster or a cloud.")
    parser.add_argument("--version", action="version", version=f"distal {__version__}")
    parser.add_argument("--quiet", action="store_true", help="print only warnings and errors")
    return parser
