# Bit counting, the same on GCC, Clang and MSVC. `lowest_bit` and `highest_bit` need a set bit.

cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int gs_popcount(unsigned long long w) { return (int)__popcnt64(w); }
    static inline int gs_lowest(unsigned long long w) { unsigned long i; _BitScanForward64(&i, w); return (int)i; }
    static inline int gs_highest(unsigned long long w) { unsigned long i; _BitScanReverse64(&i, w); return (int)i; }
    #define gs_prefetch(p) ((void)(p))
    #else
    #define gs_popcount(w) __builtin_popcountll(w)
    #define gs_lowest(w) __builtin_ctzll(w)
    #define gs_highest(w) (63 - __builtin_clzll(w))
    #define gs_prefetch(p) __builtin_prefetch(p)
    #endif
    """
    int popcount "gs_popcount"(unsigned long long word)
    int lowest_bit "gs_lowest"(unsigned long long word)
    int highest_bit "gs_highest"(unsigned long long word)
    void prefetch "gs_prefetch"(const void *address)
