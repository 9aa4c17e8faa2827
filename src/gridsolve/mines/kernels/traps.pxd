from gridsolve.mines.kernels.mind cimport Mind

cdef int weigh_traps(Mind *mind, bint may_count) except -1 nogil
