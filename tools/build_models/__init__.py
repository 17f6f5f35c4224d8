"""Rebuilds the shipped models from the real data, through Distal's own tools. It is not part of the wheel."""
