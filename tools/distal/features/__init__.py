"""One module per feature set. Training and prediction run the same code, from the same recipe."""
