"""Learners, the model file, fast scoring, ensembles and the shipped models."""
