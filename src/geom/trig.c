#include "geom/trig.h"
#include "geom/affine.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    double high, low;
} Sum;

/* atan(k / 16) */
static const Sum sixteenths[] = {
    {0, 0},
    {0x1.ff55bb72cfdeap-5, -0x1.c934d86d23f1dp-60},
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
    {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
    {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.0657e94db30d0p-1, -0x1.d5b495f6349e6p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
    {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
    {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

/* The first 26 bits, so that the product of two such numbers is exact. */
static double head_of(double x)
{
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    bits &= UINT64_MAX << 27;
    memcpy(&x, &bits, sizeof bits);
    return x;
}

/* A power of two that brings a number to where products neither overflow nor lose digits. */
static double safe_scale(double x)
{
    if (x > 0x1p400)
        return 0x1p-600;
    return x < 0x1p-400 ? 0x1p600 : 1;
}

/* 0 <= rise <= run, and run > 0. With c the nearest sixteenth, atan(t) = atan(c) + atan((t - c) / (1 + c t)), and the
 * second is small enough for a short Taylor series. */
static Sum first_octant(double rise, double run)
{
    int k = (int)(rise / run * 16 + 0.5); // NOLINT(bugprone-incorrect-roundings): either neighbour will do
    double c = k / 16.0, top = rise - c * head_of(run), top_rest = c * (head_of(run) - run), bottom = run + c * rise;
    double bottom_rest = run - head_of(bottom) + c * head_of(rise) + c * (rise - head_of(rise));
    double u = (top + top_rest) / bottom, head = head_of(u), square = u * u, series = 0;
    double rest = (top - head * head_of(bottom) + top_rest - head * bottom_rest) / bottom;
    static const double terms[] = {1 / 13.0, -1 / 11.0, 1 / 9.0, -1 / 7.0, 1 / 5.0, -1 / 3.0};
    for (int i = 0; i < 6; i++)
        series = (series + terms[i]) * square;
    double high = sixteenths[k].high + head;
    return (Sum){high, sixteenths[k].high - high + head + sixteenths[k].low + rest + u * series};
}

/* So many eighths of a turn, less a smaller angle. */
static Sum eighths_less(double eighths, Sum angle)
{
    double whole = eighths * sixteenths[16].high, high = whole - angle.high;
    return (Sum){high, whole - high - angle.high + eighths * sixteenths[16].low - angle.low};
}

double trig_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    bool is_steep = fabs(y) > fabs(x);
    double run = fabs(is_steep ? y : x), rise = fabs(is_steep ? x : y);
    if (isinf(run)) {
        rise = rise == run;
        run = 1;
    }
    Sum angle = rise > 0 ? first_octant(rise * safe_scale(run), run * safe_scale(run)) : (Sum){0, 0};
    if (is_steep)
        angle = eighths_less(2, angle);
    if (signbit(x))
        angle = eighths_less(4, angle);
    return copysign(angle.high + angle.low, y);
}

/* Borges, "An Improved Algorithm for hypot(a,b)": the plain root, corrected by what its square is off. */
double trig_hypot(double x, double y)
{
    double most = greater(fabs(x), fabs(y)), least = lesser(fabs(x), fabs(y));
    if (!isfinite(x) || !isfinite(y) || least <= most * 0x1p-54)
        return fabs(x) + fabs(y);
    double scale = safe_scale(most), a = most * scale, b = least * scale, root = sqrt(a * a + b * b);
    bool are_alike = root <= 2 * b;
    double over = root - (are_alike ? b : a);
    double excess = are_alike ? a * (2 * over - a) + (over - 2 * (a - b)) * over
                              : 2 * over * (a - 2 * b) + ((4 * over - b) * b + over * over);
    return (root - excess / (2 * root)) / scale;
}

double trig_asin(double sine)
{
    return trig_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double trig_acos(double cosine)
{
    return trig_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double trig_sin(double radians)
{
    return rotation2_of_radians(radians).y;
}
