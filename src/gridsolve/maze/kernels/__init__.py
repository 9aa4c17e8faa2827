"""The compiled hot loops of `gridsolve.maze`, one algorithm a file."""
