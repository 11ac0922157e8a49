// The widest vector of floats that the compiler's flags allow. All that differs between
// instruction sets is in this file.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

// TILE_ROWS rows of two vectors each must fit in the registers, with three to spare.
#if defined(__AVX512F__)
#include <immintrin.h>
#define LANES 16
#define TILE_ROWS 12
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define TILE_ROWS 6
#else
#define LANES 4
#define TILE_ROWS 5
#endif

#define INLINE [[gnu::always_inline]] static inline

typedef float Vector __attribute__((vector_size(LANES * 4)));
typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(LANES * 4)));
typedef uint32_t Bits __attribute__((vector_size(LANES * 4)));

INLINE Vector splat(float value) {
    return value - (Vector){};
}

INLINE Mask lane_numbers() {
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Mask lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

INLINE Mask first_lanes(size_t count) {
    return lane_numbers() < (int32_t)count;
}

INLINE Vector choose(Mask mask, Vector yes, Vector no) {
    return (Vector)((mask & (Mask)yes) | (~mask & (Mask)no));
}

INLINE bool any_lane(Mask mask) {
    uint64_t pairs[LANES / 2], any = 0;
    memcpy(pairs, &mask, sizeof mask);
#pragma GCC unroll 8
    for (size_t i = 0; i < LANES / 2; i++)
        any |= pairs[i];
    return any;
}

// The first `count` lanes, and zero in the others.
INLINE Vector load(const float *from, size_t count) {
    Vector vector = {};
    if (count == LANES) {
        memcpy(&vector, from, sizeof vector);
        return vector;
    }
#if defined(__AVX512F__)
    return _mm512_maskz_loadu_ps((__mmask16)((1U << count) - 1), from);
#elif defined(__AVX2__)
    return _mm256_maskload_ps(from, (__m256i)first_lanes(count));
#else
    for (size_t i = 0; i < count; i++)
        vector[i] = from[i];
    return vector;
#endif
}

INLINE void store(float *to, Vector vector, size_t count) {
    if (count == LANES) {
        memcpy(to, &vector, sizeof vector);
        return;
    }
#if defined(__AVX512F__)
    _mm512_mask_storeu_ps(to, (__mmask16)((1U << count) - 1), vector);
#elif defined(__AVX2__) // AMD's masked store is slower than these three
    __m128 part = _mm256_castps256_ps128(vector);
    if (count & 4) {
        _mm_storeu_ps(to, part);
        part = _mm256_extractf128_ps(vector, 1);
    }
    if (count & 2) {
        _mm_storeu_si64(to + (count & 4), _mm_castps_si128(part));
        part = _mm_movehl_ps(part, part);
    }
    if (count & 1)
        _mm_store_ss(to + count - 1, part);
#else
    for (size_t i = 0; i < count; i++)
        to[i] = vector[i];
#endif
}

// Keeps x86's compilers from loading a vector again for each use.
INLINE Vector held(Vector vector) {
#if defined(__AVX2__)
    __asm__("" : "+v"(vector));
#endif
    return vector;
}

// Both give `b` where either is not a number, as x86 does.
#if defined(__AVX512F__)
#define larger _mm512_max_ps
#define smaller _mm512_min_ps
#define square_root _mm512_sqrt_ps
#elif defined(__AVX2__)
#define larger _mm256_max_ps
#define smaller _mm256_min_ps
#define square_root _mm256_sqrt_ps
#else
INLINE Vector larger(Vector a, Vector b) {
    return choose(a > b, a, b);
}

INLINE Vector smaller(Vector a, Vector b) {
    return choose(a < b, a, b);
}

INLINE Vector square_root(Vector vector) {
    return (Vector){sqrtf(vector[0]), sqrtf(vector[1]), sqrtf(vector[2]), sqrtf(vector[3])};
}
#endif

#if defined(__AVX2__) && !defined(__AVX512F__)
// For each set of lanes, their numbers in order, at four bits each.
#define LANE(set, n) (((set) >> (n) & 1U) * (n) << 4 * __builtin_popcount((set) % (1U << (n))))
#define SET(s)                                                                                     \
    (LANE(s, 1) | LANE(s, 2) | LANE(s, 3) | LANE(s, 4) | LANE(s, 5) | LANE(s, 6) | LANE(s, 7))
#define SETS_4(s) SET(s), SET((s) + 1), SET((s) + 2), SET((s) + 3)
#define SETS_16(s) SETS_4(s), SETS_4((s) + 4), SETS_4((s) + 8), SETS_4((s) + 12)
#define SETS_64(s) SETS_16(s), SETS_16((s) + 16), SETS_16((s) + 32), SETS_16((s) + 48)
static const uint32_t lanes_in_set[] = {SETS_64(0U), SETS_64(64U), SETS_64(128U), SETS_64(192U)};
#endif

// Stores the values that are not zero, and their tags, and returns their number. Each array needs
// room for a whole vector.
INLINE size_t store_nonzeros(float *to, Vector values, uint32_t *tags_to, Bits tags) {
#if defined(__AVX512F__)
    __mmask16 kept = _mm512_cmpneq_ps_mask(values, splat(0));
    _mm512_storeu_ps(to, _mm512_mask_compress_ps(values, kept, values));
    _mm512_storeu_ps(tags_to, _mm512_mask_compress_ps((Vector)tags, kept, (Vector)tags));
    return (size_t)__builtin_popcount(kept);
#elif defined(__AVX2__)
    unsigned kept = (unsigned)_mm256_movemask_ps((Vector)(values != 0));
    __m256i order = (__m256i)(lanes_in_set[kept] >> 4 * (Bits)lane_numbers());
    _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(values, order));
    _mm256_storeu_si256((__m256i *)tags_to, _mm256_permutevar8x32_epi32((__m256i)tags, order));
    return (size_t)__builtin_popcount(kept);
#else
    size_t count = 0;
    Mask is_kept = (values != 0) & 1;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++) {
        to[count] = values[lane];
        tags_to[count] = tags[lane];
        count += (size_t)is_kept[lane]; // a branch would be mispredicted half the time
    }
    return count;
#endif
}

#define EACH_OF(vectors) _Pragma("GCC unroll 8") for (size_t v = 0; v < (vectors); v++)

// Runs the body at each offset `i`, with `n` lanes in use: a constant for all but the last.
#define EACH_VECTOR(count, ...)                                                                    \
    do {                                                                                           \
        size_t i = 0;                                                                              \
        for (const size_t n = LANES; i + n <= (count); i += n)                                     \
            __VA_ARGS__                                                                            \
        if (i < (count)) {                                                                         \
            const size_t n = (count) % LANES;                                                      \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } while (0)

INLINE float sum_lanes(Vector vector) {
    Four fours[LANES / 4];
    memcpy(fours, &vector, sizeof vector);
    Four sums = fours[0];
    for (size_t i = 1; i < LANES / 4; i++)
        sums += fours[i];
    sums += (Four){sums[2], sums[3], sums[2], sums[3]};
    return sums[0] + sums[1];
}

// Not-a-number passes through, so that a diverged model is noticed.
INLINE Vector clamp(Vector x, float bound) {
    return smaller(splat(bound), larger(splat(-bound), x));
}

// exp(factor x) = 2^k 2^r, with |r| <= 1/2. The polynomial is the closest to 2^r, within 1e-7.
INLINE Vector exponential(Vector x, float factor) {
    const float rounder = 0x1.8p23F + 127; // adding it leaves the exponent of 2^k in the low bits
    const float to_base_two = factor * 1.44269504F;
    x = clamp(x, 87 / fabsf(factor));
    Vector shifted = x * to_base_two + rounder;
    Vector r = x * to_base_two - (shifted - rounder);
    Vector series = r * 0.00132647273F + 0.00967151299F;
    series = series * r + 0.0555073358F;
    series = series * r + 0.240222424F;
    series = series * r + 0.693147004F;
    series = series * r + 1.0F;
    return series * (Vector)((Bits)shifted << 23);
}

INLINE Vector sigmoid(Vector x) {
    return 1.0F / (1.0F + exponential(x, -1));
}

INLINE Vector hyperbolic_tangent(Vector x) {
    return 2.0F / (1.0F + exponential(x, -2)) - 1.0F;
}
