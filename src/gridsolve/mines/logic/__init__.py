"""What the clues prove. A board becomes constraints, the reduction shrinks them, and search finds
a solution, the forced cells or a conflict in what is left. `solving` is the way in.
"""
