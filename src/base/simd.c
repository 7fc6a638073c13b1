#include "base/simd.h"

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

#if defined(__SSE2__)
#include <immintrin.h>

static size_t base_count_newlines(const char *text, size_t length)
{
    size_t count = 0, at = 0;
    while (length - at >= 16) {
        __m128i tallies = _mm_setzero_si128();
        for (int round = 0; round < 255 && length - at >= 16; round++, at += 16)
            tallies =
                _mm_sub_epi8(tallies, _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(text + at)), _mm_set1_epi8('\n')));
        __m128i sums = _mm_sad_epu8(tallies, _mm_setzero_si128());
        count += (size_t)(_mm_extract_epi16(sums, 0) + _mm_extract_epi16(sums, 4));
    }
    return count + plain_count_newlines(text + at, length - at);
}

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

#define HAS_BASE

#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include <arm_neon.h>

static inline unsigned bits_of(uint8x16_t lanes)
{
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t weighted = vandq_u8(lanes, weights);
    return vaddv_u8(vget_low_u8(weighted)) | (unsigned)vaddv_u8(vget_high_u8(weighted)) << 8;
}

static size_t base_count_newlines(const char *text, size_t length)
{
    size_t count = 0, at = 0;
    for (; length - at >= 16; at += 16)
        count += vaddvq_u8(vshrq_n_u8(vceqq_u8(vld1q_u8((const uint8_t *)text + at), vdupq_n_u8('\n')), 7));
    return count + plain_count_newlines(text + at, length - at);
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
static JsonMarks base_mark_json(const char *text)
{
    return (JsonMarks){base_equal(text, 0, '"'), base_equal(text, 0, '\\'), base_equal(text, 0x20, '{'),
                       base_equal(text, 0x20, '}'), base_equal(text, 0, '\n')};
}
#endif

Simd simd = {"plain", plain_count_newlines, plain_mark_json, plain_boxes_meeting};

bool simd_choose(const char *name)
{
    Simd sets[3] = {{"plain", plain_count_newlines, plain_mark_json, plain_boxes_meeting}};
    int count = 1;
#ifdef HAS_BASE
    sets[count++] = (Simd){"base", base_count_newlines, base_mark_json, base_boxes_meeting};
#endif
#ifdef __SSE2__
    if (__builtin_cpu_supports("avx2"))
        sets[count++] = (Simd){"avx2", base_count_newlines, avx2_mark_json, avx2_boxes_meeting};
#endif
    while (count--)
        if (!name || strcmp(name, sets[count].name) == 0) {
            simd = sets[count];
            return true;
        }
    return false;
}
