from gridsolve.mines.playing.kernels.mind cimport Mind
from gridsolve.mines.playing.kernels.stock cimport Stock

cdef class Thinker:
    cdef Stock stock
    cdef Mind *mind
    cdef tuple _place(self, int cell)
    cdef int _cell(self, int x, int y) except -1
