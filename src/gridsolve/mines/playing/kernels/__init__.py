"""The compiled hot loops of `gridsolve.mines.playing`, one algorithm a file."""
