from gridsolve.mines.playing.kernels.knowledge cimport Knowledge
from gridsolve.mines.playing.kernels.mind cimport Candidate, Mind, Ply
from gridsolve.mines.playing.kernels.survey cimport Survey

# Scores closer than this are equal, so that rounding never decides a move.
cdef inline bint is_above(double score, double other) noexcept nogil:
    return score > other * (1 + 1e-9)

# The score of a dead cell, which comes after every live one.
cdef inline double demoted(double score) noexcept nogil:
    return score / 100

cdef int safest_cell(Knowledge *known, Survey *survey) noexcept nogil
cdef void fill_pool(Knowledge *known, Ply *ply) noexcept nogil
cdef Candidate first_impression(Mind *mind, Ply *ply, int place) noexcept nogil
cdef void shortlist(Mind *mind, Ply *ply, int most) noexcept nogil
cdef void enlist(Ply *ply, Candidate candidate, int most) noexcept nogil
