"""cwltool as `distal run` starts it: `python -m distal.terminal.launcher SAMPLES ARGUMENTS...`."""

import gc
import math
import sys
from contextlib import ExitStack, closing
from typing import Any

from distal import commands
from distal.terminal.forks import Forks

_NOT_FOR_FORKS = ("stdin_path", "stdout_path", "stderr_path", "timelimit", "job_script_contents")


def main(samples: int, argv: list[str]) -> int:
    # Its start makes a great many objects and no garbage.
    gc.disable()
    with ExitStack() as cleanup:
        if "--no-container" in argv:
            _start_tools_with(cleanup.enter_context(closing(Forks())))
        return _run_cwltool(samples, argv)


def _start_tools_with(forks: Forks) -> None:
    import cwltool.job

    start, tools = cwltool.job._job_popen, {f"distal-{name}" for name in commands.names()}

    def start_or_fork(command: list[str], **how: Any) -> int:
        if command[0] in tools and not any(map(how.get, _NOT_FOR_FORKS)):
            return forks.run(command, how["env"], how["cwd"])
        return start(command, **how)

    vars(cwltool.job).update(_job_popen=start_or_fork)


def _run_cwltool(samples: int, argv: list[str]) -> int:
    import cwltool.command_line_tool
    import cwltool.main
    from cwltool.argparser import arg_parser
    from cwltool.context import RuntimeContext
    from cwltool.executors import MultithreadedJobExecutor

    gc.freeze()
    gc.enable()
    # To key its cache it would read every input of every step, reads and pair tables too, whatever
    # --no-compute-checksum says. Without a checksum it goes by size and time. A resumed step's outputs come
    # with one, which must go too, or the next step's key would differ from that of the first run.
    vars(cwltool.command_line_tool).update(compute_checksums=lambda _, file: file.pop("checksum", None))
    arguments = arg_parser().parse_args(argv)
    # Even an empty list puts the whole environment into the key, so that a run could not resume from another shell.
    arguments.preserve_environment = arguments.preserve_environment or None

    executor, context = MultithreadedJobExecutor(arguments.parallel_max), RuntimeContext(vars(arguments))
    share = math.ceil(executor.max_cores / samples)

    def select_resources(request: dict[str, Any], context: RuntimeContext) -> dict[str, Any]:
        """Samples side by side keep the cores busier than one step's threads do."""
        most = max(request["coresMin"], min(request["coresMax"], share))
        return executor.select_resources(request | {"coresMax": most}, context)

    context.select_resources = select_resources
    return cwltool.main.run(argv, arguments, executor=executor, runtimeContext=context)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
