/* Meshes and 3D multis against brute force on unions of lattice cubes, whose faces and edges coincide all the time. */
#include "collide/contain/contain.h"
#include "geom/mesh_make.h"
#include "support.h"

enum { SIDE = 3, CELLS = SIDE * SIDE * SIDE };

typedef struct {
    bool filled[CELLS];
    Vec3 origin, step; /* of the first cell, and the size of each */
} Cubes;

typedef enum { AS_MESH, AS_INSTANCE, AS_MULTI, WAYS } Way;

static Vec3 place_of(int cell)
{
    int row = cell / SIDE, layer = row / SIDE;
    return (Vec3){cell % SIDE, row % SIDE, layer};
}

static Vec3 point_at(const Cubes *cubes, Vec3 place)
{
    return add3(cubes->origin, (Vec3){place.x * cubes->step.x, place.y * cubes->step.y, place.z * cubes->step.z});
}

static Box3 cell_box(const Cubes *cubes, int cell)
{
    return (Box3){point_at(cubes, place_of(cell)), point_at(cubes, add3(place_of(cell), (Vec3){1, 1, 1}))};
}

static bool is_filled(const Cubes *cubes, Vec3 place)
{
    return box3_holds((Box3){{0, 0, 0}, {SIDE - 1, SIDE - 1, SIDE - 1}}, (Box3){place, place}) &&
           cubes->filled[(int)dot3(place, (Vec3){1, SIDE, SIDE * SIDE})];
}

static Cubes random_cubes(int percent)
{
    Cubes cubes = {.step = {1, 1, 1}};
    for (int cell = 0; cell < CELLS; cell++)
        cubes.filled[cell] = random_below(100) < percent;
    cubes.filled[random_below(CELLS)] = true;
    return cubes;
}

/* Often none, sometimes at survey coordinates. */
static Affine3 random_turn(void)
{
    Vec3 axis = random_vector(3, 1);
    Affine3 turn = random_below(3) ? affine3_of_quaternion((double[]){axis.x, axis.y, axis.z, random_between(-1, 1)})
                                   : AFFINE3_IDENTITY;
    turn.origin = random_below(4) ? (Vec3){0, 0, 0} : (Vec3){512345.25, 5123456.5, 300};
    return turn;
}

static const Shape *labelled(Shape *shape)
{
    assert_non_null(shape);
    shape->labels = made((ShapeDef){.type = SHAPE_POINT, .dims = 3})->labels;
    return shape;
}

static ShapeDef box_def(Box3 box, const Affine3 *turn)
{
    ShapeDef def = {SHAPE_OBB,
                    3,
                    {affine3_apply(turn, mix3(box.low, box.high, 0.5)), scale3(sub3(box.high, box.low), 0.5),
                     .rotation = {ROTATION_AXES}}};
    memcpy(def.params.rotation.values, turn, 3 * sizeof(Vec3));
    return def;
}

/* The outer faces, each cut along a random diagonal. */
static const Mesh *mesh_of(const Cubes *cubes, const Affine3 *turn)
{
    LIST(Vec3) vertices = {0};
    MeshFaces triangles = {0};
    const Vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int cell = 0; cell < CELLS; cell++)
        for (int face = 0; face < 6 && cubes->filled[cell]; face++) {
            int axis = face / 2, up = face % 2;
            if (is_filled(cubes, along3(place_of(cell), units[axis], up ? 1 : -1)))
                continue;
            Vec3 corner = along3(place_of(cell), units[axis], up), u = units[(axis + 2 - up) % 3],
                 v = units[(axis + 1 + up) % 3];
            const Vec3 quad[4] = {corner, add3(corner, u), add3(add3(corner, u), v), add3(corner, v)};
            uint32_t first = (uint32_t)vertices.count;
            for (int k = 0, start = random_below(2); k < 4; k++)
                PUSH_IN(&test_arena, vertices, affine3_apply(turn, point_at(cubes, quad[(start + k) % 4])));
            PUSH_IN(&test_arena, triangles, (MeshFace){{first, first + 1, first + 2}});
            PUSH_IN(&test_arena, triangles, (MeshFace){{first, first + 2, first + 3}});
        }
    return mesh_make(&(TriangleSoup){vertices.items, triangles.items, vertices.count, triangles.count}, &test_arena,
                     &test_narrow_phase.scratch);
}

static const Shape *shape_of(const Cubes *cubes, const Affine3 *turn, Way way)
{
    ShapeBuilder builder = {&test_arena, &test_narrow_phase.scratch};
    if (way == AS_MESH)
        return labelled(shape_make_instance(&builder, mesh_of(cubes, turn), NULL));
    if (way == AS_INSTANCE) {
        const Affine3 squeeze = {{-0.5, 0, 0}, {0, 2, 0}, {0, 0, 1}, {1, 2, 3}}, back = affine3_inverse(&squeeze),
                      placement = affine3_then(&back, turn);
        return labelled(shape_make_instance(&builder, mesh_of(cubes, &squeeze), &placement));
    }
    ShapeDef parts[CELLS];
    size_t count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (cubes->filled[cell])
            parts[count++] = box_def(cell_box(cubes, cell), turn);
    return made((ShapeDef){SHAPE_MULTI, 3, .parts = parts, .part_count = count});
}

/* Makes the two, each in any way. */
static void make_both(const Cubes *a, const Cubes *b, const Affine3 *turn, const Shape *shapes[2])
{
    shapes[0] = shape_of(a, turn, (Way)random_below(WAYS));
    shapes[1] = shape_of(b, turn, (Way)random_below(WAYS));
}

/* The distance, or minus the least width of what they share. */
static double box_gap(Box3 a, Box3 b)
{
    Vec3 apart = {greater(a.low.x, b.low.x) - lesser(a.high.x, b.high.x),
                  greater(a.low.y, b.low.y) - lesser(a.high.y, b.high.y),
                  greater(a.low.z, b.low.z) - lesser(a.high.z, b.high.z)};
    double widest = greater(greater(apart.x, apart.y), apart.z);
    return widest < 0 ? widest : box3_distance(a, b);
}

static double gap_to_box(const Cubes *cubes, Box3 box)
{
    double least = INFINITY;
    for (int cell = 0; cell < CELLS; cell++)
        least = cubes->filled[cell] ? lesser(least, box_gap(cell_box(cubes, cell), box)) : least;
    return least;
}

static double gap_between(const Cubes *a, const Cubes *b)
{
    double least = INFINITY;
    for (int cell = 0; cell < CELLS; cell++)
        least = b->filled[cell] ? lesser(least, gap_to_box(a, cell_box(b, cell))) : least;
    return least;
}

static double gap_to_point(const Cubes *cubes, Vec3 point)
{
    return gap_to_box(cubes, (Box3){point, point});
}

static Status status_of(double gap)
{
    if (gap == 0)
        return STATUS_TOUCH;
    return gap < 0 ? STATUS_OVERLAP : STATUS_SEPARATE;
}

static double slack_at(const Affine3 *turn)
{
    return 1e-9 + 1e-11 * largest3(turn->origin);
}

static Vec3 turned_back(const Affine3 *turn, Vec3 point)
{
    return affine3_pull_back(turn, sub3(point, turn->origin));
}

static Vec3 random_halves(int low, int high)
{
    double parts[3];
    for (int k = 0; k < 3; k++)
        parts[k] = (2 * low + random_below(2 * (high - low) + 1)) / 2.0;
    return (Vec3){parts[0], parts[1], parts[2]};
}

/* Half of the time, b is made to fit a's hollows, but for a cell now and then. */
static Cubes partner_of(const Cubes *a)
{
    Cubes b = random_cubes(30);
    if (random_below(2)) {
        b.origin = random_halves(-3, 3);
        b.step = random_below(3) ? b.step : (Vec3){0.25, 0.25, 0.25};
        return b;
    }
    for (int cell = 0; cell < CELLS; cell++)
        b.filled[cell] = a->filled[cell] ? random_below(40) == 0 : random_below(4) > 0;
    b.filled[0] |= !memchr(b.filled, true, CELLS);
    return b;
}

static void verdicts_and_measures_match_brute_force(void **state)
{
    int seen[STATUS_COUNT] = {0};
    for (int round = 0; round < 500; round++) {
        Cubes a = random_cubes(round % 2 ? 30 : 80), b = partner_of(&a);
        Affine3 turn = random_turn();
        double gap = gap_between(&a, &b), slack = slack_at(&turn);
        const Shape *shapes[2];
        make_both(&a, &b, &turn, shapes);
        Result result = tested(shapes[0], shapes[1]);
        assert_int_equal(result.status, status_of(gap));
        seen[result.status]++;
        if (gap > 0) {
            assert_near(result.length, gap, slack);
            assert_near(gap_to_point(&a, turned_back(&turn, result.closest[0])), 0, slack);
            assert_near(gap_to_point(&b, turned_back(&turn, result.closest[1])), 0, slack);
            continue;
        }
        assert_near(gap_to_point(&a, turned_back(&turn, result.point)), 0, slack);
        assert_near(gap_to_point(&b, turned_back(&turn, result.point)), 0, slack);
        b.origin = along3(b.origin, affine3_pull_back(&turn, result.axis), result.length);
        assert_true(gap_between(&a, &b) > -2 * slack);
    }
    assert_true(seen[STATUS_SEPARATE] > 50 && seen[STATUS_TOUCH] > 50 && seen[STATUS_OVERLAP] > 50);
}

/* It spares the search for a move, which takes most of the time. */
static Status status_with(const Shape *a, const Shape *b, double tolerance)
{
    test_narrow_phase.options.brief = true;
    Status status = tested_with(a, b, tolerance).status;
    test_narrow_phase.options.brief = false;
    return status;
}

static void a_solid_overlaps_its_own_copy(void **state)
{
    for (int round = 0; round < 60; round++) {
        Cubes cubes = random_cubes(50);
        Affine3 turn = random_turn();
        const Shape *shapes[2];
        make_both(&cubes, &cubes, &turn, shapes);
        assert_int_equal(status_with(shapes[0], shapes[1], round % 2 * 0.45), STATUS_OVERLAP);
    }
}

static void a_tolerance_forgives_a_fit_that_is_tight_all_round(void **state)
{
    int tight = 0, sunk = 0;
    for (int round = 0; round < 200; round++) {
        Cubes a = random_cubes(50), b = partner_of(&a);
        if (gap_between(&a, &b) != 0)
            continue;
        Affine3 turn = random_turn();
        b.origin = add3(b.origin, random_vector(3, 0.02));
        b.step = add3(b.step, random_vector(3, 0.01));
        const Shape *shapes[2];
        make_both(&a, &b, &turn, shapes);
        assert_int_not_equal(status_with(shapes[0], shapes[1], 0.07), STATUS_OVERLAP);
        double depth = -gap_between(&a, &b);
        tight++;
        if (depth > 0.001) {
            assert_int_equal(status_with(shapes[0], shapes[1], depth / 2.1), STATUS_OVERLAP);
            sunk++;
        }
    }
    assert_true(tight > 40 && sunk > 30);
}

/* Whether all the cells around a point of the lattice of quarters are filled. */
static bool is_interior(const Cubes *cubes, Vec3 point)
{
    bool all = true;
    for (int i = 0; i < 8; i++)
        all &=
            gap_to_point(cubes, add3(point, (Vec3){i & 1 ? 0.1 : -0.1, i & 2 ? 0.1 : -0.1, i & 4 ? 0.1 : -0.1})) == 0;
    return all;
}

static void wires_on_seams_are_inside_and_on_faces_touch(void **state)
{
    int seen[STATUS_COUNT] = {0};
    for (int round = 0; round < 600; round++) {
        Cubes cubes = random_cubes(70);
        Affine3 turn = random_turn();
        Vec3 from = random_halves(0, 3), direction = {round % 3 == 0, round % 3 == 1, round % 3 == 2};
        from = along3(from, direction, -random_below(2));
        int quarters = 2 * random_below(5);
        Status expected = STATUS_SEPARATE;
        double first = INFINITY;
        for (int i = quarters; i >= 0; i--) {
            Vec3 point = along3(from, direction, i / 4.0);
            if (gap_to_point(&cubes, point) > 0)
                continue;
            first = i / 4.0;
            expected = expected == STATUS_OVERLAP || is_interior(&cubes, point) ? STATUS_OVERLAP : STATUS_TOUCH;
        }
        const Shape *wire = made(
            (ShapeDef){SHAPE_SEGMENT,
                       3,
                       {affine3_apply(&turn, from), affine3_apply(&turn, along3(from, direction, quarters / 4.0))}});
        Result result = tested_with(wire, shape_of(&cubes, &turn, (Way)random_below(WAYS)), round % 2 * 0.01);
        assert_int_equal(result.status, expected);
        if (expected != STATUS_SEPARATE)
            assert_near(result.hit_distance, first, slack_at(&turn));
        seen[expected]++;
    }
    assert_true(seen[STATUS_SEPARATE] > 50 && seen[STATUS_TOUCH] > 50 && seen[STATUS_OVERLAP] > 50);
}

static void spheres_match_the_distance_of_their_centers(void **state)
{
    for (int round = 0; round < 300; round++) {
        Cubes cubes = random_cubes(60);
        Affine3 turn = random_turn();
        Vec3 center = random_halves(-1, 4);
        double radius = 0.25 * (1 + random_below(3)), gap = gap_to_point(&cubes, center) - radius;
        Result result = tested(shape_of(&cubes, &turn, (Way)(round % WAYS)),
                               made((ShapeDef){SHAPE_SPHERE, 3, {affine3_apply(&turn, center), .radius = radius}}));
        assert_int_equal(result.status, status_of(gap));
        if (gap > 0) {
            assert_near(result.length, gap, slack_at(&turn));
            continue;
        }
        center = along3(center, affine3_pull_back(&turn, result.axis), result.length);
        assert_true(gap_to_point(&cubes, center) > radius - 2 * slack_at(&turn));
    }
}

static void containment_matches_the_cells(void **state)
{
    int inside = 0;
    for (int round = 0; round < 300; round++) {
        Cubes outer = random_cubes(round % 2 ? 95 : 70), inner = random_cubes(round % 3 ? 10 : 100);
        if (round % 5 == 0) { /* a cavity */
            memset(outer.filled, true, sizeof outer.filled);
            outer.filled[CELLS / 2] = false;
        }
        bool expected = true;
        for (int cell = 0; cell < CELLS; cell++)
            expected &= outer.filled[cell] || !inner.filled[cell];
        Affine3 turn = random_turn();
        const Shape *shapes[2];
        make_both(&outer, &inner, &turn, shapes);
        assert_int_equal(shape_contains(&test_narrow_phase, shapes[0], shapes[1], round % 4 ? slack_at(&turn) : 0.2),
                         expected);
        inside += expected;
    }
    assert_true(inside > 50 && inside < 250);
}

/* A plate, 3 wide and `thickness` thick along one axis, about a point. */
static Cubes plate(int axis, double thickness, Vec3 center)
{
    Cubes cubes = {.step = {axis == 0 ? thickness : 1, axis == 1 ? thickness : 1, axis == 2 ? thickness : 1}};
    for (int cell = 0; cell < CELLS; cell++)
        cubes.filled[cell] = part3(place_of(cell), axis) == 1;
    cubes.origin = along3(center, cubes.step, -SIDE / 2.0);
    return cubes;
}

static void thin_plates_overlap_only_when_one_passes_through(void **state)
{
    for (int round = 0; round < 60; round++) {
        Affine3 turn = random_turn();
        double thickness = round % 4 ? 0.01 : 0;
        Cubes floor = plate(2, thickness, (Vec3){0, 0, 0}),
              through = plate(0, thickness, (Vec3){0.5 * random_below(2), 0, 0.5}),
              standing = plate(0, thickness, (Vec3){0.5, 0, 1.45}),
              lying = plate(2, thickness, (Vec3){0.5, 0.5, thickness / 2});
        const Shape *shape = shape_of(&floor, &turn, thickness > 0 ? (Way)random_below(WAYS) : AS_MULTI);
        Way way = thickness > 0 ? (Way)random_below(WAYS) : AS_MULTI;
        assert_int_equal(status_with(shape, shape_of(&through, &turn, way), 0.6), STATUS_OVERLAP);
        assert_int_equal(status_with(shape, shape_of(&standing, &turn, way), 0.1), STATUS_TOUCH);
        assert_int_equal(status_with(shape, shape_of(&lying, &turn, way), 0.1), STATUS_TOUCH);
    }
}

/* By the cylinder's own formula, in its own frame. */
static void cylinders_match_the_exact_distance_of_a_sphere(void **state)
{
    for (int round = 0; round < 100; round++) {
        Affine3 turn = random_turn();
        turn.origin = (Vec3){0, 0, 0};
        double radius = random_between(0.5, 2), half = random_between(0.1, 2), ball = random_between(0.1, 1);
        Vec3 center = random_vector(3, 2);
        Vec2 past = {hypot(center.x, center.y) - radius, fabs(center.z) - half};
        double gap = (past.x > 0 && past.y > 0 ? length2(past) : greater(past.x, past.y)) - ball;
        const ShapeDef sphere = {SHAPE_SPHERE, 3, {affine3_apply(&turn, center), .radius = ball}};
        const Shape *cylinder =
            made((ShapeDef){SHAPE_CYLINDER, 3, {scale3(turn.z, -half), scale3(turn.z, half), radius}});
        assert_near(signed_gap(tested(cylinder, made(sphere))), gap, 1e-5 * radius);
        Result result = tested(made((ShapeDef){SHAPE_MULTI, 3, .parts = &sphere, .part_count = 1}), cylinder);
        assert_int_equal(result.status, status_of(gap));
        if (gap > 0)
            assert_near(result.length, gap, 1e-5 * radius);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(verdicts_and_measures_match_brute_force),
        TEST(a_solid_overlaps_its_own_copy),
        TEST(a_tolerance_forgives_a_fit_that_is_tight_all_round),
        TEST(wires_on_seams_are_inside_and_on_faces_touch),
        TEST(spheres_match_the_distance_of_their_centers),
        TEST(containment_matches_the_cells),
        TEST(thin_plates_overlap_only_when_one_passes_through),
        TEST(cylinders_match_the_exact_distance_of_a_sphere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
