from gridsolve.mines.counting.kernels.arena cimport Arena, Mark
from gridsolve.mines.playing.kernels.stock cimport Stock
from gridsolve.mines.counting.kernels.tally cimport Group, Tally, Workspace

cdef struct Record:
    unsigned long long first_hash, second_hash
    Tally *tally
    int status

cdef struct Census:
    Workspace work
    Arena arena
    Mark empty
    Record *records
    size_t held         # bytes, roughly

cdef int open_census(Census *census, Stock stock) except -1
cdef void close_census(Census *census) noexcept nogil
cdef void make_room(Census *census) noexcept nogil
cdef int look_up(Census *census, Group *group, Tally *tally) except -1 nogil
