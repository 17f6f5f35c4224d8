"""The tool declaration, and the command line, CWL and Galaxy interfaces that come from it."""
