from gridsolve.mines.playing.kernels.mind cimport Mind
from gridsolve.mines.playing.kernels.outlook cimport Outlook
from gridsolve.mines.playing.kernels.survey cimport Survey

cdef void describe(Mind *mind, Survey *survey, Outlook *outlook, float *features) noexcept nogil
