"""Solutions counted without being listed, and the odds that follow. Each group of a reduction is
counted alone, then all are weighed together by the total. `chances` is the way in.
"""
