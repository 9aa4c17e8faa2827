"""The compiled hot loops of `gridsolve.mines.formats`, one algorithm a file."""
