/* Mesh topology, against unions of lattice cubes and hand-worked solids. */
#include "geom/exact.h"
#include "geom/mesh_make.h"
#include "support.h"

enum { SIDE = 5, CELLS = SIDE * SIDE * SIDE };

typedef struct {
    LIST(Vec3) vertices;
    MeshFaces triangles;
    double rounding;
} Soup;

typedef enum { AS_MADE, INVERTED, SCRAMBLED } Wind;

static const Wind winds[] = {AS_MADE, INVERTED, SCRAMBLED};
static const Affine3 unturned = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}};

static uint32_t add_vertex(Soup *soup, Vec3 point)
{
    PUSH_IN(&test_arena, soup->vertices, point);
    return (uint32_t)soup->vertices.count - 1;
}

static void add_face(Soup *soup, uint32_t a, uint32_t b, uint32_t c)
{
    PUSH_IN(&test_arena, soup->triangles, (MeshFace){{a, b, c}});
}

/* With vertices of its own, as in an STL file. */
static void add_triangle(Soup *soup, Vec3 a, Vec3 b, Vec3 c)
{
    uint32_t first = add_vertex(soup, a);
    add_vertex(soup, b);
    add_vertex(soup, c);
    add_face(soup, first, first + 1, first + 2);
}

static void add_quad(Soup *soup, const Vec3 at[4])
{
    int k = random_below(2);
    add_triangle(soup, at[k], at[k + 1], at[k + 2]);
    add_triangle(soup, at[k], at[k + 2], at[(k + 3) % 4]);
}

/* The sides are -x, +x, -y, +y, -z and +z. */
static void add_side(Soup *soup, Box3 box, int side)
{
    static const int corners[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    Vec3 at[4];
    for (int k = 0; k < 4; k++) {
        int bits = corners[side][k];
        at[k] = (Vec3){bits & 1 ? box.high.x : box.low.x, bits & 2 ? box.high.y : box.low.y,
                       bits & 4 ? box.high.z : box.low.z};
    }
    add_quad(soup, at);
}

static void wind(Soup *soup, size_t from, Wind how)
{
    for (size_t t = from; t < soup->triangles.count; t++)
        if (how == INVERTED || (how == SCRAMBLED && random_below(2)))
            SWAP(uint32_t, soup->triangles.items[t].at[0], soup->triangles.items[t].at[1]);
}

static void add_box(Soup *soup, Box3 box, Wind how)
{
    size_t from = soup->triangles.count;
    for (int side = 0; side < 6; side++)
        add_side(soup, box, side);
    wind(soup, from, how == SCRAMBLED ? AS_MADE : how);
    if (how == SCRAMBLED) {
        wind(soup, from + 8, SCRAMBLED);
        wind(soup, from + 4, INVERTED); /* so that it is never mostly one way by chance */
    }
}

static Box3 cube(double low, double high)
{
    return (Box3){{low, low, low}, {high, high, high}};
}

static Box3 cell_at(double x, double y, double z)
{
    return (Box3){{x, y, z}, {x + 1, y + 1, z + 1}};
}

static void shuffle(Soup *soup)
{
    for (size_t t = soup->triangles.count; t > 1; t--) {
        int other = random_below((int)t);
        SWAP(MeshFace, soup->triangles.items[t - 1], soup->triangles.items[other]);
    }
}

/* Turns and moves the soup at random, and rounds it to floats. */
static Affine3 turn(Soup *soup)
{
    Affine3 placement = unturned;
    placement.x = unit3(random_vector(3, 1));
    placement.y = unit3(cross3(placement.x, random_vector(3, 1)));
    placement.z = cross3(placement.x, placement.y);
    for (size_t i = 0; i < soup->vertices.count; i++) {
        Vec3 point = affine3_apply(&placement, soup->vertices.items[i]);
        soup->vertices.items[i] = (Vec3){(float)point.x, (float)point.y, (float)point.z};
        soup->rounding = greater(soup->rounding, 0x1p-23 * largest3(point));
    }
    return placement;
}

static Vec3 corner_of(const Mesh *mesh, uint32_t triangle, int k)
{
    return mesh->vertices[mesh->triangles[triangle].at[k]];
}

static double volume_of(const Mesh *mesh, uint32_t first, uint32_t count)
{
    double volume = 0;
    for (uint32_t t = first; t < first + count; t++)
        volume += dot3(corner_of(mesh, t, 0), cross3(corner_of(mesh, t, 1), corner_of(mesh, t, 2))) / 6;
    return volume;
}

static double solid_volume(const Mesh *mesh)
{
    return volume_of(mesh, 0, mesh->solid_count);
}

static int compare_words(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Whether each edge is run along as often one way as the other. */
static bool is_closed(const MeshFace *triangles, size_t count)
{
    uint64_t *there = NEW(&test_arena, uint64_t, 3 * count), *back = NEW(&test_arena, uint64_t, 3 * count);
    for (size_t i = 0; i < 3 * count; i++) {
        there[i] = pair_of(triangles[i / 3].at[i % 3], triangles[i / 3].at[(i + 1) % 3]);
        back[i] = pair_of(pair_second(there[i]), pair_first(there[i]));
    }
    qsort(there, 3 * count, sizeof *there, compare_words);
    qsort(back, 3 * count, sizeof *back, compare_words);
    return !memcmp(there, back, 3 * count * sizeof *there);
}

/* What mesh.h promises of any mesh. */
static const Mesh *checked(const Mesh *mesh)
{
    bool *used = NEW_ZEROED(&test_arena, bool, mesh->vertex_count);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        used[mesh->triangles[i / 3].at[i % 3]] = true;
    assert_null(memchr(used, false, mesh->vertex_count));
    uint32_t end = 0;
    for (uint32_t s = 0; s < mesh->shell_count; s++) {
        MeshShell shell = mesh->shells[s];
        assert_int_equal(shell.first, end);
        end += shell.count;
        assert_int_equal(mesh->shells[shell.outer].outer, shell.outer);
        if (shell.first >= mesh->solid_count)
            continue;
        assert_true(end <= mesh->solid_count && is_closed(mesh->triangles + shell.first, shell.count));
        assert_int_equal(volume_of(mesh, shell.first, shell.count) > 0, shell.outer == s);
    }
    assert_int_equal(end, mesh->triangle_count);
    return mesh;
}

static const Mesh *mesh_of(const Soup *soup)
{
    Arena scratch = {0};
    const Mesh *mesh = mesh_make(&(TriangleSoup){soup->vertices.items, soup->triangles.items, soup->vertices.count,
                                                 soup->triangles.count, soup->rounding},
                                 &test_arena, &scratch);
    arena_release(&scratch);
    return checked(mesh);
}

static Meshes parts_of(const Mesh *mesh)
{
    Arena scratch = {0};
    Meshes parts = mesh_split(mesh, &test_arena, &scratch);
    arena_release(&scratch);
    uint32_t triangles = 0;
    for (size_t i = 0; i < parts.count; i++)
        triangles += checked(parts.items[i])->triangle_count;
    assert_int_equal(triangles, mesh->triangle_count);
    return parts;
}

static bool holds(const Mesh *mesh, Vec3 point)
{
    Indices found = {0};
    bool held = mesh_holds(mesh, point, &found);
    RELEASE(found);
    return held;
}

#define assert_solid(soup, shells, volume)                           \
    do {                                                             \
        const Mesh *mesh_ = mesh_of(soup);                           \
        assert_int_equal(mesh_->solid_count, mesh_->triangle_count); \
        assert_int_equal(mesh_->shell_count, shells);                \
        assert_near(solid_volume(mesh_), volume, 1e-4 * (volume));   \
    } while (0)

static bool is_filled(const bool *cells, int x, int y, int z)
{
    return MIN(MIN(x, y), z) >= 0 && MAX(MAX(x, y), z) < SIDE && cells[x + SIDE * (y + SIDE * z)];
}

static void check_lattice(bool every_face)
{
    for (int trial = 0; trial < 600; trial++) {
        bool cells[CELLS], shuffled = trial / 3 % 2;
        int percent = 15 + random_below(80);
        uint32_t filled = 0;
        for (int i = 0; i < CELLS; i++)
            filled += cells[i] = i == 0 || random_below(100) < percent;
        Soup soup = {0};
        for (int i = 0; i < 6 * CELLS; i++) {
            int x = i / 6 % SIDE, y = i / 6 / SIDE % SIDE, z = i / 6 / SIDE / SIDE, side = i % 6;
            int step = side % 2 ? 1 : -1, axis = side / 2;
            bool hidden = is_filled(cells, x + step * (axis == 0), y + step * (axis == 1), z + step * (axis == 2));
            if (cells[i / 6] && (every_face || !hidden))
                add_side(&soup, cell_at(x, y, z), side);
        }
        wind(&soup, 0, winds[trial % 3]);
        if (shuffled)
            shuffle(&soup);
        Affine3 placement = trial / 6 % 2 ? turn(&soup) : unturned;
        const Mesh *mesh = mesh_of(&soup);
        if (mesh->solid_count != soup.triangles.count || fabs(solid_volume(mesh) - filled) > 1e-3)
            fail_msg("trial %d: %u of %zu triangles hold %g of %u cells", trial, mesh->solid_count,
                     soup.triangles.count, solid_volume(mesh), filled);
        for (int i = 0; i < CELLS; i++) {
            int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
            assert_int_equal(holds(mesh, affine3_apply(&placement, (Vec3){x + 0.5, y + 0.5, z + 0.5})), cells[i]);
        }
        size_t parts = parts_of(mesh).count;
        if (every_face && !(shuffled && winds[trial % 3] == SCRAMBLED))
            assert_int_equal(parts, filled);
        arena_clear(&test_arena);
    }
}

static void cubes_meshed_by_their_outer_faces(void **state)
{
    check_lattice(false);
}

static void cubes_meshed_one_by_one(void **state)
{
    check_lattice(true);
}

static void two_solids_stay_two(void **state)
{
    /* Sharing a face, an edge, a vertex, everything, and a face from within. */
    const Box3 others[] = {cell_at(1, 0, 0), cell_at(1, 1, 0), cell_at(1, 1, 1), cube(0, 1), {{0, 0, 0}, {2, 1, 1}}};
    for (int trial = 0; trial < 900; trial++) {
        int which = trial % 5;
        Soup soup = {0};
        add_box(&soup, cube(0, 1), winds[trial / 5 % 3]);
        add_box(&soup, others[which], winds[trial / 15 % 3]);
        if (trial / 45 % 2 && which < 4)
            shuffle(&soup);
        if (trial / 90 % 2)
            turn(&soup);
        const Mesh *mesh = mesh_of(&soup);
        Meshes parts = parts_of(mesh);
        Wind one = winds[trial / 5 % 3], other = winds[trial / 15 % 3];
        if (which == 3 && one != other && one != SCRAMBLED && other != SCRAMBLED) { /* the two sides of one solid */
            assert_solid(&soup, 1, 1);
            continue;
        }
        if (parts.count != 2 || mesh->solid_count != 24)
            fail_msg("trial %d: %zu parts, %u triangles closed", trial, parts.count, mesh->solid_count);
        assert_near(solid_volume(parts.items[0]), 1, 1e-5);
        assert_near(solid_volume(parts.items[1]), which == 4 ? 2 : 1, 1e-5);
        assert_true(parts.items[0]->convex && parts.items[1]->convex && !mesh->convex);
    }
}

static void strays_and_fins_leave_the_inside(void **state)
{
    for (int trial = 0; trial < 720; trial++) {
        Soup soup = {0};
        int solids = 1 + trial / 36 % 2, stray = trial % 4;
        for (int i = 0; i < solids; i++)
            add_box(&soup, cell_at(i, 0, 0), winds[trial / 4 % (solids == 1 ? 3 : 2)]);
        size_t own = soup.triangles.count;
        const uint32_t *at = soup.triangles.items[random_below((int)own)].at;
        Vec3 a = soup.vertices.items[at[0]], b = soup.vertices.items[at[1]], c = soup.vertices.items[at[2]];
        if (stray == 0)
            add_triangle(&soup, a, b, c);
        else if (stray == 1)
            add_triangle(&soup, a, c, b);
        else if (stray == 2)
            add_triangle(&soup, a, b, (Vec3){5, 6, 7.5});
        else
            add_side(&soup, cube(0, 1), random_below(6));
        if (trial / 12 % 3)
            shuffle(&soup);
        if (trial / 72 % 2)
            turn(&soup);
        const Mesh *mesh = mesh_of(&soup);
        if (mesh->solid_count != own || fabs(solid_volume(mesh) - solids) > 1e-5)
            fail_msg("trial %d: %u triangles hold %g", trial, mesh->solid_count, solid_volume(mesh));
        assert_int_equal(mesh->triangle_count, soup.triangles.count);
        assert_false(mesh->convex);
        if (solids == 1)
            assert_int_equal(parts_of(mesh).count, stray == 2 ? 2 : 1);
    }
}

static void a_shared_wall_leaves_both_insides(void **state)
{
    for (int trial = 0; trial < 20; trial++) {
        Soup soup = {0};
        add_box(&soup, cube(0, 1), AS_MADE);
        for (int side = 1; side < 6; side++)
            add_side(&soup, cell_at(1, 0, 0), side);
        wind(&soup, 0, winds[trial % 2]);
        shuffle(&soup);
        assert_near(solid_volume(mesh_of(&soup)), 2, 1e-12);
    }
}

static void copies_fill_each_others_holes(void **state)
{
    for (int trial = 0; trial < 60; trial++) {
        Soup soup = {0};
        add_box(&soup, cube(0, 1), winds[trial % 3]);
        for (int t = 0; t < 12; t++)
            PUSH_IN(&test_arena, soup.triangles, soup.triangles.items[t]);
        soup.triangles.items[random_below(10)] = LAST(soup.triangles);
        soup.triangles.count -= 2;
        shuffle(&soup);
        assert_true(holds(mesh_of(&soup), (Vec3){0.3, 0.4, 0.5}));
    }
}

static void welding_keeps_within_the_rounding(void **state)
{
    Soup soup = {0};
    add_box(&soup, cube(0, 1), AS_MADE);
    for (size_t i = 0; i < soup.vertices.count; i += 2)
        soup.vertices.items[i].x = soup.vertices.items[i].x == 0 ? -0.0 : 1;
    assert_solid(&soup, 1, 1);
    assert_int_equal(mesh_of(&soup)->vertex_count, 8);
    for (size_t i = 0; i < soup.vertices.count; i++)
        soup.vertices.items[i] = along3(soup.vertices.items[i], unit3(random_vector(3, 1)), 1e-6);
    soup.rounding = 1e-6;
    assert_solid(&soup, 1, 1);
    soup.rounding = 1e-8;
    assert_int_equal(mesh_of(&soup)->solid_count, 0);
    assert_int_equal(mesh_of(&soup)->vertex_count, 36);

    soup = (Soup){.rounding = 0.01};
    add_box(&soup, cube(0, 1), AS_MADE);
    add_box(&soup, cell_at(1.001, 0, 0), AS_MADE);
    assert_int_equal(mesh_of(&soup)->vertex_count, 16);
}

static void t_junctions_are_mended(void **state)
{
    for (int trial = 0; trial < 40; trial++) {
        Soup soup = {0};
        for (int side = 0; side < 5; side++)
            add_side(&soup, cube(0, 3), side);
        for (int x = 0; x < 3; x++)
            for (int y = 0; y < 3; y++)
                add_side(&soup, cell_at(x, y, 2), 5);
        if (trial % 2)
            turn(&soup);
        soup.rounding += 1e-15;
        assert_solid(&soup, 1, 27);
    }
}

static void add_tetrahedron(Soup *soup, Vec3 tip)
{
    uint32_t a = add_vertex(soup, (Vec3){0, 0, 0}), b = add_vertex(soup, (Vec3){1, 0, 0}),
             c = add_vertex(soup, (Vec3){0, 1, 0}), d = add_vertex(soup, tip);
    add_face(soup, a, c, b);
    add_face(soup, b, c, d);
    add_face(soup, c, a, d);
    add_face(soup, a, b, d);
}

static void own_indices_are_heeded(void **state)
{
    Soup soup = {0};
    for (int i = 0; i < 100; i++)
        add_vertex(&soup, (Vec3){NAN, NAN, NAN});
    add_tetrahedron(&soup, (Vec3){0, 0, 6});
    add_tetrahedron(&soup, (Vec3){0, 0, -6});
    add_face(&soup, 100, 101, 100);
    assert_solid(&soup, 2, 2);
    assert_int_equal(mesh_of(&soup)->vertex_count, 8);
    assert_int_equal(mesh_of(&soup)->triangle_count, 8);

    /* Each face is closed by its own back. */
    soup = (Soup){0};
    add_box(&soup, cube(0, 1), AS_MADE);
    for (uint32_t t = 0; t < 12; t++)
        add_face(&soup, 3 * t, 3 * t + 2, 3 * t + 1);
    assert_true(holds(mesh_of(&soup), (Vec3){0.3, 0.4, 0.5}));
}

static void slivers_stay_and_flat_shells_are_surfaces(void **state)
{
    Soup soup = {0};
    add_tetrahedron(&soup, (Vec3){0, 0, 6});
    uint32_t middle = add_vertex(&soup, (Vec3){0.5, 0, 0});
    LAST(soup.triangles) = (MeshFace){{0, middle, 3}};
    add_face(&soup, middle, 1, 3);
    add_face(&soup, 0, 1, middle);
    assert_solid(&soup, 1, 1);
    assert_int_equal(mesh_of(&soup)->triangle_count, 6);

    soup = (Soup){0};
    add_tetrahedron(&soup, (Vec3){1, 1, 0});
    turn(&soup);
    assert_int_equal(mesh_of(&soup)->solid_count, 0);

    soup = (Soup){.rounding = 0.5};
    add_box(&soup, (Box3){{0, 0, 0}, {100, 100, 1}}, AS_MADE);
    assert_solid(&soup, 1, 1e4);

    soup = (Soup){0};
    for (int i = 0; i < 3; i++)
        add_triangle(&soup, (Vec3){1, 2, 3}, (Vec3){1, 2, 3}, (Vec3){1, 2, 3});
    assert_int_equal(mesh_of(&soup)->triangle_count, 1);
    assert_int_equal(mesh_of(&soup)->solid_count, 0);
}

static void a_projective_plane_is_a_surface(void **state)
{
    Soup soup = {0};
    for (int i = 0; i < 6; i++)
        add_vertex(&soup, random_vector(3, 1));
    for (uint32_t i = 0; i < 5; i++) {
        add_face(&soup, 5, i, (i + 1) % 5);
        add_face(&soup, i, (i + 1) % 5, (i + 3) % 5);
    }
    assert_int_equal(mesh_of(&soup)->solid_count, 0);
    assert_int_equal(mesh_of(&soup)->shell_count, 1);
}

static void winding_tells_a_cavity_from_a_part(void **state)
{
    for (int trial = 0; trial < 36; trial++) {
        Wind outer = winds[trial % 3], inner = winds[trial / 3 % 3];
        Soup soup = {0};
        add_box(&soup, cube(1, 3), inner);
        add_box(&soup, cube(0, 4), outer);
        if (trial / 9 % 2)
            turn(&soup);
        bool cavity = outer != inner || outer == SCRAMBLED;
        assert_solid(&soup, 2, cavity ? 56 : 72);
        assert_int_equal(parts_of(mesh_of(&soup)).count, cavity ? 1 : 2);
    }
}

static void islands_lie_in_cavities(void **state)
{
    for (int trial = 0; trial < 12; trial++) {
        Soup soup = {0};
        for (int i = 0; i < 5; i++)
            add_box(&soup, cube(i, 10 - i), winds[i % 2]);
        wind(&soup, 0, winds[trial % 3]);
        shuffle(&soup);
        assert_solid(&soup, 5, 1000 - 512 + 216 - 64 + 8);
        assert_int_equal(parts_of(mesh_of(&soup)).count, 3);

        /* A core that fills its cavity. */
        soup = (Soup){0};
        add_box(&soup, cube(0, 4), AS_MADE);
        add_box(&soup, cube(1, 3), winds[trial % 2]);
        add_box(&soup, cube(1, 3), winds[1 - trial % 2]);
        wind(&soup, 0, winds[trial % 3]);
        turn(&soup);
        assert_solid(&soup, 3, 64);
    }
    Soup soup = {0};
    add_box(&soup, cube(0, 25), AS_MADE);
    for (int x = 1; x < 25; x += 2)
        for (int y = 1; y < 25; y += 2)
            for (int z = 1; z < 25; z += 2)
                add_box(&soup, cell_at(x, y, z), INVERTED);
    assert_solid(&soup, 1 + 1728, 15625 - 1728);
}

/* The outline is counter-clockwise. */
static void add_prism(Soup *soup, const Vec2 *outline, uint32_t count, double height)
{
    uint32_t first = (uint32_t)soup->vertices.count;
    uint32_t *top = NEW(&test_arena, uint32_t, count), *bottom = NEW(&test_arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        bottom[count - 1 - i] = add_vertex(soup, lift(outline[i]));
        top[i] = add_vertex(soup, (Vec3){outline[i].x, outline[i].y, height});
    }
    face_triangulate(soup->vertices.items, top, count, &soup->triangles, &test_arena);
    face_triangulate(soup->vertices.items, bottom, count, &soup->triangles, &test_arena);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t here = first + 2 * i, next = first + 2 * ((i + 1) % count);
        face_triangulate(soup->vertices.items, (uint32_t[]){here, next, next + 1, here + 1}, 4, &soup->triangles,
                         &test_arena);
    }
}

static void an_inverted_part_that_clashes_is_no_cavity(void **state)
{
    const Vec2 fork[] = {{0, 0}, {20, 0}, {20, 9}, {11, 9}, {11, 3}, {10, 3}, {10, 9}, {0, 9}};
    const struct {
        Box3 box;
        double volume;
    } cases[] = {
        {{{1, 5, 1}, {19, 6, 2}}, 18},       /* all its vertices are in the arms */
        {{{1, 1, 1}, {2, 2, 4}}, 3},         /* it sticks out */
        {{{1, 1, 1}, {2, 2, 3}}, 2},         /* it is flush */
        {{{10.25, 5, 1}, {10.75, 7, 2}}, 1}, /* it is between the arms */
        {{{1, 1, 1}, {19, 2, 2}}, -18},      /* and this is a cavity */
    };
    for (size_t trial = 0; trial < 4 * COUNT_OF(cases); trial++) {
        Soup soup = {0};
        add_prism(&soup, fork, COUNT_OF(fork), 3);
        add_box(&soup, cases[trial / 4].box, INVERTED);
        if (trial % 4)
            turn(&soup);
        assert_solid(&soup, 2, 522 + cases[trial / 4].volume);
    }
}

static void parts_keep_the_order_of_the_soup(void **state)
{
    Soup soup = {0};
    add_box(&soup, cell_at(0, 0, 0), AS_MADE);
    add_triangle(&soup, (Vec3){2, 0, 0}, (Vec3){3, 0, 0}, (Vec3){3, 1, 0});
    add_triangle(&soup, (Vec3){3, 1, 0}, (Vec3){3, 2, 1}, (Vec3){3, 2, 2});
    add_box(&soup, cube(4, 8), AS_MADE);
    add_side(&soup, cell_at(9, 0, 0), 2);
    add_box(&soup, cube(5, 6), INVERTED);
    Meshes parts = parts_of(mesh_of(&soup));
    const double lows[] = {0, 2, 4, 9}, volumes[] = {1, 0, 63, 0};
    assert_int_equal(parts.count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_near(parts.items[i]->box.low.x, lows[i], 0);
        assert_near(solid_volume(parts.items[i]), volumes[i], 1e-12);
        assert_ptr_equal(parts_of(parts.items[i]).items[0], parts.items[i]);
    }
}

static bool prism_is_convex(const Vec2 *outline, uint32_t count, double rounding)
{
    Soup soup = {.rounding = rounding};
    add_prism(&soup, outline, count, 1);
    assert_int_equal(mesh_of(&soup)->solid_count, soup.triangles.count);
    return mesh_of(&soup)->convex;
}

static void only_rounding_may_dent_a_convex_mesh(void **state)
{
    const Vec2 dented[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1 - 1e-7}, {0, 1}};
    assert_true(prism_is_convex(dented, 5, 1e-7));
    assert_false(prism_is_convex(dented, 5, 1e-10));
    assert_false(prism_is_convex((Vec2[]){{0, 0}, {2, 0}, {2, 1}, {1, 0.999}, {0, 1}}, 5, 0.01));

    enum { COUNT = 1000 };
    Vec2 outline[COUNT + 2];
    for (int i = 0; i < COUNT; i++)
        outline[i] = (Vec2){cos(i * TAU / COUNT), sin(i * TAU / COUNT)};
    assert_true(prism_is_convex(outline, COUNT, 0));
    /* A dish, each of whose edges rounding would explain. */
    for (int i = 0; i < COUNT; i++)
        outline[i] = (Vec2){1 - 2.0 * i / COUNT, 1 + 1e-3 * pow(1 - 2.0 * i / COUNT, 2)};
    outline[COUNT] = (Vec2){-1, 0};
    outline[COUNT + 1] = (Vec2){1, 0};
    assert_false(prism_is_convex(outline, COUNT + 2, 1e-7));

    /* Two pyramids on a pentagram are convex at every edge. */
    Soup soup = {0};
    for (uint32_t i = 0; i < 5; i++) {
        add_vertex(&soup, (Vec3){cos(i * TAU * 0.4), sin(i * TAU * 0.4), 0});
        add_face(&soup, i, (i + 1) % 5, 5);
        add_face(&soup, (i + 1) % 5, i, 6);
    }
    add_vertex(&soup, (Vec3){0, 0, 1});
    add_vertex(&soup, (Vec3){0, 0, -1});
    assert_false(mesh_of(&soup)->convex);
}

/* The triangles must have the face's outline and, unless the area is NAN, cover just that. If `shared`, corners at one
 * point have one vertex, as far as they are among the first hundred. */
static void check_face(const Vec2 *outline, uint32_t count, double area, bool shared, bool turned)
{
    Soup soup = {0};
    uint32_t *face = NEW(&test_arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        face[i] = add_vertex(&soup, lift(outline[i]));
        for (uint32_t k = 0; shared && k < MIN(i, 100); k++)
            if (same2(outline[k], outline[i]))
                face[i] = face[k];
    }
    if (turned)
        turn(&soup);
    const Vec3 *points = soup.vertices.items;
    assert(points);
    face_triangulate(points, face, count, &soup.triangles, &test_arena);
    double covered = 0;
    for (size_t t = 0; t < soup.triangles.count; t++) {
        const uint32_t *at = soup.triangles.items[t].at;
        covered += length3(triangle_normal(points[at[0]], points[at[1]], points[at[2]])) / 2;
    }
    if (!isnan(area))
        assert_near(covered, area, turned ? 1e-4 * area : 1e-9 * area);
    MeshFaces closed = {0};
    for (uint32_t i = 0; i < count; i++)
        PUSH_IN(&test_arena, closed, (MeshFace){{face[(i + 1) % count], face[i], count}});
    for (size_t t = 0; t < soup.triangles.count; t++)
        PUSH_IN(&test_arena, closed, soup.triangles.items[t]);
    assert_true(is_closed(closed.items, closed.count));
}

static void concave_faces_are_covered_once(void **state)
{
    for (int trial = 0; trial < 600; trial++) {
        /* A skyline on a lattice, with collinear and repeated corners, and a keyhole to a courtyard. */
        const Vec2 start[] = {{0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}, {0, 0}};
        Points ring = {0};
        int width = 3 + random_below(trial % 3 ? 8 : 40);
        double area = -1;
        for (size_t i = 0; i < COUNT_OF(start); i++)
            PUSH_IN(&test_arena, ring, start[i]);
        for (int x = 1; x <= width; x += 1 + random_below(2) * (x + 1 < width))
            PUSH_IN(&test_arena, ring, (Vec2){x, 0});
        for (int x = width; x > 0; x--) {
            int height = 3 + random_below(3);
            area += height;
            PUSH_IN(&test_arena, ring, (Vec2){x, height});
            if (trial % 5 == 0 && x == 2) { /* a spike */
                PUSH_IN(&test_arena, ring, (Vec2){x - 0.25, 9});
                PUSH_IN(&test_arena, ring, (Vec2){x, height});
            }
            PUSH_IN(&test_arena, ring, (Vec2){x - 1, height});
        }
        Vec2 *outline = NEW(&test_arena, Vec2, ring.count);
        for (size_t i = 0, shift = (size_t)random_below((int)ring.count); i < ring.count; i++)
            outline[i] = ring.items[(i + shift) % ring.count];
        check_face(outline, (uint32_t)ring.count, area, trial % 2, trial / 2 % 2);

        uint32_t count = 4 + (uint32_t)random_below(trial % 3 ? 4 : 80);
        const Vec2 *star = random_star(count, (Vec2){0, 0}, 0.2, 3);
        check_face(star, count, fabs(ring_area(star, count)), false, trial % 2);
    }
    const Vec2 dart[] = {{0, 0}, {2, 1}, {4, 0}, {2, 3}, {0, 0}, {2, 1}, {4, 0}};
    for (int i = 0; i < 4; i++)
        check_face(dart + i, 4, 4, false, false);
}

static void any_face_keeps_its_outline(void **state)
{
    enum { MANY = 100000 };
    Vec2 *outline = NEW(&test_arena, Vec2, MANY);
    for (int trial = 0; trial <= 2000; trial++) {
        uint32_t count = trial < 2000 ? 4 + (uint32_t)random_below(40) : MANY;
        int side = trial < 2000 ? 1 + trial % 6 : 1000;
        for (uint32_t i = 0; i < count; i++)
            outline[i] = (Vec2){random_below(side), random_below(side)};
        check_face(outline, count, NAN, trial % 2, trial / 2 % 2);
    }
    const Vec2 *star = random_star(MANY, (Vec2){0, 0}, 1, 2);
    check_face(star, MANY, ring_area(star, MANY), false, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(cubes_meshed_by_their_outer_faces),
        TEST(cubes_meshed_one_by_one),
        TEST(two_solids_stay_two),
        TEST(strays_and_fins_leave_the_inside),
        TEST(a_shared_wall_leaves_both_insides),
        TEST(copies_fill_each_others_holes),
        TEST(welding_keeps_within_the_rounding),
        TEST(t_junctions_are_mended),
        TEST(own_indices_are_heeded),
        TEST(slivers_stay_and_flat_shells_are_surfaces),
        TEST(a_projective_plane_is_a_surface),
        TEST(winding_tells_a_cavity_from_a_part),
        TEST(islands_lie_in_cavities),
        TEST(an_inverted_part_that_clashes_is_no_cavity),
        TEST(parts_keep_the_order_of_the_soup),
        TEST(only_rounding_may_dent_a_convex_mesh),
        TEST(concave_faces_are_covered_once),
        TEST(any_face_keeps_its_outline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
