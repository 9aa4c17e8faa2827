# A cell's mark: the direction that led to it, its distance modulo 4, and two flags.
cdef enum:
    DIRECTION = 3
    DISTANCE = 12
    REACHED = 16
    GOAL = 32
