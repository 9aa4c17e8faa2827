cdef inline bint is_cheaper(double cost, double other) noexcept nogil:
    """By more than rounding: sums of the same terms in another order differ by far less."""
    return cost * (1 + 1e-11) < other
