"""The commands that exist in a terminal only."""
