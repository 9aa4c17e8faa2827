from gridsolve.mines.kernels.endgame cimport Endgame
from gridsolve.mines.kernels.knowledge cimport Knowledge
from gridsolve.mines.kernels.survey cimport Patch, Survey

cdef bint is_sealed(Knowledge *known, Survey *survey, Patch *patch) noexcept nogil
cdef bint list_region(Endgame *end, Knowledge *known, Survey *survey, Patch *patch) noexcept nogil
cdef bint list_board(Endgame *end, Knowledge *known, Survey *survey) noexcept nogil
