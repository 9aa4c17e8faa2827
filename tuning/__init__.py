"""Fits the network with which the Minesweeper player `best` judges a position.

It is value iteration by self-play. At each guess of a game, every candidate is tried against the
real layout and followed to the next guess, whose best score is that candidate's target.
"""
