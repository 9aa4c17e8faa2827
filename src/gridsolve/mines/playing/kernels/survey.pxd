from gridsolve.mines.playing.kernels.census cimport Census
from gridsolve.mines.playing.kernels.frontier cimport CellList, Tracer, place_of
from gridsolve.mines.playing.kernels.knowledge cimport Knowledge
from gridsolve.mines.playing.kernels.stock cimport Stock
from gridsolve.mines.counting.kernels.tally cimport Tally

cdef struct Patch:      # a group as it lies on the board
    int first, last     # its cells are those of the frontier from `first` up to `last`
    int fewest, most    # mines
    double ways         # with the fewest mines

cdef struct Survey:
    CellList frontier
    double *risks       # [place in the frontier]
    Patch *patches
    int patch_count
    int interior
    double interior_risk
    double ways         # there are ways * 2 ** exponent layouts
    int exponent
    bint is_exact       # if not, a risk of 0 or 1 is still proved

cdef struct Surveyor:
    Tracer tracer
    Census census
    Tally *tallies
    Tally **weighed
    double *outsides

cdef inline double risk_at(Survey *survey, int cell) noexcept nogil:
    cdef int place = place_of(&survey.frontier, cell)
    return survey.interior_risk if place < 0 else survey.risks[place]

cdef int open_survey(Survey *survey, Stock stock, int size) except -1
cdef int open_surveyor(Surveyor *surveyor, Stock stock, int size) except -1
cdef int take_survey(Surveyor *surveyor, Knowledge *known, Survey *survey) except -1 nogil
cdef bint settle_forced(Knowledge *known, Survey *survey) noexcept nogil
cdef double layout_count(Survey *survey) noexcept nogil
cdef double share_of(Survey *part, Survey *whole) noexcept nogil
