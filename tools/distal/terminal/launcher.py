"""cwltool as `distal run` starts it: `python -m distal.terminal.launcher SAMPLES ARGUMENTS...`."""

import gc
import math
import sys
from typing import Any


def main(samples: int, argv: list[str]) -> int:
    # Its start makes a great many objects and no garbage.
    gc.disable()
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
