from gridsolve.mines.playing.kernels.mind cimport Candidate, Mind

cdef int look_ahead(
    Mind *mind, int ply, Candidate *candidate, int depth, double reach, double to_beat
) except -1 nogil
