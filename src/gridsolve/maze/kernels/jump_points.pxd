cdef enum:
    # Lengths are whole numbers. DIAGONAL / STRAIGHT is a convergent of root 2, so two routes of
    # fewer than STRAIGHT steps compare exactly as their true lengths do.
    STRAIGHT = 543339720
    DIAGONAL = 768398401
    BUCKET_BITS = 26  # a bucket of the queue spans an eighth of a step
