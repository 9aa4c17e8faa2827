# A cell's mark, above the two bits of its direction.
cdef enum:
    DISTANCE = 12  # from the start, modulo 4
    GOAL = 16
    WALL = 32
    SHUT = 128  # a wall, or reached already
