cdef enum:
    NEVER, UNKNOWN, WINS
