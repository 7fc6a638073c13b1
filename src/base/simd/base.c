/* The vector instructions that every x86-64 or AArch64 processor has: SSE2 or NEON. */
#include "base/simd/sets.h"

#if defined(__SSE2__)
#include <emmintrin.h>

static inline uint64_t equal_bytes(const char *text, char set, char wanted)
{
    uint64_t bits = 0;
    for (int i = 0; i < SIMD_BYTES; i += 16) {
        __m128i bytes = _mm_or_si128(_mm_loadu_si128((const void *)(text + i)), _mm_set1_epi8(set));
        bits |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted))) << i;
    }
    return bits;
}

static unsigned boxes_meeting(const float *rows, size_t stride, int dims, const float *box, size_t box_stride)
{
    unsigned apart = 0;
    for (int axis = 0; axis < dims; axis++, rows += 2 * stride, box += 2 * box_stride) {
        __m128 low = _mm_set1_ps(box[0]), high = _mm_set1_ps(box[box_stride]);
        for (int i = 0; i < SIMD_BOXES; i += 4) {
            __m128 above = _mm_cmpgt_ps(_mm_loadu_ps(rows + i), high);
            __m128 below = _mm_cmplt_ps(_mm_loadu_ps(rows + stride + i), low);
            apart |= (unsigned)_mm_movemask_ps(_mm_or_ps(above, below)) << i;
        }
    }
    return apart ^ 0xffff;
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

static inline uint64_t equal_bytes(const char *text, char set, char wanted)
{
    uint64_t bits = 0;
    for (int i = 0; i < SIMD_BYTES; i += 16) {
        uint8x16_t bytes = vorrq_u8(vld1q_u8((const uint8_t *)text + i), vdupq_n_u8((uint8_t)set));
        bits |= (uint64_t)bits_of(vceqq_u8(bytes, vdupq_n_u8((uint8_t)wanted))) << i;
    }
    return bits;
}

static unsigned boxes_meeting(const float *rows, size_t stride, int dims, const float *box, size_t box_stride)
{
    const uint32x4_t weights = {1, 2, 4, 8};
    uint32x4_t apart = vdupq_n_u32(0);
    for (int axis = 0; axis < dims; axis++, rows += 2 * stride, box += 2 * box_stride)
        for (int i = 0; i < SIMD_BOXES; i += 4) {
            uint32x4_t above = vcgtq_f32(vld1q_f32(rows + i), vdupq_n_f32(box[box_stride]));
            uint32x4_t below = vcltq_f32(vld1q_f32(rows + stride + i), vdupq_n_f32(box[0]));
            apart = vorrq_u32(apart, vandq_u32(vorrq_u32(above, below), vshlq_u32(weights, vdupq_n_s32(i))));
        }
    return vaddvq_u32(apart) ^ 0xffff;
}

#define HAS_BASE
#endif

#ifdef HAS_BASE
static size_t count_newlines(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t at = 0; at < length; at += SIMD_BYTES) {
        uint64_t wanted = length - at < SIMD_BYTES ? (1ULL << (length - at)) - 1 : UINT64_MAX;
        for (uint64_t bits = equal_bytes(text + at, 0, '\n') & wanted; bits; bits &= bits - 1)
            count++;
    }
    return count;
}

static JsonMarks mark_json(const char *text)
{
    return (JsonMarks){equal_bytes(text, 0, '"'), equal_bytes(text, 0, '\\'), equal_bytes(text, 0x20, '{'),
                       equal_bytes(text, 0x20, '}'), equal_bytes(text, 0, '\n')};
}

static uint64_t mark_cell_ends(const char *text, char separator)
{
    return equal_bytes(text, 0, separator) | equal_bytes(text, 0, '\n');
}

bool simd_add_base(Simd *set)
{
    set->name = "base";
    set->count_newlines = count_newlines;
    set->mark_json = mark_json;
    set->mark_cell_ends = mark_cell_ends;
    set->boxes_meeting = boxes_meeting;
    return true;
}
#else
bool simd_add_base(Simd *set)
{
    return false;
}
#endif
