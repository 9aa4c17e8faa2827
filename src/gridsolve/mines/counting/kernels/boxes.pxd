from gridsolve.mines.counting.kernels.tally cimport Group

cdef void unpack(int *numbers, Group *group) noexcept nogil
