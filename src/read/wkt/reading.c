#include "read/wkt/reading.h"
#include "base/text.h"
#include "geom/affine.h"
#include "geom/exact.h"
#include "geom/trig.h"

/* The default tolerance, as a share of an arc's length or diameter, whichever is less. */
#define RELATIVE_TOLERANCE 2e-5

static const WellKnownType types[] = {
    {"point", 1, FEATURE_POINT},
    {"linestring", 2, FEATURE_LINE},
    {"polygon", 3, FEATURE_POLYGON},
    {"multipoint", 4, FEATURE_POINTS},
    {"multilinestring", 5, FEATURE_LINES},
    {"multipolygon", 6, FEATURE_POLYGONS},
    {"geometrycollection", 7, FEATURE_COLLECTION},
    {"circularstring", 8, FEATURE_LINE, MADE_ARCS},
    {"compoundcurve", 9, FEATURE_LINE, MADE_JOINED},
    {"curvepolygon", 10, FEATURE_POLYGON, MADE_CURVED_RINGS},
    {"multicurve", 11, FEATURE_LINES},
    {"multisurface", 12, FEATURE_POLYGONS},
    {"polyhedralsurface", 15, FEATURE_POLYGONS, MADE_FACES},
    {"tin", 16, FEATURE_POLYGONS, MADE_FACES},
    {"triangle", 17, FEATURE_POLYGON},
    {"linearring", 2, FEATURE_LINE},
};

const WellKnownType *well_known_named(const char *folded)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_is(folded, types[i].name))
            return &types[i];
    return NULL;
}

const WellKnownType *well_known_coded(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (code == types[i].code)
            return &types[i];
    return NULL;
}

/* Adds the points after `from`. They are found from the chord, as the center of a flat arc is too far off to use. */
static bool add_arc(Reading *reading, Vec2 from, Vec2 to, double sweep)
{
    Features *features = reading->features;
    Vec2 chord = sub2(to, from);
    double radius = length2(chord) / fabs(2 * trig_sin(sweep / 2));
    if (isfinite(radius) && radius > 0) {
        double tolerance =
            reading->tolerance > 0 ? reading->tolerance : RELATIVE_TOLERANCE * radius * lesser(fabs(sweep), 2);
        unsigned steps = arc_steps(radius, sweep, tolerance);
        for (unsigned i = 1; i < steps; i++) {
            double swept = sweep * i / steps;
            Vec2 at = along2(from, rotate2(chord, rotation2_of_radians((swept - sweep) / 2)),
                             trig_sin(swept / 2) / trig_sin(sweep / 2));
            if (!features_add_point(features, at.x, at.y))
                return false;
        }
        double quarter = trig_sin(sweep / steps / 4);
        features->error = greater(features->error, 2 * radius * quarter * quarter);
    }
    return features_add_point(features, to.x, to.y);
}

/* By the inscribed angle theorem, from a third point of the circle. */
static double sweep_seen_from(Vec2 eye, Vec2 from, Vec2 to)
{
    double turn = orient2_precise(eye, from, to);
    return turn == 0 ? 0 : 2 * trig_atan2(turn, dot2(sub2(from, eye), sub2(to, eye)));
}

bool reading_flatten(Reading *reading, size_t first)
{
    Features *features = reading->features;
    size_t count = reading_point_count(reading) - first;
    if (!count)
        return true;
    if (count < 3 || count % 2 == 0)
        return features_fail(features, arena_format(features->arena,
                                                    "a CIRCULARSTRING has %zu points; give three for its first arc, "
                                                    "and two for each further one",
                                                    count));
    const Vec2 *points = arena_copy(features->arena, features->coordinates.items + 2 * first, count * sizeof(Vec2));
    features->coordinates.count = 2 * (first + 1);
    for (const Vec2 *arc = points; arc + 1 != points + count; arc += 2) {
        bool is_circle = same2(arc[0], arc[2]);
        if (!add_arc(reading, arc[0], arc[1], is_circle ? M_PI : sweep_seen_from(arc[2], arc[0], arc[1])) ||
            !add_arc(reading, arc[1], arc[2], is_circle ? M_PI : sweep_seen_from(arc[0], arc[1], arc[2])))
            return false;
    }
    return true;
}

bool reading_join(Reading *reading, size_t first, size_t piece)
{
    if (piece == first || piece == reading_point_count(reading))
        return true;
    const Vec2 *points = (const void *)reading->features->coordinates.items;
    Vec2 end = points[piece - 1];
    if (!(distance2(end, points[piece]) > 1e-9 * length2(end)))
        return true;
    return features_fail(reading->features,
                         arena_format(reading->features->arena,
                                      "a COMPOUNDCURVE has a gap after (%.12g, %.12g); start each piece where the one "
                                      "before it ends",
                                      end.x, end.y));
}
