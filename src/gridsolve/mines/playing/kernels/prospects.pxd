from gridsolve.mines.playing.kernels.knowledge cimport Knowledge
from gridsolve.mines.playing.kernels.survey cimport Survey

cdef bint is_dead(Knowledge *known, int cell) noexcept nogil
cdef double promise(Knowledge *known, Survey *survey, int cell) noexcept nogil
