"""The compiled hot loops of `gridsolve.mines.counting.exact`, one algorithm a file."""
