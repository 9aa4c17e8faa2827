"""Deductions as a person would make them, and the words for them. `hints.py` is the way in.

need       the mines that a clue still lacks
side       clues that share no hidden cell, so that their needs add up
target     a forced cell that is yet to be explained
step       one deduction, with its reason
given      cells that a step takes as settled: proved flags, and what earlier steps showed

lesson               the result
sheet                the board as marked up so far
steps                tries the arguments, the easiest first
rules, sentences     one clue and one side against another, and their words
smallest, supposing  the fewest clues that prove a cell, and a contradiction in words
tallying             the words for counting the mines left
guessing, nudging    the words for a guess, and for where to look
"""
