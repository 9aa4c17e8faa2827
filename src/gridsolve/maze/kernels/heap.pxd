# A binary heap: the least total first, and among equals the least rank.
from gridsolve.maze.kernels.memory cimport resize


cdef struct Entry:
    double total
    float rank
    int number


cdef struct Heap:
    Entry *entries
    Py_ssize_t size, room


cdef inline bint _precedes(Entry a, Entry b) noexcept nogil:
    return (a.total < b.total) | ((a.total == b.total) & (a.rank < b.rank))


cdef inline void _lift(Heap *heap, Entry entry, Py_ssize_t hole) noexcept nogil:
    while hole and _precedes(entry, heap.entries[(hole - 1) >> 1]):
        heap.entries[hole] = heap.entries[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    heap.entries[hole] = entry


cdef inline int push(Heap *heap, Entry entry) except -1 nogil:
    if heap.size == heap.room:
        resize(&heap.entries, 2 * heap.room + 256, sizeof(Entry))
        heap.room = 2 * heap.room + 256
    _lift(heap, entry, heap.size)
    heap.size += 1
    return 0


cdef inline int pop(Heap *heap) noexcept nogil:
    """The number of the first entry. The heap must not be empty."""
    cdef int first = heap.entries[0].number
    cdef Py_ssize_t child, hole = 0
    heap.size -= 1
    while 2 * hole + 1 < heap.size:
        child = 2 * hole + 1
        child += _precedes(heap.entries[child + 1], heap.entries[child])
        heap.entries[hole] = heap.entries[child]
        hole = child
    _lift(heap, heap.entries[heap.size], hole)
    return first
