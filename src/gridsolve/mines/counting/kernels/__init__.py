"""The compiled hot loops of `gridsolve.mines.counting`, one algorithm a file."""
