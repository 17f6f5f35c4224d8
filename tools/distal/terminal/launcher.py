"""cwltool as `distal run` starts it: `python -m distal.terminal.launcher ARGUMENTS`."""

import gc
import sys

if __name__ == "__main__":
    # Its start makes a great many objects and no garbage.
    gc.disable()
    import cwltool.argparser
    import cwltool.command_line_tool
    import cwltool.main

    gc.freeze()
    gc.enable()
    # To key its cache it would read every input of every step, reads and pair tables too, whatever
    # --no-compute-checksum says. Without a checksum it goes by size and time.
    cwltool.command_line_tool.compute_checksums = lambda *_: None  # type: ignore[attr-defined, assignment]
    arguments = cwltool.argparser.arg_parser().parse_args()
    # Even an empty list puts the whole environment into the key, so that a run could not resume from another shell.
    arguments.preserve_environment = arguments.preserve_environment or None
    sys.exit(cwltool.main.run(sys.argv[1:], arguments))
