#include "base/address_map.h"
#include "base/pipeline.h"
#include "base/sort.h"
#include "base/text.h"
#include "support.h"

#include <fnmatch.h>
#include <stdio.h>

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
    for (size_t length = 1; length < 20; length++)
        for (size_t at = 0; at <= length; at++) {
            char text[] = "abcdefghijklmnopqrstuvwxyz", expected[32];
            bool nul = (length + at) % 2;
            snprintf(expected, sizeof expected, "%.*s%s%.*s", (int)at, text,
                     at == length ? ""
                     : nul        ? "\xc0\x80"
                                  : "\xc3\xbc",
                     at == length ? 0 : (int)(length - at - 1), text + at + 1);
            text[at] = nul ? '\0' : '\xfc';
            assert_string_equal(text_import(&test_arena, (Span){text, length}), expected);
        }
}

static void sorting_is_ordered_and_stable(void **state)
{
    static const size_t counts[] = {0, 1, 7, 40, 200, 3000, 100000};
    static const uint64_t keys[] = {0xffffffff00000000, 0x000fffff0ff00000, 0x0000001f7ff00000, 0x100000};
    for (size_t k = 0; k < COUNT_OF(counts) * COUNT_OF(keys); k++) {
        size_t count = counts[k / COUNT_OF(keys)];
        uint64_t key = keys[k % COUNT_OF(keys)];
        uint64_t *values = NEW(&test_arena, uint64_t, 2 * count), sum = 0;
        uint32_t *indices = NEW(&test_arena, uint32_t, count);
        for (size_t i = 0; i < count; i++) {
            values[i] = (random_bits() & key & 0xfff00f0ffff00000) | i;
            indices[i] = (uint32_t)random_below(500);
            sum += values[i] + indices[i];
        }
        sort_by_bits(values, values + count, count, key, 3);
        sort_indices(indices, count);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || (values[i - 1] < values[i] && indices[i - 1] <= indices[i]));
            sum -= values[i] + indices[i];
        }
        assert_int_equal(sum, 0);
    }
}

static void passed_on_pages_are_used_once(void **state)
{
    enum { BLOCKS = 4 };
    unsigned char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    for (int round = 0; round < 10 * BLOCKS; round++) {
        int own = round % BLOCKS;
        for (size_t i = 0; i < sizes[own]; i += 999)
            assert_int_equal(blocks[own][i], own + 1);
        mem_pass_on(blocks[own], sizes[own]);
        sizes[own] = (size_t)random_below(9 << 20);
        blocks[own] = round < 9 * BLOCKS ? memset(mem_map_used(sizes[own]), own + 1, sizes[own]) : NULL;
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

static void addresses_keep_their_numbers(void **state)
{
    static const char places[1000];
    AddressMap map = {0};
    assert_int_equal(address_map_get(&map, places), 0);
    for (size_t lap = 0; lap < 2; lap++)
        for (size_t i = 0; i < sizeof places; i += 2)
            *address_map_add(&map, places + i) += i + 1;
    for (size_t i = 0; i < sizeof places; i++)
        assert_int_equal(address_map_get(&map, places + i), i % 2 ? 0 : 2 * (i + 1));
    assert_int_equal(map.count, sizeof places / 2);
    address_map_release(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(globs_match_as_fnmatch_does),   TEST(outside_text_becomes_utf8),
                                       TEST(sorting_is_ordered_and_stable), TEST(jobs_are_delivered_in_order),
                                       TEST(passed_on_pages_are_used_once), TEST(addresses_keep_their_numbers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
