"""One bot for each puzzle: it knows boards and moves, and nothing of connections."""
