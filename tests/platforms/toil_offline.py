"""toil-cwl-runner for a machine without a network. The cluster test puts it on the PATH under that name."""

import os
import sys

# With a zone, Toil does not ask a cloud's metadata service for one.
os.environ |= {"TOIL_AWS_ZONE": "us-east-1a", "TOIL_HISTORY": "False"}

import toil.common
from toil.cwl import cwltoil
from toil.realtimeLogger import RealtimeLogger


def without_log_server(batch_system, level):
    """With a level, the logger listens on every interface."""
    return RealtimeLogger(batch_system, level="")


toil.common.RealtimeLogger = without_log_server
sys.exit(cwltoil.main(["--publishWorkflowMetrics=no", *sys.argv[1:]]))
