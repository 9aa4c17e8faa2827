"""The compiled hot loops of `gridsolve.mines.logic`, one algorithm a file."""
