from gridsolve.mines.kernels.mind cimport Mind
from gridsolve.mines.kernels.outlook cimport Outlook
from gridsolve.mines.kernels.survey cimport Survey

cdef void describe(Mind *mind, Survey *survey, Outlook *outlook, float *features) noexcept nogil
