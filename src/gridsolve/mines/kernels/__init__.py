"""The compiled hot loops of `gridsolve.mines`, one algorithm a file."""
