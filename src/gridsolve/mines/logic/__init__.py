"""What the clues prove. A board becomes constraints, the reduction shrinks them, and search finds
a solution, the forced cells or a conflict in what is left. `solving` is the way in.

question, solution   what is asked, checked; and what is answered
constraints          a row for each clue (kernels: scan, storage)
reduction            rows shrunk without search (kernels: simplify, reduce)
search               a solution and the forced cells, by local repair (kernels: repair, walk)
mending              the last few rows of a large group, where repair gives up
sat, clauses         CaDiCaL, and rows in its terms
totals               the mine totals that fit
conflict             why there is no solution, from `cores` or `total_cores`
export               DIMACS and SMT-LIB
"""
