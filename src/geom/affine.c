#include "geom/affine.h"

/* Taylor series, which within an eighth of a turn are good to the last digit or so. */
static Vec2 small_rotation(double x)
{
    static const double sine_terms[] = {1 / 355687428096000.0, -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0,
                                        1 / 362880.0,          -1 / 5040.0,          1 / 120.0,        -1 / 6.0};
    static const double cosine_terms[] = {1 / 20922789888000.0, -1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0,
                                          1 / 40320.0,          -1 / 720.0,         1 / 24.0,        -1 / 2.0};
    double square = x * x, sine = 0, cosine = 0;
    for (int i = 0; i < 8; i++) {
        sine = (sine + sine_terms[i]) * square;
        cosine = (cosine + cosine_terms[i]) * square;
    }
    return (Vec2){1 + cosine, x + x * sine};
}

static Vec2 plus_quarters(Vec2 rotation, long long quarters)
{
    static const Vec2 quarter_turns[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return rotate2(rotation, quarter_turns[quarters & 3]);
}

Vec2 rotation2_of_degrees(double degrees)
{
    if (!(fabs(degrees) < 1e9))
        degrees = isfinite(degrees) ? fmod(degrees, 360) : 0;
    long long quarters = (long long)(degrees * (1.0 / 90) + copysign(0.5, degrees));
    double rest = degrees - 90 * (double)quarters;
    if (fabs(rest) == 45)
        return plus_quarters((Vec2){M_SQRT1_2, copysign(M_SQRT1_2, rest)}, quarters);
    return plus_quarters(small_rotation(rest * (M_PI / 180)), quarters);
}

Vec2 rotation2_of_radians(double radians)
{
    if (!(fabs(radians) < 1e5)) /* beyond any real angle, so the C library's last digit will do */
        return isfinite(radians) ? (Vec2){cos(radians), sin(radians)} : (Vec2){1, 0};
    long long quarters = (long long)(radians * M_2_PI + copysign(0.5, radians));
    /* Cody-Waite reduction: a quarter turn in two parts, the first short enough that its multiples are exact. */
    double rest = radians - 0x1.921fb544p0 * (double)quarters - 0x1.0b4611a626331p-34 * (double)quarters;
    return plus_quarters(small_rotation(rest), quarters);
}

bool affine_is_similarity(Affine map)
{
    double x = dot2(map.x, map.x), y = dot2(map.y, map.y);
    return fabs(x - y) <= 1e-13 * x && fabs(dot2(map.x, map.y)) <= 1e-13 * x;
}

double affine_stretch(Affine map)
{
    Vec2 turning = {map.x.x + map.y.y, map.x.y - map.y.x}, mirroring = {map.x.x - map.y.y, map.x.y + map.y.x};
    return (length2(turning) + length2(mirroring)) / 2;
}

unsigned arc_steps(double radius, double sweep, double tolerance)
{
    /* A chord over the angle s strays by at most r s^2 / 8. */
    double step = lesser(sqrt(8 * tolerance / radius), TAU / 8);
    return (unsigned)clamp(ceil(fabs(sweep) / step), 1, 1e8);
}
