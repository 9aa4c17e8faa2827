"""Solutions counted without being listed, and the odds that follow. Each group of a reduction is
counted alone, then all are weighed together by the total. `chances` is the way in.

tracker            odds that follow a game
assessing          chooses between counting, sampling and rough odds, by the time left
census, hubs       the groups, counted, and their odds in floating point
rationals, exact   the same in whole numbers: fractions, and answers for the solver
wide               the groups that are too wide to count, and what their patches prove
estimating         their odds by sampling
rough              odds by belief propagation, when even that is too slow
steering           a solution redrawn to hold a wanted number of mines

The kernels, in the order of the work:

boxes                           a group's variables and rows, packed as a key
ordering, planning              a tree of joins that keeps the tables small
joining, counter, groups        the tables, as a circuit that can be kept
passes, layers, integers        polynomials in the number of mines, up the tree and down
weighing, tilting, scales       all groups and the interior under one total
patches, gibbs, messages        parts of wide groups, Markov chains, belief propagation
arena, effort                   memory, and budgets of work
"""
