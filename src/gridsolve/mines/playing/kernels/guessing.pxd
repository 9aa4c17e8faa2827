from gridsolve.mines.playing.kernels.mind cimport Candidate, Choice, Mind

cdef enum:
    STUCK
    SETTLED_MORE
    IMPOSSIBLE

cdef int reconsider(Mind *mind) except -1 nogil
cdef int choose_guess(Mind *mind, Choice *choice) except -1 nogil
cdef int survey_options(Mind *mind) except -1 nogil
cdef int judge_candidates(Mind *mind) except -1 nogil
cdef bint may_look_ahead(Mind *mind) noexcept nogil
cdef int score_candidate(Mind *mind, Candidate *candidate, int depth, double to_beat) except -1 nogil
