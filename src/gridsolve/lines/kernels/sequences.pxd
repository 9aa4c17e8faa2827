from gridsolve.lines.kernels.board cimport Node
from gridsolve.lines.kernels.table cimport Table

cdef enum:
    SEQUENCE = 2  # The place in `Entry.depths` that marks a position as having no sequence.

cdef int forcing_move(Table table, Node *node) except -1 nogil
