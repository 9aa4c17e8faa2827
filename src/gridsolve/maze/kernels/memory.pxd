# Memory for the kernels, with a MemoryError if there is none.
from libc.stdlib cimport calloc, realloc


cdef inline int resize(void *array, Py_ssize_t count, size_t size) except -1 nogil:
    """`array` is the address of a pointer, which stays valid if there is no memory."""
    cdef void *moved = realloc((<void **>array)[0], count * size)
    if moved == NULL:
        with gil:
            raise MemoryError()
    (<void **>array)[0] = moved
    return 0


cdef inline void *zeros(size_t size) except NULL:
    """The system clears a large block a page at a time, as it is first touched."""
    cdef void *memory = calloc(size, 1)
    if memory == NULL:
        raise MemoryError()
    return memory
