/* AVX2, and the bit instructions that came with it. */
#include "base/simd/sets.h"

#ifdef __x86_64__
#include "base/everyday.h"

#include <immintrin.h>
#include <math.h>

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

AVX2 static inline uint64_t equal_bytes(const char *text, char set, char wanted)
{
    uint64_t bits = 0;
    for (int i = 0; i < SIMD_BYTES; i += 32) {
        __m256i bytes = _mm256_or_si256(_mm256_loadu_si256((const void *)(text + i)), _mm256_set1_epi8(set));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted))) << i;
    }
    return bits;
}

AVX2 static JsonMarks mark_json(const char *text)
{
    return (JsonMarks){equal_bytes(text, 0, '"'), equal_bytes(text, 0, '\\'), equal_bytes(text, 0x20, '{'),
                       equal_bytes(text, 0x20, '}'), equal_bytes(text, 0, '\n')};
}

AVX2 static uint64_t mark_cell_ends(const char *text, char separator)
{
    return equal_bytes(text, 0, separator) | equal_bytes(text, 0, '\n');
}

AVX2 static inline __m256i apart_on_axis(const float *rows, size_t stride, const float *box, size_t box_stride)
{
    __m256 low = _mm256_set1_ps(box[0]), high = _mm256_set1_ps(box[box_stride]), apart[2];
    for (size_t half = 0; half < 2; half++)
        apart[half] = _mm256_or_ps(_mm256_cmp_ps(high, _mm256_loadu_ps(rows + 8 * half), _CMP_LT_OQ),
                                   _mm256_cmp_ps(low, _mm256_loadu_ps(rows + stride + 8 * half), _CMP_GT_OQ));
    return _mm256_packs_epi32(_mm256_castps_si256(apart[0]), _mm256_castps_si256(apart[1]));
}

AVX2 static unsigned boxes_meeting(const float *rows, size_t stride, int dims, const float *box, size_t box_stride)
{
    __m256i apart = apart_on_axis(rows, stride, box, box_stride) |
                    apart_on_axis(rows + 2 * stride, stride, box + 2 * box_stride, box_stride);
    if (dims == 3)
        apart |= apart_on_axis(rows + 4 * stride, stride, box + 4 * box_stride, box_stride);
    /* Packing works within halves, which leaves the middle quarters swapped. */
    __m128i bytes = _mm_packs_epi16(_mm256_castsi256_si128(apart), _mm256_extracti128_si256(apart, 1));
    return (unsigned)_mm_movemask_epi8(_mm_shuffle_epi32(bytes, _MM_SHUFFLE(3, 1, 2, 0))) ^ 0xffff;
}

AVX2 static size_t count_newlines(const char *text, size_t length)
{
    size_t count = 0;
    for (; length >= SIMD_BYTES; length -= SIMD_BYTES, text += SIMD_BYTES)
        count += (size_t)__builtin_popcountll(equal_bytes(text, 0, '\n'));
    return count + (size_t)__builtin_popcountll(equal_bytes(text, 0, '\n') & ((1ULL << length) - 1));
}

AVX2 static inline unsigned bytes_set(__m128i bytes)
{
    return (unsigned)_mm_movemask_epi8(bytes);
}

/* gcc would build each of these anew on every call, in three instructions. */
static struct {
    __m128i point, zero, to_top, below_top, tenth, byte_split;
} lanes_of;

AVX2 static void fill_lanes(void)
{
    lanes_of.point = _mm_set1_epi8('.');
    lanes_of.zero = _mm_set1_epi8('0');
    lanes_of.to_top = _mm_set1_epi8(127 - '9');
    lanes_of.below_top = _mm_set1_epi8(127 - '9' + '-');
    lanes_of.tenth = _mm_set1_epi16(65536 / 10 + 1);
    lanes_of.byte_split = _mm_set1_epi16(256 - 10);
}

AVX2 static inline __m128i load_bytes(const void *bytes)
{
    return _mm_loadu_si128(bytes);
}

/* From - to 9 are -./0123456789. */
AVX2 static inline size_t decimal_length(__m128i bytes)
{
    return _tzcnt_u32(bytes_set(_mm_cmpgt_epi8(lanes_of.below_top, _mm_add_epi8(bytes, lanes_of.to_top)))) % 16;
}

/* Sixteen bytes of a number give the length 0, whose layout matches only NULs. */
AVX2 static inline const DecimalLayout *layout_of(__m128i bytes, size_t length, bool negative)
{
    size_t point = _tzcnt_u32(bytes_set(_mm_cmpeq_epi8(bytes, lanes_of.point)) | 1U << length);
    const DecimalLayout *layout = &decimal_layouts[length][point][negative];
    __asm__("" : "+r"(layout)); /* or gcc works the address out again for each use */
    return layout;
}

AVX2 static inline __m128i misfits(__m128i bytes, const DecimalLayout *layout)
{
    return _mm_subs_epu8(_mm_sub_epi8(bytes, load_bytes(layout->lows)), load_bytes(layout->spans));
}

/* The digits, as four numbers of four each. A minus saturates to a leading zero. */
AVX2 static inline __m128i digits_by_fours(__m128i bytes, const DecimalLayout *layout)
{
    __m128i digits = _mm_shuffle_epi8(_mm_subs_epu8(bytes, lanes_of.zero), load_bytes(layout->picks));
    return _mm_madd_epi16(_mm_maddubs_epi16(digits, _mm_set1_epi16(10 | 1 << 8)), _mm_set1_epi32(100 | 1 << 16));
}

/* The whole numbers that two sets of digits spell. They are exact, so one division then rounds correctly. */
AVX2 static inline __m128d join_fours(__m128i first, __m128i second)
{
    __m128i eights = _mm_madd_epi16(_mm_packus_epi32(first, second), _mm_set1_epi32(10000 | 1 << 16));
    return _mm_cvtepi32_pd(_mm_shuffle_epi32(eights, _MM_SHUFFLE(0, 0, 2, 0))) * 1e8 +
           _mm_cvtepi32_pd(_mm_shuffle_epi32(eights, _MM_SHUFFLE(0, 0, 3, 1)));
}

AVX2 static const char *read_decimal(const char *text, double *value)
{
    __m128i bytes = load_bytes(text);
    size_t length = decimal_length(bytes);
    const DecimalLayout *layout = layout_of(bytes, length, *text == '-');
    __m128i wrong = misfits(bytes, layout), fours = digits_by_fours(bytes, layout);
    if (!length || !_mm_testz_si128(wrong, wrong) || (text[length] | 0x20) == 'e')
        return NULL;
    *value = join_fours(fours, fours)[0] / layout->divisor;
    return text + length;
}

AVX2 static const char *read_corner(const char *text, double values[2])
{
    __m128i x = load_bytes(text);
    size_t x_length = decimal_length(x);
    const char *second = text + x_length + 1;
    if (__builtin_expect(*second == ' ', false))
        second++;
    __m128i y = load_bytes(second);
    size_t y_length = decimal_length(y);
    if (text[x_length] != ',' || second[y_length] != ']')
        return NULL;
    const DecimalLayout *of_x = layout_of(x, x_length, *text == '-'), *of_y = layout_of(y, y_length, *second == '-');
    __m128i wrong = misfits(x, of_x) | misfits(y, of_y);
    if (!_mm_testz_si128(wrong, wrong))
        return NULL;
    _mm_storeu_pd(values, join_fours(digits_by_fours(x, of_x), digits_by_fours(y, of_y)) /
                              _mm_set_pd(of_y->divisor, of_x->divisor));
    return second + y_length + 1;
}

/* Each step splits every lane in two, with the quotient in the upper half. That leaves the last digit first. */
AVX2 static char *write_everyday(char *out, uint64_t bits)
{
    Everyday number = everyday_digits(bits);
    __m128i lanes = _mm_set_epi64x((int64_t)number.head, (int64_t)number.tail);
    __m128i quotients = _mm_srli_epi64(_mm_mul_epu32(lanes, _mm_set1_epi64x((1LL << 40) / 10000 + 1)), 40);
    lanes = _mm_add_epi64(lanes, _mm_mul_epu32(quotients, _mm_set1_epi64x((1LL << 32) - 10000)));
    quotients = _mm_srli_epi16(_mm_mulhi_epu16(lanes, _mm_set1_epi32((1 << 19) / 100 + 1)), 3);
    lanes = _mm_or_si128(_mm_slli_epi32(quotients, 16),
                         _mm_sub_epi16(lanes, _mm_madd_epi16(quotients, _mm_set1_epi32(100))));
    lanes = _mm_add_epi16(lanes, _mm_mullo_epi16(_mm_mulhi_epu16(lanes, lanes_of.tenth), lanes_of.byte_split));
    unsigned zeros = _tzcnt_u32(bytes_set(_mm_cmpgt_epi8(lanes, _mm_setzero_si128())) * 2 + (number.last != 0));
    __m128i digits = _mm_shuffle_epi8(lanes, _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
    __m128i front =
        _mm_or_si128(_mm_shuffle_epi8(digits, load_bytes(number.places->picks)), load_bytes(number.places->fills));
    _mm_storeu_si128((void *)(out + number.places->start), _mm_or_si128(digits, lanes_of.zero));
    _mm_storel_epi64((void *)out, front);
    return everyday_finish(out, &number, 17 - zeros);
}

/* Four edges of a ring: where they start, and their normals, which are as long as they are. */
typedef struct {
    __m256d x, y, normal_x, normal_y;
} Edges;

AVX2 static inline Edges edges_at(const double *ring, const uint8_t *at)
{
    __m256d even = _mm256_loadu2_m128d(ring + at[2], ring + at[0]),
            odd = _mm256_loadu2_m128d(ring + at[3], ring + at[1]);
    __m256d next = _mm256_loadu2_m128d(ring + at[4], ring + at[2]);
    __m256d x = _mm256_unpacklo_pd(even, odd), y = _mm256_unpackhi_pd(even, odd);
    return (Edges){x, y, _mm256_unpackhi_pd(odd, next) - y, x - _mm256_unpacklo_pd(odd, next)};
}

AVX2 static inline __m256d heights(Edges edges, const double *point)
{
    return edges.normal_x * (_mm256_set1_pd(point[0]) - edges.x) +
           edges.normal_y * (_mm256_set1_pd(point[1]) - edges.y);
}

/* Each of these puts its answer in every lane. */
AVX2 static inline __m256d least_lane(__m256d lanes)
{
    lanes = _mm256_min_pd(lanes, _mm256_permute_pd(lanes, 5));
    return _mm256_min_pd(lanes, _mm256_permute2f128_pd(lanes, lanes, 1));
}

AVX2 static inline __m256d greatest_lane(__m256d lanes)
{
    lanes = _mm256_max_pd(lanes, _mm256_permute_pd(lanes, 5));
    return _mm256_max_pd(lanes, _mm256_permute2f128_pd(lanes, lanes, 1));
}

AVX2 static inline unsigned lanes_equal(__m256d a, __m256d b)
{
    return (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_EQ_OQ));
}

AVX2 static inline __m256d edge_gaps(Edges edges, const double *other, const uint8_t *at, int fours)
{
    __m256d least = _mm256_min_pd(heights(edges, other + 2), heights(edges, other));
    for (int i = 2; i < 4 * fours; i++)
        least = _mm256_min_pd(heights(edges, other + at[i]), least);
    return least / _mm256_sqrt_pd(edges.normal_x * edges.normal_x + edges.normal_y * edges.normal_y);
}

/* `fours` is 1 for a ring of up to four corners, and else 2. */
AVX2 static inline __attribute__((always_inline)) WidestGap widest_of(const double *a, const uint8_t *of_a, int a_fours,
                                                                      const double *b, const uint8_t *of_b, int b_fours)
{
    __m256d gaps[4], widest = _mm256_set1_pd(-INFINITY);
    for (int i = 0; i < a_fours; i++)
        widest = _mm256_max_pd(gaps[i] = edge_gaps(edges_at(a, of_a + 4 * i), b, of_b, b_fours), widest);
    for (int i = 0; i < b_fours; i++)
        widest = _mm256_max_pd(gaps[2 + i] = edge_gaps(edges_at(b, of_b + 4 * i), a, of_a, a_fours), widest);
    widest = greatest_lane(widest);
    unsigned winners = 0;
    for (int i = 0; i < 4; i++)
        if (i % 2 < (i < 2 ? a_fours : b_fours))
            winners |= lanes_equal(gaps[i], widest) << 4 * i;
    return (WidestGap){widest[0] + 0, _tzcnt_u32(winners) % (2 * SIMD_CORNERS)};
}

/* Apart, or gcc would gather all that they share ahead of the choice, and run out of registers. */
#define WIDEST_GAP(a_fours, b_fours)                                                                       \
    AVX2 static WidestGap widest_##a_fours##_##b_fours(const double *a, unsigned a_count, const double *b, \
                                                       unsigned b_count)                                   \
    {                                                                                                      \
        return widest_of(a, wrapped_corners[a_count], a_fours, b, wrapped_corners[b_count], b_fours);      \
    }
WIDEST_GAP(1, 1)
WIDEST_GAP(1, 2)
WIDEST_GAP(2, 1)
WIDEST_GAP(2, 2)

static WidestGap widest_gap(const double *a, unsigned a_count, const double *b, unsigned b_count)
{
    static WidestGap (*const by_size[2][2])(const double *, unsigned, const double *,
                                            unsigned) = {{widest_1_1, widest_1_2}, {widest_2_1, widest_2_2}};
    return by_size[a_count > 4][b_count > 4](a, a_count, b, b_count);
}

AVX2 static unsigned deepest_corner(const double *ring, unsigned count, const double base[2], double x, double y)
{
    __m256d along[2];
    for (int half = 0; half < 2; half++) {
        Edges edges = edges_at(ring, wrapped_corners[count] + 4 * half);
        along[half] = x * (edges.x - base[0]) + y * (edges.y - base[1]);
    }
    __m256d least = least_lane(_mm256_min_pd(along[0], along[1]));
    return _tzcnt_u32(lanes_equal(along[0], least) | lanes_equal(along[1], least) << 4) % SIMD_CORNERS;
}

AVX2 static bool clip_segment(const double *ring, unsigned count, const double from[2], const double to[2],
                              double shares[2])
{
    const __m256d zero = _mm256_setzero_pd();
    __m256d enter = zero, cut_off = zero, outside = zero;
    for (int half = 0; half < 2; half++) {
        Edges edges = edges_at(ring, wrapped_corners[count] + 4 * half);
        __m256d before = heights(edges, from), after = heights(edges, to);
        __m256d span = _mm256_andnot_pd(_mm256_set1_pd(-0.0), before - after) + 1e-300;
        enter = _mm256_max_pd(enter, _mm256_max_pd(before, zero) / span);
        cut_off = _mm256_max_pd(cut_off, _mm256_max_pd(after, zero) / span);
        outside = _mm256_max_pd(outside, _mm256_min_pd(before, after));
    }
    shares[0] = greatest_lane(enter)[0];
    shares[1] = 1 - greatest_lane(cut_off)[0];
    return (lanes_equal(outside, zero) == 15) & (shares[0] <= shares[1]);
}

bool simd_add_avx2(Simd *set)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
        return false;
    fill_lanes();
    *set = (Simd){"avx2",        count_newlines, mark_json,   mark_cell_ends, read_decimal, write_everyday,
                  boxes_meeting, widest_gap,     read_corner, deepest_corner, clip_segment};
    return true;
}
#else
bool simd_add_avx2(Simd *set)
{
    return false;
}
#endif
