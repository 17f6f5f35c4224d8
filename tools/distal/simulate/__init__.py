"""A simulated genome with planted enhancer-gene links, and the files that experiments on it would give."""
