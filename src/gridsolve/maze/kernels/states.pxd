cimport cython


cdef struct State:
    long long cell  # the index into the flattened maze
    unsigned long long keys  # a bit for each key held
    int broken  # walls broken so far
    int memory  # numbers what the user's rules remember


cdef struct Visit:
    double cost
    int parent
    unsigned char direction
    unsigned char is_tied  # another way here costs the same
    unsigned char is_settled


cdef enum:
    PAGE = 16


@cython.final
cdef class States:
    cdef Visit *visits
    cdef State *pages
    cdef int *slots
    cdef int *plain_slots
    cdef Py_ssize_t page_count, slot_count

    cdef int number(self, State state) except -1 nogil
    cdef State state(self, int number) noexcept nogil
    cdef int *_slot(self, State first) noexcept nogil
    cdef int _grow(self) except -1
