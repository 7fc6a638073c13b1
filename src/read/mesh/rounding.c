#include "read/mesh/rounding.h"
#include "base/memory.h"
#include "base/number.h"

#include <float.h>
#include <limits.h>

#define LARGEST_SHARE 1e-3 /* of a part's diagonal */

enum {
    FEW_SAMPLES = 32,
    MOST_SAMPLES = 256,
    SHORT_DECIMALS = 2, /* people type so many decimals, in numbers of up to SHORT_DIGITS */
    SHORT_DIGITS = 5,
    FINE_DECIMALS = 5, /* a program printed so many, unless the number is short, as 12.75 mm is in metres */
    TURN_DECIMALS = 4, /* a sine with so many was rounded */
    SHELL_MARGIN = 16, /* a shell may have been computed from larger numbers than its own */
};

double rounding_capped(double rounding, Box3 part)
{
    return lesser(rounding, LARGEST_SHARE * length3(sub3(part.high, part.low)));
}

static Box3 box_of(const Vec3 *vertices, size_t count)
{
    Box3 box = EMPTY_BOX3;
    for (size_t i = 0; i < count; i++)
        box = box3_with(box, vertices[i]);
    return box;
}

static Vec3 reach_of(Box3 box)
{
    return (Vec3){greater(-box.low.x, box.high.x), greater(-box.low.y, box.high.y), greater(-box.low.z, box.high.z)};
}

static double half_float_ulp(double value)
{
    return value == 0 ? 0 : ldexp(1, ilogb(value) - FLT_MANT_DIG);
}

static Vec3 half_float_ulps(Vec3 v)
{
    return (Vec3){half_float_ulp(v.x), half_float_ulp(v.y), half_float_ulp(v.z)};
}

double rounding_of_floats(const Vec3 *vertices, size_t count)
{
    Box3 box = box_of(vertices, count);
    return count ? rounding_capped(length3(half_float_ulps(reach_of(box))), box) : 0;
}

/* A coordinate in its shortest spelling, since writers trim or pad zeros as they like. */
typedef struct {
    double value;
    int first, last; /* the powers of ten of its first and last digits that are not 0 */
    int axis;
    bool ends_in_five;
} Decimal;

typedef struct {
    Decimal items[3 * (MOST_SAMPLES + 2)];
    size_t count;
    int digits, finest; /* the most that any has, and the lowest `last` */
} Decimals;

static int digits_of(const Decimal *decimal)
{
    return decimal->first - decimal->last + 1;
}

static void add_decimal(Decimals *all, double value, int axis)
{
    if (value == 0)
        return;
    char text[NUMBER_ROOM + 1];
    *number_write(text, fabs(value)) = 0;
    const char *first = text + strspn(text, "0."), *end = first + strcspn(first, "eE"), *last = end - 1;
    const char *point = text + strcspn(text, ".eE");
    while (*last == '0' || *last == '.')
        last--;
    int exponent = *end ? (int)strtol(end + 1, NULL, 10) : 0;
    Decimal decimal = {value, exponent + (int)(point - first) - (first < point),
                       exponent + (int)(point - last) - (last < point), axis, *last == '5'};
    assert(all->count < COUNT_OF(all->items));
    all->items[all->count++] = decimal;
    all->digits = MAX(all->digits, digits_of(&decimal));
    all->finest = MIN(all->finest, decimal.last);
}

static void add_decimals(Decimals *all, Vec3 v)
{
    add_decimal(all, v.x, 0);
    add_decimal(all, v.y, 1);
    add_decimal(all, v.z, 2);
}

/* Whether the last places are in use as rounding leaves them: by more values along one axis than a box has, and not
 * only for halves, quarters and eighths. */
static bool looks_rounded(const Decimals *all)
{
    double seen[3][2];
    int counts[3] = {0};
    for (const Decimal *at = all->items; at < all->items + all->count; at++) {
        bool is_long = at->last == all->finest || (digits_of(at) >= all->digits - 1 && digits_of(at) >= SHORT_DIGITS);
        int known = counts[at->axis];
        if (!is_long || (at->ends_in_five && digits_of(at) <= SHORT_DIGITS) ||
            (known > 0 && seen[at->axis][0] == at->value) || (known > 1 && seen[at->axis][1] == at->value))
            continue;
        if (known == 2)
            return true;
        seen[at->axis][counts[at->axis]++] = at->value;
    }
    return false;
}

/* The power of ten of the coarsest place that was rounded to. With a fixed number of decimals (%f) that is the finest
 * in use. With a fixed number of digits (%e, %g) the largest values set it. */
static int coarsest_place(const Decimals *all)
{
    int place = all->finest, nearly = all->finest;
    for (const Decimal *at = all->items; at < all->items + all->count; at++) {
        if (digits_of(at) == all->digits)
            place = MAX(place, at->last);
        if (digits_of(at) >= all->digits - 2) /* it may have ended in zeros by chance */
            nearly = MAX(nearly, at->first + 1 - all->digits);
    }
    return place > all->finest ? nearly : MIN(nearly, place + 1);
}

static bool may_be_floats(const Decimals *all)
{
    for (const Decimal *at = all->items; at < all->items + all->count; at++) {
        double size = fabs(at->value), slack = 0.501 * power_of_ten(at->last) + DBL_EPSILON * size;
        if (digits_of(at) > FLT_DIG && (size > FLT_MAX || fabs(size - (double)(float)size) > slack))
            return false;
    }
    return true;
}

static bool may_be_typed(const Decimals *all, bool is_turn)
{
    int decimals = -all->finest;
    if (is_turn)
        return decimals < TURN_DECIMALS;
    if (decimals <= 0 || (decimals <= SHORT_DECIMALS && all->digits <= SHORT_DIGITS))
        return true;
    return decimals < FINE_DECIMALS + (all->digits <= SHORT_DIGITS) && !looks_rounded(all);
}

static double rounding_of_decimals(const Vec3 *vertices, size_t count, bool is_turn)
{
    if (!count)
        return 0;
    Box3 box = box_of(vertices, count);
    Decimals all;
    all.count = 0;
    all.digits = 0;
    all.finest = INT_MAX;
    add_decimals(&all, box.low);
    add_decimals(&all, box.high);
    size_t samples = MIN(count, MIN(FEW_SAMPLES + count / 64, MOST_SAMPLES));
    for (size_t i = 0; i < samples; i++)
        add_decimals(&all, vertices[i * count / samples]);
    if (may_be_typed(&all, is_turn))
        return 0;
    double half = power_of_ten(coarsest_place(&all)) / 2;
    Vec3 error = {half, half, half};
    if (may_be_floats(&all))
        error = add3(error, half_float_ulps(reach_of(box)));
    return rounding_capped(length3(error), box);
}

double rounding_of_text(const Vec3 *vertices, size_t count)
{
    return rounding_of_decimals(vertices, count, false);
}

double rounding_of_turn(const Vec3 *rows, size_t count)
{
    return rounding_of_decimals(rows, count, true);
}

double rounding_of_shell(const Mesh *shell, const Mesh *whole, double rounding)
{
    if (SHELL_MARGIN * largest3(reach_of(shell->box)) >= largest3(reach_of(whole->box)))
        return rounding;
    double own = greater(rounding_of_text(shell->vertices, shell->vertex_count),
                         rounding_of_floats((Vec3[]){shell->box.low, shell->box.high}, 2));
    return lesser(rounding, SHELL_MARGIN * own);
}
