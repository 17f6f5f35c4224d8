"""Intervals, genes, candidate elements, pairs and labels, as plain DataFrames in BED coordinates."""
