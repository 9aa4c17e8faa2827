from gridsolve.mines.playing.kernels.endgame cimport Endgame
from gridsolve.mines.playing.kernels.knowledge cimport Knowledge
from gridsolve.mines.playing.kernels.survey cimport Patch, Survey

cdef bint is_sealed(Knowledge *known, Survey *survey, Patch *patch) noexcept nogil
cdef bint list_region(Endgame *end, Knowledge *known, Survey *survey, Patch *patch) noexcept nogil
cdef bint list_board(Endgame *end, Knowledge *known, Survey *survey) noexcept nogil
