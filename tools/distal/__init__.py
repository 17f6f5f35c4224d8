"""Distal tells which enhancers act on which genes in a cell type."""

__version__ = "0.1.0"
