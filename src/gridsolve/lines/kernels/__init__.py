"""The compiled hot loops of `gridsolve.lines`, one algorithm a file."""
