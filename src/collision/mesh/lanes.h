// A vector of doubles as wide as the instruction set being compiled for, and the few operations on it that C's
// operators lack. Every lane is computed alone and without fused multiply-add, so all widths give the same bits.
#ifndef COLLISION_MESH_LANES_H
#define COLLISION_MESH_LANES_H

#include <math.h>
#include <stdint.h>

#define LANES_INLINE static inline __attribute__((always_inline))

#if defined(__AVX512F__) && defined(__AVX512VL__)
#include <immintrin.h>

enum { LANES = 8 };
typedef __m512d lanes;
typedef __mmask8 lane_mask;

#define lanes_of(value) _mm512_set1_pd(value)
#define lanes_choose(eight, choice) _mm512_cvtps_pd(_mm256_loadu_ps(eight))
#define lanes_min(a, b) _mm512_min_pd(a, b)
#define lanes_max(a, b) _mm512_max_pd(a, b)
#define lanes_sqrt(a) _mm512_sqrt_pd(a)
#define lanes_less(a, b) _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ)
#define lanes_at_most(a, b) _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ)
#define lanes_select(mask, yes, no) _mm512_mask_blend_pd(mask, no, yes)
#define lanes_bits(mask) ((unsigned)(mask))

#elif defined(__AVX2__)
#include <immintrin.h>

enum { LANES = 4 };
typedef __m256d lanes;
typedef int64_t lane_mask __attribute__((vector_size(32)));

#define lanes_of(value) _mm256_set1_pd(value)
#define lanes_choose(eight, choice)                                                                                    \
    _mm256_cvtps_pd(_mm256_castps256_ps128(_mm256_permutevar8x32_ps(                                                   \
        _mm256_loadu_ps(eight),                                                                                        \
        _mm256_castsi128_si256(_mm_setr_epi32((choice)[0], (choice)[1], (choice)[2], (choice)[3])))))
#define lanes_min(a, b) _mm256_min_pd(a, b)
#define lanes_max(a, b) _mm256_max_pd(a, b)
#define lanes_sqrt(a) _mm256_sqrt_pd(a)
#define lanes_less(a, b) ((lane_mask)((a) < (b)))
#define lanes_at_most(a, b) ((lane_mask)((a) <= (b)))
#define lanes_select(mask, yes, no) _mm256_blendv_pd(no, yes, (lanes)(mask))
#define lanes_bits(mask) ((unsigned)_mm256_movemask_pd((lanes)(mask)))

#else

enum { LANES = 2 };
typedef double lanes __attribute__((vector_size(16)));
// Of 32-bit halves: GCC 12 crashes on a 64-bit select that SSE2 has no instruction for.
typedef int32_t lane_mask __attribute__((vector_size(16)));

#define lanes_less(a, b) ((lane_mask)((a) < (b)))
#define lanes_at_most(a, b) ((lane_mask)((a) <= (b)))

LANES_INLINE lanes lanes_of(double value)
{
    return (lanes){value, value};
}

LANES_INLINE lanes lanes_choose(const float *eight, const int *choice)
{
    return (lanes){(double)eight[choice[0]], (double)eight[choice[1]]};
}

LANES_INLINE lanes lanes_select(lane_mask mask, lanes yes, lanes no)
{
    return (lanes)((mask & (lane_mask)yes) | (~mask & (lane_mask)no));
}

// Emscripten turns these into WebAssembly's own.
#ifdef __SSE2__
#include <emmintrin.h>

#define lanes_min(a, b) _mm_min_pd(a, b)
#define lanes_max(a, b) _mm_max_pd(a, b)
#define lanes_sqrt(a) _mm_sqrt_pd(a)
#define lanes_bits(mask) ((unsigned)_mm_movemask_pd((lanes)(mask)))

#else

LANES_INLINE lanes lanes_min(lanes a, lanes b)
{
    return lanes_select(lanes_less(a, b), a, b);
}

LANES_INLINE lanes lanes_max(lanes a, lanes b)
{
    return lanes_select(lanes_less(b, a), a, b);
}

LANES_INLINE lanes lanes_sqrt(lanes a)
{
    return (lanes){sqrt(a[0]), sqrt(a[1])};
}

LANES_INLINE unsigned lanes_bits(lane_mask mask)
{
    return (unsigned)((mask[0] & 1) | (mask[2] & 2));
}

#endif

#endif

LANES_INLINE int take_lowest(unsigned *bits)
{
    const int lowest = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lowest;
}

// Some of eight faces, one to a lane. Lanes that are left over repeat a face.
typedef struct {
    int face[LANES];
    unsigned real;
} lane_choice;

// Takes the first of them out of `faces`, which has a bit for each and must not be empty.
LANES_INLINE lane_choice choose_lanes(unsigned *faces)
{
    lane_choice made = {0};
    if (LANES == 8) {
        for (int i = 0; i < LANES; i++) {
            made.face[i] = i;
        }
        made.real = *faces;
        *faces = 0;
        return made;
    }
    const unsigned last = 1u << (31 - __builtin_clz(*faces));
    for (int i = 0; i < LANES; i++) {
        made.face[i] = __builtin_ctz(*faces | last);
        made.real |= (unsigned)(*faces != 0) << i;
        *faces &= *faces - 1;
    }
    return made;
}

// NaN becomes zero, which the kernels rely on where an edge has no length.
LANES_INLINE lanes lanes_clamp(lanes value, lanes high)
{
    return lanes_min(lanes_max(value, lanes_of(0)), high);
}

typedef struct {
    lanes x, y, z;
} lanes3;

LANES_INLINE lanes3 lanes3_select(lane_mask mask, lanes3 yes, lanes3 no)
{
    return (lanes3){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y), lanes_select(mask, yes.z, no.z)};
}

LANES_INLINE lanes3 lanes3_sub(lanes3 a, lanes3 b)
{
    return (lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE lanes3 lanes3_scale(lanes3 a, lanes factor)
{
    return (lanes3){a.x * factor, a.y * factor, a.z * factor};
}

LANES_INLINE lanes lanes3_dot(lanes3 a, lanes3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE lanes3 lanes3_cross(lanes3 a, lanes3 b)
{
    return (lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
