"""Metrics, validation, track selection, networks and comparison."""
