# A map as rows, or as columns, of bits, with a wall all round. Place `at` of line `line` is bit
# `at % 64` of word `at // 64 * count + line`, so that neighbouring lines are neighbours in memory.
from gridsolve.grid.kernels.bits cimport highest_bit, lowest_bit


cdef struct Lines:
    unsigned long long *floor
    unsigned long long *rising  # where a run toward higher places must stop
    unsigned long long *falling  # and toward lower ones
    Py_ssize_t count


cdef inline bint is_floor(const Lines *lines, Py_ssize_t line, Py_ssize_t at) noexcept nogil:
    return lines.floor[(at >> 6) * lines.count + line] >> (at & 63) & 1


cdef inline Py_ssize_t next_stop(
    const Lines *lines, Py_ssize_t line, Py_ssize_t at, int sign
) noexcept nogil:
    """The first stop beyond `at`: a wall, or the cell just past the corner of one."""
    cdef unsigned long long word
    at += sign
    if sign > 0:
        word = lines.rising[(at >> 6) * lines.count + line] >> (at & 63)
        while not word:
            at = (at | 63) + 1
            word = lines.rising[(at >> 6) * lines.count + line]
        return at + lowest_bit(word)
    word = lines.falling[(at >> 6) * lines.count + line] << (63 - (at & 63))
    while not word:
        at = (at & ~63) - 1
        word = lines.falling[(at >> 6) * lines.count + line]
    return at - 63 + highest_bit(word)


cdef inline void mark_stops(Lines *lines, Py_ssize_t words) noexcept nogil:
    """Fill in the stops from the floor."""
    cdef Py_ssize_t word, line, side, index
    cdef unsigned long long beside, before, after
    for word in range(words):
        for line in range(1, lines.count - 1):
            index = word * lines.count + line
            lines.rising[index] = lines.falling[index] = ~lines.floor[index]
            for side in range(index - 1, index + 2, 2):
                beside = lines.floor[side]
                before = lines.floor[side - lines.count] >> 63 if word else 0
                after = lines.floor[side + lines.count] << 63 if word + 1 < words else 0
                lines.rising[index] |= beside & ~(beside << 1 | before)
                lines.falling[index] |= beside & ~(beside >> 1 | after)
