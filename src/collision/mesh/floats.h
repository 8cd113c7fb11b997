// A vector of floats as wide as the instruction set being compiled for. They only ever rule faces out, with a margin
// for their rounding, so no result depends on their bits. As in SSE, a minimum or maximum with a NaN is its second
// operand.
#ifndef COLLISION_MESH_FLOATS_H
#define COLLISION_MESH_FLOATS_H

#include "lanes.h"

#include <string.h>

#ifdef __AVX2__

enum { FLOATS = 8 };
typedef __m256 floats;

#define floats_of(value) _mm256_set1_ps(value)
#define floats_min(a, b) _mm256_min_ps(a, b)
#define floats_max(a, b) _mm256_max_ps(a, b)
#define floats_sqrt(a) _mm256_sqrt_ps(a)
#define floats_less(a, b) ((unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ)))

// The numbers are under 24, and 32 floats of the table are read.
LANES_INLINE floats floats_pick(const float *table, const uint8_t *numbers)
{
    const __m256i which = _mm256_cvtepu8_epi32(_mm_loadu_si64(numbers));
#ifdef __AVX512F__
    return _mm512_castps512_ps256(
        _mm512_permutex2var_ps(_mm512_loadu_ps(table), _mm512_castsi256_si512(which), _mm512_loadu_ps(table + 16)));
#else
    const floats low = _mm256_blendv_ps(_mm256_permutevar8x32_ps(_mm256_loadu_ps(table), which),
                                        _mm256_permutevar8x32_ps(_mm256_loadu_ps(table + 8), which),
                                        (floats)_mm256_slli_epi32(which, 28));
    return _mm256_blendv_ps(low, _mm256_permutevar8x32_ps(_mm256_loadu_ps(table + 16), which),
                            (floats)_mm256_slli_epi32(which, 27));
#endif
}

#else

enum { FLOATS = 4 };
typedef float floats __attribute__((vector_size(16)));

LANES_INLINE floats floats_of(float value)
{
    return (floats){value, value, value, value};
}

LANES_INLINE floats floats_pick(const float *table, const uint8_t *numbers)
{
    return (floats){table[numbers[0]], table[numbers[1]], table[numbers[2]], table[numbers[3]]};
}

#ifdef __SSE2__

#define floats_min(a, b) _mm_min_ps(a, b)
#define floats_max(a, b) _mm_max_ps(a, b)
#define floats_sqrt(a) _mm_sqrt_ps(a)
#define floats_less(a, b) ((unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, b)))

#else

LANES_INLINE floats floats_min(floats a, floats b)
{
    return (floats)lanes_select(a < b, (lanes)a, (lanes)b);
}

LANES_INLINE floats floats_max(floats a, floats b)
{
    return (floats)lanes_select(b < a, (lanes)a, (lanes)b);
}

LANES_INLINE floats floats_sqrt(floats a)
{
    return (floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

LANES_INLINE unsigned floats_less(floats a, floats b)
{
    const lane_mask bits = (a < b) & (lane_mask){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}

#endif
#endif

typedef int32_t float_bits __attribute__((vector_size(sizeof(floats))));

LANES_INLINE floats floats_load(const float *from)
{
    floats loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

LANES_INLINE void floats_store(float *to, floats values)
{
    memcpy(to, &values, sizeof values);
}

LANES_INLINE floats floats_abs(floats a)
{
    return (floats)((float_bits)a & INT32_MAX);
}

LANES_INLINE floats floats_by_sign(floats signs, floats if_positive, floats if_negative)
{
    const float_bits is_negative = (float_bits)signs < 0;
    return (floats)((is_negative & (float_bits)if_negative) | (~is_negative & (float_bits)if_positive));
}

typedef struct {
    floats x, y, z;
} floats3;

LANES_INLINE floats3 floats3_add(floats3 a, floats3 b)
{
    return (floats3){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE floats3 floats3_sub(floats3 a, floats3 b)
{
    return (floats3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE floats3 floats3_scale(floats3 a, floats factor)
{
    return (floats3){a.x * factor, a.y * factor, a.z * factor};
}

LANES_INLINE floats3 floats3_abs(floats3 a)
{
    return (floats3){floats_abs(a.x), floats_abs(a.y), floats_abs(a.z)};
}

LANES_INLINE floats3 floats3_min(floats3 a, floats3 b)
{
    return (floats3){floats_min(a.x, b.x), floats_min(a.y, b.y), floats_min(a.z, b.z)};
}

LANES_INLINE floats3 floats3_max(floats3 a, floats3 b)
{
    return (floats3){floats_max(a.x, b.x), floats_max(a.y, b.y), floats_max(a.z, b.z)};
}

LANES_INLINE floats floats3_dot(floats3 a, floats3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE floats3 floats3_cross(floats3 a, floats3 b)
{
    return (floats3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
