# A cell's mark.
cdef enum:
    DIRECTION = 15  # of the step that leads to it
    SEEN = 16
    TIED = 32  # another way here costs the same
    SETTLED = 64
    GOAL = 128
