#include "base/number.h"
#include "base/pipeline.h"
#include "base/sort.h"
#include "base/text.h"
#include "support.h"

#include <fnmatch.h>
#include <stdio.h>

static void check_read(const char *text)
{
    char padded[160] = {0}, *expected_end = NULL;
    snprintf(padded, 128, "%s", text);
    double expected = strtod(padded, &expected_end), plain = 0, quick = 0;
    assert_ptr_equal(number_read(padded, &plain), expected_end);
    assert_ptr_equal(number_read_padded(padded, &quick), expected_end);
    assert_memory_equal(&plain, &expected, sizeof expected);
    assert_memory_equal(&quick, &expected, sizeof expected);
}

static double random_double(void)
{
    uint64_t bits = random_bits();
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value) ? value : 1;
}

static void numbers_read_as_strtod_reads_them(void **state)
{
    static const char *const hard[] = {"0",
                                       "-0.0",
                                       "5.",
                                       ".5",
                                       "1e",
                                       "1e+",
                                       "9007199254740993",
                                       "9007199254740992.5",
                                       "1e23",
                                       "2.2250738585072011e-308",
                                       "4.9e-324",
                                       "1e-400",
                                       "1e999",
                                       "0e999999",
                                       "0.000000000000000000001234567890123456789",
                                       "18446744073709551616",
                                       "12345678.5",
                                       "1.12345678",
                                       "1234567.1234567,",
                                       "00000000000000000000000001.5"};
    for (size_t i = 0; i < COUNT_OF(hard); i++)
        check_read(hard[i]);
    for (int i = 0; i < 100000; i++) {
        char text[64];
        int digits = random_below(22);
        if (i % 2)
            snprintf(text, sizeof text, "%.*e", digits, random_double());
        else
            snprintf(text, sizeof text, "%.*f]", digits, random_between(-1, 1) * exact_powers_of_ten[i / 2 % 12]);
        check_read(text);
    }
}

static int significant_digits(const char *text)
{
    int count = 0, zeros = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
        count += *text != '.';
        zeros = *text == '0' ? zeros + 1 : *text == '.' ? zeros : 0;
    }
    return count - zeros;
}

static void numbers_are_written_shortest_and_read_back(void **state)
{
    static const struct {
        double value;
        const char *text;
    } known[] = {{0.1 + 0.2, "0.30000000000000004"},
                 {-0.0, "0"},
                 {100, "100"},
                 {-1.5, "-1.5"},
                 {1e21, "1e21"},
                 {1e20, "100000000000000000000"},
                 {1e-7, "1e-7"},
                 {0.000001, "0.000001"},
                 {5e-324, "5e-324"},
                 {123456789.125, "123456789.125"}};
    char text[NUMBER_ROOM], shorter[NUMBER_ROOM];
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        *number_write(text, known[i].value) = '\0';
        assert_string_equal(text, known[i].text);
    }
    for (int i = 0; i < 100000; i++) {
        double value = i < 2098 ? ldexp(1, i - 1074)
                       : i % 2  ? random_double()
                                : round(random_between(0, 1e9)) / exact_powers_of_ten[i / 2 % 16];
        *number_write(text, value) = '\0';
        assert_true(strtod(text, NULL) == value);
        snprintf(shorter, sizeof shorter, "%.*e", MAX(significant_digits(text) - 2, 0), value);
        assert_true(significant_digits(text) <= 1 || strtod(shorter, NULL) != value);
    }
}

static void globs_match_as_fnmatch_does(void **state)
{
    static const char *const items[] = {"a", "b", "*", "?", "[ab]", "[!a]", "[a-c]", "\\*"};
    for (int i = 0; i < 20000; i++) {
        Buffer pattern = {0};
        char text[8] = {0};
        for (int k = random_below(5); k > 0; k--)
            buffer_add_text(&pattern, items[random_below(COUNT_OF(items))]);
        for (int k = random_below(6); k > 0; k--)
            text[k - 1] = "abc*"[random_below(4)];
        bool matches = glob_matches(buffer_text(&pattern), text);
        assert_int_equal(matches, fnmatch(pattern.items, text, 0) == 0);
        RELEASE(pattern);
    }
    assert_true(glob_matches("T?r", "T\xc3\xbcr"));
}

static void outside_text_becomes_utf8(void **state)
{
    assert_string_equal(text_import(&test_arena, span_of("T\xfcr \x80")), "T\xc3\xbcr \xe2\x82\xac");
    assert_string_equal(text_import(&test_arena, span_of("T\xc3\xbcr")), "T\xc3\xbcr");
    assert_string_equal(text_import(&test_arena, span_of("\xed\xa0\x80")), "\xc3\xad\xc2\xa0\xe2\x82\xac");
    assert_string_equal(text_import(&test_arena, (Span){"a\0z", 3}), "a\xc0\x80z");
}

static void sorting_is_ordered_and_stable(void **state)
{
    static const size_t counts[] = {0, 1, 7, 40, 200, 3000, 100000};
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        size_t count = counts[k];
        uint64_t *values = NEW(&test_arena, uint64_t, 2 * count), sum = 0;
        uint32_t *indices = NEW(&test_arena, uint32_t, count);
        for (size_t i = 0; i < count; i++) {
            values[i] = (random_bits() & 0xfff00f0f00000000) | i;
            indices[i] = (uint32_t)random_below(500);
            sum += values[i] + indices[i];
        }
        sort_by_upper_half(values, values + count, count, 3);
        sort_indices(indices, count);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || (values[i - 1] < values[i] && indices[i - 1] <= indices[i]));
            sum -= values[i] + indices[i];
        }
        assert_int_equal(sum, 0);
    }
}

typedef struct {
    size_t fetched, delivered;
    bool in_order;
} Jobs;

static bool fetch_number(void *context, void *state, Worker *worker)
{
    *(size_t *)state = ((Jobs *)context)->fetched++;
    return *(size_t *)state < 500;
}

static void deliver_number(void *context, void *state, Worker *worker)
{
    Jobs *jobs = context;
    worker_await(worker, GATE_DELIVER);
    jobs->in_order &= jobs->delivered++ == *(size_t *)state;
}

static void jobs_are_delivered_in_order(void **state)
{
    Jobs jobs = {.in_order = true};
    pipeline_run(&(Pipeline){&jobs, sizeof(size_t), fetch_number, deliver_number}, 5);
    assert_true(jobs.in_order);
    assert_int_equal(jobs.delivered, 500);
}

static void every_vector_set_agrees_with_plain_c(void **state)
{
    assert_true(simd_choose("plain"));
    const Simd plain = simd;
    for (int round = 0; round < 4000; round++) {
        if (!simd_choose(round % 2 ? "base" : "avx2"))
            continue;
        char text[4 * SIMD_BYTES];
        float rows[6 * SIMD_BOXES], box[6];
        double corners[2][2 * SIMD_CORNERS], gaps[2][2][SIMD_CORNERS];
        for (size_t i = 0; i < sizeof text; i++) {
            text[i] = "\n\"\\{}[];z\xdb"[random_below(10)];
            rows[i % COUNT_OF(rows)] = box[i % 6] = (float)random_below(4);
            corners[i % 2][i / 2 % COUNT_OF(corners[0])] = random_between(-1, 1);
        }
        size_t length = (size_t)random_below(3 * SIMD_BYTES);
        JsonMarks marks = simd.mark_json(text), expected = plain.mark_json(text);
        assert_memory_equal(&marks, &expected, sizeof marks);
        assert_int_equal(simd.count_newlines(text, length), plain.count_newlines(text, length));
        int dims = 2 + random_below(2);
        assert_int_equal(simd.boxes_meeting(rows, SIMD_BOXES, dims, box),
                         plain.boxes_meeting(rows, SIMD_BOXES, dims, box));
        unsigned a_count = 2 + (unsigned)random_below(7), b_count = 2 + (unsigned)random_below(7);
        simd.edge_gaps(corners[0], a_count, corners[1], b_count, gaps[0]);
        plain.edge_gaps(corners[0], a_count, corners[1], b_count, gaps[1]);
        assert_memory_equal(gaps[0], gaps[1], sizeof gaps[0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(numbers_read_as_strtod_reads_them),   TEST(numbers_are_written_shortest_and_read_back),
        TEST(globs_match_as_fnmatch_does),         TEST(outside_text_becomes_utf8),
        TEST(sorting_is_ordered_and_stable),       TEST(jobs_are_delivered_in_order),
        TEST(every_vector_set_agrees_with_plain_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
