from gridsolve.mines.playing.kernels.mind cimport Mind
from gridsolve.mines.playing.kernels.outlook cimport Outlook
from gridsolve.mines.playing.kernels.survey cimport Survey

cdef double judge(Mind *mind, Survey *survey, Outlook *outlook) noexcept nogil
