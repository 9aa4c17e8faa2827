# A position as sets of lines, one bit to a line, so that a move is a few word operations and a
# cell's weight a few bit counts. Everything is seen from the side to move ("mine").
#
# For each word of 64 lines, `Node.lines` holds `length + 2` sets: the lines open to me, those open
# to them, and then those with at least 0, 1, ... `length - 1` stones of either side.
#
# `words` and `length` are passed, not read from `Rules`, so that a caller can give constants and
# the compiler can unroll the loops.

from libc.stdint cimport int64_t, uint64_t

from gridsolve.grid.kernels.bits cimport lowest_bit, popcount

cdef enum:
    MINE = 0
    THEIRS = 1
    STONES = 2
    MAX_WORDS = 8
    MAX_SETS = 40
    NO_MOVE = 64

ctypedef struct Rules:
    int size, length, words, line_count, symmetry_count
    int overlap  # The most lines that two cells share.
    int64_t unit  # What a completed line weighs.
    uint64_t through[64][MAX_WORDS]  # by cell, a set of lines
    uint64_t cells[64 * MAX_WORDS]  # by line, a bitboard
    unsigned char images[48][64]  # by symmetry and cell

ctypedef struct Node:
    uint64_t mine, theirs, empty
    uint64_t lines[MAX_SETS]

ctypedef struct Key:
    uint64_t mine, theirs


cdef class Board:
    cdef Rules rules
    cdef void place(self, Node *node, uint64_t mine, uint64_t theirs) noexcept nogil
    cdef Key least_image(self, uint64_t mine, uint64_t theirs) noexcept nogil


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline uint64_t opposite(const Rules *rules, uint64_t cells) noexcept nogil:
    """The cells opposite through the centre: the bitboard read backwards."""
    cdef uint64_t mask = ~(<uint64_t>0)
    cdef int span = 32
    while span:
        mask ^= mask << span
        cells = (cells >> span & mask) | (cells & mask) << span
        span >>= 1
    return cells >> (64 - rules.size)


cdef inline void advance(
    const Rules *rules, const Node *node, int cell, Node *after, int words, int length
) noexcept nogil:
    """`after` becomes the position once the mover has taken `cell`, or passed with NO_MOVE."""
    cdef uint64_t stone = bit(cell) if cell != NO_MOVE else 0
    cdef uint64_t through
    cdef int word, count, at
    after.mine, after.theirs, after.empty = node.theirs, node.mine | stone, node.empty ^ stone
    for word in range(words):
        at = word * (length + STONES)
        through = rules.through[cell][word] if stone else 0
        after.lines[at + MINE] = node.lines[at + THEIRS] & ~through
        after.lines[at + THEIRS] = node.lines[at + MINE]
        at += STONES
        after.lines[at] = node.lines[at]
        for count in range(at + 1, at + length):
            after.lines[count] = node.lines[count] | (node.lines[count - 1] & through)


cdef inline int open_lines(
    const Rules *rules, const Node *node, int cell, int stones, int words, int length
) noexcept nogil:
    """How many lines through an empty cell are open to either side and hold at least `stones`."""
    cdef const uint64_t *sets
    cdef int word, count = 0
    for word in range(words):
        sets = &node.lines[word * (length + STONES)]
        count += popcount(
            rules.through[cell][word] & (sets[MINE] | sets[THEIRS]) & sets[STONES + stones]
        )
    return count


cdef inline int64_t weight(
    const Rules *rules, const Node *node, int cell, int words, int length
) noexcept nogil:
    """What taking `cell` adds to the potential: lines of 0, 1, 2, 3 stones give 1, 1, 2, 4."""
    cdef int64_t total = open_lines(rules, node, cell, 0, words, length)
    cdef int stones
    for stones in range(2, length):
        total += (<int64_t>open_lines(rules, node, cell, stones, words, length)) << (stones - 2)
    return total


cdef inline int64_t prospects(const Rules *rules, const Node *node, int side) noexcept nogil:
    """The weights of a side's open lines, doubled. A completed line counts as lacking one."""
    cdef const uint64_t *sets
    cdef int64_t total = 0
    cdef int word, stones
    for word in range(rules.words):
        sets = &node.lines[word * (rules.length + STONES)]
        total += popcount(sets[side])
        for stones in range(1, rules.length):
            total += (<int64_t>popcount(sets[side] & sets[STONES + stones])) << (stones - 1)
    return total


cdef inline uint64_t threats(const Rules *rules, const Node *node, int side) noexcept nogil:
    """The empty cells that would complete a line for a side."""
    cdef const uint64_t *sets
    cdef uint64_t lines, cells = 0
    cdef int word
    for word in range(rules.words):
        sets = &node.lines[word * (rules.length + STONES)]
        lines = sets[side] & sets[STONES + rules.length - 1]
        while lines:
            cells |= rules.cells[64 * word + lowest_bit(lines)]
            lines &= lines - 1
    return cells & node.empty


cdef inline int64_t next_largest(const int64_t *ranks, int count, int64_t below) noexcept nogil:
    """Walks distinct ranks downwards without sorting: most nodes need only the first."""
    cdef uint64_t nearest = 0  # Unsigned, a rank that is just below wraps round to the largest.
    cdef int place
    for place in range(count):
        nearest = max(nearest, <uint64_t>ranks[place] - <uint64_t>below)
    return <int64_t>(nearest + <uint64_t>below)


cdef inline int rank_moves(
    const Rules *rules, const Node *node, uint64_t favourites, int64_t *ranks
) noexcept nogil:
    """Ranks for `next_largest`, with the cell in the low 6 bits: favourites, then by weight.

    A stone never harms its owner, so cells on no open line are left out.
    """
    cdef uint64_t empty = node.empty
    cdef int64_t heft
    cdef int cell, count = 0
    while empty:
        cell = lowest_bit(empty)
        empty &= empty - 1
        heft = weight(rules, node, cell, rules.words, rules.length)
        ranks[count] = <int64_t>(favourites >> cell & 1) << 62 | heft << 6 | cell
        count += heft > 0
    return count
