# A queue for keys that never fall and never run a whole ring ahead: a ring of stacks, and a bit
# for each that says whether it holds anything.
from libc.stdlib cimport free
from libc.string cimport memset

from gridsolve.grid.kernels.bits cimport lowest_bit
from gridsolve.maze.kernels.memory cimport resize, zeros


cdef struct Waiting:
    long long cost
    int x, y
    int direction
    int below  # the next in its stack, or in the list of free places; -1 at the end


cdef struct Buckets:
    Waiting *waiting
    int *tops
    unsigned long long *is_filled
    long long least  # no key is lower
    Py_ssize_t ring  # a power of two, at least 64
    Py_ssize_t size, used, room
    int spare


cdef inline int open_ring(Buckets *queue, double most_ahead) except -1:
    queue.ring = 64
    while queue.ring < most_ahead + 2:
        queue.ring *= 2
    queue.tops = <int *>zeros(queue.ring * sizeof(int))
    queue.is_filled = <unsigned long long *>zeros(queue.ring // 8)
    return 0


cdef inline void close_ring(Buckets *queue) noexcept:
    free(queue.tops)
    free(queue.is_filled)
    free(queue.waiting)


cdef inline void clear(Buckets *queue, long long least) noexcept nogil:
    memset(queue.is_filled, 0, queue.ring // 8)
    queue.least, queue.size, queue.used, queue.spare = least, 0, 0, -1


cdef inline int push(Buckets *queue, long long key, Waiting item) except -1 nogil:
    cdef Py_ssize_t bucket = key & (queue.ring - 1)
    cdef unsigned long long bit = (<unsigned long long>1) << (bucket & 63)
    cdef int place = queue.spare
    if place >= 0:
        queue.spare = queue.waiting[place].below
    else:
        if queue.used == queue.room:
            resize(&queue.waiting, 2 * queue.room + 256, sizeof(Waiting))
            queue.room = 2 * queue.room + 256
        place = queue.used
        queue.used += 1
    item.below = queue.tops[bucket] | -<int>(not queue.is_filled[bucket >> 6] & bit)
    queue.waiting[place] = item
    queue.tops[bucket] = place
    queue.is_filled[bucket >> 6] |= bit
    queue.size += 1
    return 0


cdef inline Waiting pop(Buckets *queue) noexcept nogil:
    """The newest item of the least key, which `least` then is. The queue must not be empty."""
    cdef Py_ssize_t bucket = queue.least & (queue.ring - 1)
    cdef unsigned long long word = queue.is_filled[bucket >> 6] >> (bucket & 63)
    while not word:
        queue.least = (queue.least | 63) + 1
        word = queue.is_filled[(queue.least & (queue.ring - 1)) >> 6]
    queue.least += lowest_bit(word)
    bucket = queue.least & (queue.ring - 1)
    cdef int place = queue.tops[bucket]
    cdef Waiting item = queue.waiting[place]
    queue.tops[bucket] = item.below
    queue.is_filled[bucket >> 6] ^= (<unsigned long long>(item.below < 0)) << (bucket & 63)
    queue.waiting[place].below = queue.spare
    queue.spare = place
    queue.size -= 1
    return item
