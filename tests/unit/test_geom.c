#include "geom/affine.h"
#include "geom/exact.h"
#include "geom/trig.h"
#include "support.h"

static int sign(double value)
{
    return (value > 0) - (value < 0);
}

#ifdef __SIZEOF_INT128__
/* Points with whole coordinates, in line or in one plane but for a unit or so, where doubles alone go wrong. */
static void orientation_signs_match_integer_arithmetic(void **state)
{
    for (int round = 0; round < 20000; round++) {
        int64_t p[4][3];
        for (int axis = 0; axis < 3; axis++) {
            int64_t base = random_below(1 << 30), u = 64 * (int64_t)random_below(1 << 30),
                    v = 61 * (int64_t)random_below(1 << 30);
            p[0][axis] = base;
            p[1][axis] = base + u;
            p[2][axis] = base + (round % 2 ? v : 3 * u + random_below(2) * random_below(2));
            p[3][axis] = base + 2 * u - v + random_below(2) * random_below(2);
        }
        Vec3 at[4];
        __int128_t d[4][3];
        for (int i = 0; i < 4; i++) {
            at[i] = (Vec3){(double)p[i][0], (double)p[i][1], (double)p[i][2]};
            for (int axis = 0; axis < 3; axis++)
                d[i][axis] = p[i][axis] - p[0][axis];
        }
        __int128_t area = d[1][0] * d[2][1] - d[1][1] * d[2][0];
        __int128_t volume = area * d[3][2] + (d[1][1] * d[2][2] - d[1][2] * d[2][1]) * d[3][0] +
                            (d[1][2] * d[2][0] - d[1][0] * d[2][2]) * d[3][1];
        assert_int_equal(sign(orient2(flat(at[0]), flat(at[1]), flat(at[2]))), sign((double)area));
        assert_int_equal(sign(orient3(at[0], at[1], at[2], at[3])), sign((double)volume));
    }
}
#else
static void orientation_signs_match_integer_arithmetic(void **state)
{
    skip();
}
#endif

static void turns_match_the_c_library(void **state)
{
    for (int i = 0; i < 10000; i++) {
        double radians = random_between(-50, 50);
        assert_near(distance2(rotation2_of_radians(radians), (Vec2){cos(radians), sin(radians)}), 0, 4e-16);
        assert_near(distance2(rotation2_of_degrees(radians * 180 / M_PI), rotation2_of_radians(radians)), 0, 2e-14);
    }
    assert_true(same2(rotation2_of_degrees(-270), (Vec2){0, 1}));
}

static void assert_within_ulps(double got, long double exact, double ulps)
{
    double size = fabs((double)exact);
    assert_true(fabsl(got - exact) <= ulps * (nextafter(size, INFINITY) - size));
}

static void trigonometry_matches_the_c_library(void **state)
{
    double slack = sizeof(long double) > sizeof(double) ? 0 : 1; /* for the library's own error */
    for (int i = 0; i < 50000; i++) {
        double scale = ldexp(1, i % 3 ? 0 : random_below(1900) - 950), t = random_between(-1, 1);
        double x = random_between(-1, 1) * scale, y = ldexp(t * scale, i % 5 ? 0 : random_below(60) - 30);
        assert_within_ulps(trig_atan2(y, x), atan2l(y, x), 0.501 + slack);
        assert_within_ulps(trig_hypot(x, y), hypotl(x, y), 0.75 + slack);
        assert_within_ulps(trig_asin(t), asinl(t), 2 + slack);
        assert_within_ulps(trig_acos(t), acosl(t), 2 + slack);
        assert_within_ulps(trig_sin(7 * t), sinl(7 * t), 2 + slack);
    }
    const double edges[] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(edges) * COUNT_OF(edges); i++) {
        double x = edges[i / COUNT_OF(edges)], y = edges[i % COUNT_OF(edges)];
        assert_true(trig_atan2(y, x) == atan2(y, x) && !signbit(trig_atan2(y, x)) == !signbit(y));
        assert_true(trig_hypot(x, y) == hypot(x, y));
    }
}

/* Random rings on a small grid touch and run along themselves in every way. Of those that are accepted, the pieces
 * must be convex, add up to the area, and cover just the points that are inside. */
static void pieces_cover_the_polygon_exactly(void **state)
{
    int accepted = 0;
    for (int round = 0; round < 60000; round++) {
        Vec2 vertices[16] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}};
        uint32_t first = round % 2 ? 4 : 0, ends[3] = {4, first + 3 + (uint32_t)random_below(first ? 2 : 7)};
        ends[2] = ends[1] + 3;
        for (uint32_t i = first; i < ends[2]; i++) {
            vertices[i].x = random_below(7);
            vertices[i].y = random_below(7);
        }
        const Shape *shape = made((ShapeDef){.type = SHAPE_POLYGON,
                                             .dims = 2,
                                             .coordinates = &vertices->x,
                                             .vertex_count = ends[first ? 2 : 1],
                                             .ends = first ? ends : NULL,
                                             .end_count = 3});
        if (!shape || shape->count < 3)
            continue;
        accepted++;
        Rings rings = shape_rings(shape);
        const ConvexDecomposition *decomposition =
            decomposition_of(shape, &test_narrow_phase.decompositions, &test_narrow_phase.scratch);
        double area = 0;
        for (uint32_t ring = 0; ring < rings.ring_count; ring++)
            area += ring_area(rings.vertices + ring_start(&rings, ring), rings.ends[ring] - ring_start(&rings, ring));
        Vec2 probe = {random_between(0, 6), 0.123 + random_below(6)};
        int covering = 0;
        for (size_t i = 0; i < decomposition->count; i++) {
            Convex2 piece = decomposition->pieces[i].convex;
            assert_true(piece.count == 2 || ring_convexity(piece.vertices, piece.count) == 1);
            area -= ring_area(piece.vertices, piece.count);
            covering += ring_side(piece.vertices, piece.count, probe) > 0;
        }
        assert_near(area, 0, 0);
        assert_int_equal(covering, rings_side(&rings, probe) > 0);
    }
    assert_true(accepted > 5000);
}

static void touching_rings_stay_valid_when_turned(void **state)
{
    const Vec2 vertices[] = {{0, 0}, {9, 3}, {9, 9}, {0, 9}, {3, 1}, {5, 5}, {2, 5}};
    for (int degrees = 0; degrees < 360; degrees++)
        assert_non_null(made((ShapeDef){SHAPE_POLYGON,
                                        2,
                                        {.first = {0.1, 7.3}, .rotation = {ROTATION_DEGREES, {degrees}}},
                                        &vertices->x,
                                        7,
                                        (uint32_t[]){4, 7},
                                        2}));
}

static void hulls_hold_all_their_points(void **state)
{
    for (int round = 0; round < 400; round++) {
        Vec3 points[60];
        size_t count = 1 + (size_t)random_below(60);
        for (size_t i = 0; i < count; i++) {
            Vec3 at = random_vector(3 - (round % 5 == 0), 2);
            points[i] = round % 2 ? at : (Vec3){floor(at.x), floor(at.y), floor(at.z)};
        }
        Hull hull = hull_of_points(points, count, &test_arena, &test_narrow_phase.scratch);
        for (int k = 0; k < 20; k++) {
            Vec3 direction = k < (int)hull.face_count && k < 10 ? hull.faces[k].normal : random_vector(3, 1);
            uint32_t vertex =
                k < (int)hull.face_count && k < 10 ? hull.faces[k].vertex : hull_support(&hull, direction, 0);
            for (size_t i = 0; i < count; i++)
                assert_true(dot3(direction, sub3(points[i], hull.vertices[vertex])) < 1e-14);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(orientation_signs_match_integer_arithmetic), TEST(turns_match_the_c_library),
        TEST(trigonometry_matches_the_c_library),         TEST(pieces_cover_the_polygon_exactly),
        TEST(touching_rings_stay_valid_when_turned),      TEST(hulls_hold_all_their_points)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
