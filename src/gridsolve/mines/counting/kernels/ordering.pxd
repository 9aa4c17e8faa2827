from gridsolve.mines.counting.kernels.tally cimport Group, Plan, Workspace

cdef int plan_group(Workspace *work, Group *group, long long budget, Plan *plan) except -1 nogil
