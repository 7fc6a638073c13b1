#include "base/simd.h"

#include <math.h>
#include <string.h>

static size_t plain_count_newlines(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] == '\n';
    return count;
}

/* Setting bit 5 turns [ and ] into { and }. */
static JsonMarks plain_mark_json(const char *text)
{
    JsonMarks marks = {0};
    for (int i = 0; i < SIMD_BYTES; i++) {
        marks.quotes |= (uint64_t)(text[i] == '"') << i;
        marks.backslashes |= (uint64_t)(text[i] == '\\') << i;
        marks.opens |= (uint64_t)((text[i] | 0x20) == '{') << i;
        marks.closes |= (uint64_t)((text[i] | 0x20) == '}') << i;
        marks.newlines |= (uint64_t)(text[i] == '\n') << i;
    }
    return marks;
}

static unsigned plain_boxes_meeting(const float *rows, size_t stride, int dims, const float *box)
{
    unsigned apart = 0;
    for (int axis = 0; axis < dims; axis++, rows += 2 * stride, box += 2)
        for (size_t i = 0; i < SIMD_BOXES; i++)
            apart |= (unsigned)((rows[i] > box[1]) | (rows[stride + i] < box[0])) << i;
    return apart ^ 0xffff;
}

/* Where corner i of a ring of n is, going round and round, in doubles. */
static const uint8_t wrapped[SIMD_CORNERS + 1][SIMD_CORNERS + 1] = {{0},
                                                                    {0},
                                                                    {0, 2, 0, 2, 0, 2, 0, 2, 0},
                                                                    {0, 2, 4, 0, 2, 4, 0, 2, 4},
                                                                    {0, 2, 4, 6, 0, 2, 4, 6, 0},
                                                                    {0, 2, 4, 6, 8, 0, 2, 4, 6},
                                                                    {0, 2, 4, 6, 8, 10, 0, 2, 4},
                                                                    {0, 2, 4, 6, 8, 10, 12, 0, 2},
                                                                    {0, 2, 4, 6, 8, 10, 12, 14, 0}};

/* Loops of a fixed length cost less than mispredicting the true ones, and the compiler vectorises them. */
static inline void plain_gaps(const double *own, const uint8_t *at, const double *other, const uint8_t *other_at,
                              double *gaps)
{
    double x[SIMD_CORNERS], y[SIMD_CORNERS], nx[SIMD_CORNERS], ny[SIMD_CORNERS], least[SIMD_CORNERS];
    for (int i = 0; i < SIMD_CORNERS; i++) {
        x[i] = own[at[i]];
        y[i] = own[at[i] + 1];
        nx[i] = own[at[i + 1] + 1] - y[i];
        ny[i] = x[i] - own[at[i + 1]];
        least[i] = INFINITY;
    }
    for (int j = 0; j < SIMD_CORNERS; j++)
        for (int i = 0; i < SIMD_CORNERS; i++) {
            double height = nx[i] * (other[other_at[j]] - x[i]) + ny[i] * (other[other_at[j] + 1] - y[i]);
            least[i] = height < least[i] ? height : least[i];
        }
    for (int i = 0; i < SIMD_CORNERS; i++)
        gaps[i] = least[i] / sqrt(nx[i] * nx[i] + ny[i] * ny[i]);
}

static void plain_edge_gaps(const double *a, unsigned a_count, const double *b, unsigned b_count,
                            double gaps[2][SIMD_CORNERS])
{
    plain_gaps(a, wrapped[a_count], b, wrapped[b_count], gaps[0]);
    plain_gaps(b, wrapped[b_count], a, wrapped[a_count], gaps[1]);
}

#if defined(__SSE2__)
#include <immintrin.h>

static inline uint64_t base_equal(const char *text, char set, char wanted)
{
    uint64_t bits = 0;
    for (int i = 0; i < SIMD_BYTES; i += 16) {
        __m128i bytes = _mm_or_si128(_mm_loadu_si128((const void *)(text + i)), _mm_set1_epi8(set));
        bits |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted))) << i;
    }
    return bits;
}

static unsigned base_boxes_meeting(const float *rows, size_t stride, int dims, const float *box)
{
    unsigned apart = 0;
    for (int axis = 0; axis < dims; axis++, rows += 2 * stride, box += 2) {
        __m128 low = _mm_set1_ps(box[0]), high = _mm_set1_ps(box[1]);
        for (int i = 0; i < SIMD_BOXES; i += 4) {
            __m128 above = _mm_cmpgt_ps(_mm_loadu_ps(rows + i), high);
            __m128 below = _mm_cmplt_ps(_mm_loadu_ps(rows + stride + i), low);
            apart |= (unsigned)_mm_movemask_ps(_mm_or_ps(above, below)) << i;
        }
    }
    return apart ^ 0xffff;
}

__attribute__((target("avx2"))) static inline uint64_t avx2_equal(const char *text, char set, char wanted)
{
    uint64_t bits = 0;
    for (int i = 0; i < SIMD_BYTES; i += 32) {
        __m256i bytes = _mm256_or_si256(_mm256_loadu_si256((const void *)(text + i)), _mm256_set1_epi8(set));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted))) << i;
    }
    return bits;
}

__attribute__((target("avx2"))) static JsonMarks avx2_mark_json(const char *text)
{
    return (JsonMarks){avx2_equal(text, 0, '"'), avx2_equal(text, 0, '\\'), avx2_equal(text, 0x20, '{'),
                       avx2_equal(text, 0x20, '}'), avx2_equal(text, 0, '\n')};
}

__attribute__((target("avx2"))) static unsigned avx2_boxes_meeting(const float *rows, size_t stride, int dims,
                                                                   const float *box)
{
    __m256 apart[2] = {_mm256_setzero_ps(), _mm256_setzero_ps()};
    for (int axis = 0; axis < dims; axis++, rows += 2 * stride, box += 2) {
        __m256 low = _mm256_set1_ps(box[0]), high = _mm256_set1_ps(box[1]);
        for (size_t half = 0; half < 2; half++) {
            __m256 above = _mm256_cmp_ps(_mm256_loadu_ps(rows + 8 * half), high, _CMP_GT_OQ);
            __m256 below = _mm256_cmp_ps(_mm256_loadu_ps(rows + stride + 8 * half), low, _CMP_LT_OQ);
            apart[half] = _mm256_or_ps(apart[half], _mm256_or_ps(above, below));
        }
    }
    return (unsigned)(_mm256_movemask_ps(apart[0]) | _mm256_movemask_ps(apart[1]) << 8) ^ 0xffff;
}

__attribute__((target("avx2,popcnt"))) static size_t avx2_count_newlines(const char *text, size_t length)
{
    size_t count = 0;
    for (; length >= SIMD_BYTES; length -= SIMD_BYTES, text += SIMD_BYTES)
        count += (size_t)__builtin_popcountll(avx2_equal(text, 0, '\n'));
    return count + (size_t)__builtin_popcountll(avx2_equal(text, 0, '\n') & ((1ULL << length) - 1));
}

/* Four edges, from the one at `at`, against `corners` of the other ring. */
__attribute__((target("avx2"))) static inline __m256d
avx2_gaps(const double *own, const uint8_t *at, const double *other, const uint8_t *other_at, int corners)
{
    __m256d even = _mm256_loadu2_m128d(own + at[2], own + at[0]), odd = _mm256_loadu2_m128d(own + at[3], own + at[1]);
    __m256d next = _mm256_loadu2_m128d(own + at[4], own + at[2]);
    __m256d x = _mm256_unpacklo_pd(even, odd), y = _mm256_unpackhi_pd(even, odd);
    __m256d nx = _mm256_unpackhi_pd(odd, next) - y, ny = x - _mm256_unpacklo_pd(odd, next),
            least = _mm256_set1_pd(INFINITY);
    for (int j = 0; j < corners; j++)
        least = _mm256_min_pd(
            nx * (_mm256_set1_pd(other[other_at[j]]) - x) + ny * (_mm256_set1_pd(other[other_at[j] + 1]) - y), least);
    return least / _mm256_sqrt_pd(nx * nx + ny * ny);
}

__attribute__((target("avx2"))) static void avx2_edge_gaps(const double *a, unsigned a_count, const double *b,
                                                           unsigned b_count, double gaps[2][SIMD_CORNERS])
{
    const uint8_t *of_a = wrapped[a_count], *of_b = wrapped[b_count];
    if ((a_count == 4) & (b_count == 4)) {
        __m256d first = avx2_gaps(a, wrapped[4], b, wrapped[4], 4), second = avx2_gaps(b, wrapped[4], a, wrapped[4], 4);
        for (int half = 0; half < SIMD_CORNERS; half += 4) {
            _mm256_storeu_pd(gaps[0] + half, first);
            _mm256_storeu_pd(gaps[1] + half, second);
        }
        return;
    }
    for (int half = 0; half < SIMD_CORNERS; half += 4) {
        _mm256_storeu_pd(gaps[0] + half, avx2_gaps(a, of_a + half, b, of_b, SIMD_CORNERS));
        _mm256_storeu_pd(gaps[1] + half, avx2_gaps(b, of_b + half, a, of_a, SIMD_CORNERS));
    }
}

#define HAS_BASE

#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include <arm_neon.h>

static inline unsigned bits_of(uint8x16_t lanes)
{
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t weighted = vandq_u8(lanes, weights);
    return vaddv_u8(vget_low_u8(weighted)) | (unsigned)vaddv_u8(vget_high_u8(weighted)) << 8;
}

static inline uint64_t base_equal(const char *text, char set, char wanted)
{
    uint64_t bits = 0;
    for (int i = 0; i < SIMD_BYTES; i += 16) {
        uint8x16_t bytes = vorrq_u8(vld1q_u8((const uint8_t *)text + i), vdupq_n_u8((uint8_t)set));
        bits |= (uint64_t)bits_of(vceqq_u8(bytes, vdupq_n_u8((uint8_t)wanted))) << i;
    }
    return bits;
}

static unsigned base_boxes_meeting(const float *rows, size_t stride, int dims, const float *box)
{
    const uint32x4_t weights = {1, 2, 4, 8};
    uint32x4_t apart = vdupq_n_u32(0);
    for (int axis = 0; axis < dims; axis++, rows += 2 * stride, box += 2)
        for (int i = 0; i < SIMD_BOXES; i += 4) {
            uint32x4_t above = vcgtq_f32(vld1q_f32(rows + i), vdupq_n_f32(box[1]));
            uint32x4_t below = vcltq_f32(vld1q_f32(rows + stride + i), vdupq_n_f32(box[0]));
            apart = vorrq_u32(apart, vandq_u32(vorrq_u32(above, below), vshlq_u32(weights, vdupq_n_s32(i))));
        }
    return vaddvq_u32(apart) ^ 0xffff;
}

#define HAS_BASE
#endif

#ifdef HAS_BASE
static size_t base_count_newlines(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t at = 0; at < length; at += SIMD_BYTES) {
        uint64_t wanted = length - at < SIMD_BYTES ? (1ULL << (length - at)) - 1 : UINT64_MAX;
        for (uint64_t bits = base_equal(text + at, 0, '\n') & wanted; bits; bits &= bits - 1)
            count++;
    }
    return count;
}

static JsonMarks base_mark_json(const char *text)
{
    return (JsonMarks){base_equal(text, 0, '"'), base_equal(text, 0, '\\'), base_equal(text, 0x20, '{'),
                       base_equal(text, 0x20, '}'), base_equal(text, 0, '\n')};
}
#endif

Simd simd = {"plain", plain_count_newlines, plain_mark_json, plain_boxes_meeting, plain_edge_gaps};

bool simd_choose(const char *name)
{
    Simd sets[3] = {{"plain", plain_count_newlines, plain_mark_json, plain_boxes_meeting, plain_edge_gaps}};
    int count = 1;
#ifdef HAS_BASE
    sets[count++] = (Simd){"base", base_count_newlines, base_mark_json, base_boxes_meeting, plain_edge_gaps};
#endif
#ifdef __SSE2__
    if (__builtin_cpu_supports("avx2"))
        sets[count++] = (Simd){"avx2", avx2_count_newlines, avx2_mark_json, avx2_boxes_meeting, avx2_edge_gaps};
#endif
    while (count--)
        if (!name || strcmp(name, sets[count].name) == 0) {
            simd = sets[count];
            return true;
        }
    return false;
}
