from gridsolve.mines.playing.kernels.mind cimport Mind, Ply

cdef int weigh_traps(Mind *mind, Ply *ply, double least_counted) except -1 nogil
