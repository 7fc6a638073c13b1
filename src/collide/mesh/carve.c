/* Around each triangle of a surface lies a convex slab that holds all points within the clearance. The slabs are cut
 * from the given triangle one by one, as in a binary space partition. What is left are convex polygons that the surface
 * does not cross, so one point of each tells which side it is on.
 *
 *          ___________________
 *         |   .-------.       |        two pieces are left: one above the surface,
 *     ~~~~|~~~| slab  |~slab~~|~~~~    and one below
 *         |___'-------'_______|
 */
#include "collide/mesh/carve.h"
#include "collide/mesh/descent.h"

enum { SLAB_PLANES = 8, MOST_CORNERS = 48 };

typedef struct {
    Vec3 origin, normals[SLAB_PLANES];
    double heights[SLAB_PLANES]; /* from the origin */
    int count;
} Slab;

typedef struct {
    Vec3 at[MOST_CORNERS];
    int count;
} Polygon;

static void add_plane(Slab *slab, Vec3 normal, Vec3 on, double clearance)
{
    slab->normals[slab->count] = normal;
    slab->heights[slab->count++] = dot3(normal, sub3(on, slab->origin)) + clearance;
}

/* False for a triangle with no area, which its neighbours cover. */
static bool set_slab(Slab *slab, const Triangle *triangle, double clearance)
{
    Vec3 normal = triangle_unit_normal(triangle), edges[3];
    if (largest3(normal) == 0)
        return false;
    slab->origin = triangle->at[0];
    slab->count = 0;
    add_plane(slab, normal, slab->origin, clearance);
    add_plane(slab, scale3(normal, -1), slab->origin, clearance);
    for (int k = 0; k < 3; k++) {
        edges[k] = unit3(sub3(triangle->at[(k + 1) % 3], triangle->at[k]));
        add_plane(slab, cross3(edges[k], normal), triangle->at[k], clearance);
    }
    for (int k = 0; k < 3; k++) /* a sharp corner is bevelled, or the slab would reach far beyond it */
        if (dot3(edges[(k + 2) % 3], edges[k]) < 0)
            add_plane(slab, unit3(sub3(edges[(k + 2) % 3], edges[k])), triangle->at[k], clearance);
    return true;
}

static inline void add_corner(Polygon *polygon, Vec3 corner)
{
    assert(polygon->count < MOST_CORNERS);
    polygon->at[polygon->count++] = corner;
}

/* Sutherland and Hodgman, "Reentrant polygon clipping". It leaves in `polygon` what is within the plane, and puts the
 * rest in `beyond`. Only one run of corners counts as beyond, so rounding cannot add more than one corner. */
static void clip(Polygon *polygon, const Slab *slab, int plane, Polygon *beyond)
{
    double heights[MOST_CORNERS];
    int count = polygon->count, top = 0, over = 0;
    for (int i = 0; i < count; i++) {
        heights[i] = dot3(slab->normals[plane], sub3(polygon->at[i], slab->origin)) - slab->heights[plane];
        top = heights[i] > heights[top] ? i : top;
        over += heights[i] > 0;
    }
    beyond->count = 0;
    if (!over)
        return;
    if (over == count) {
        memcpy(beyond->at, polygon->at, (size_t)count * sizeof(Vec3));
        SWAP(int, beyond->count, polygon->count);
        return;
    }
    int before = top, after = top;
    while (heights[before] > 0)
        before = (before + count - 1) % count;
    while (heights[after] > 0)
        after = (after + 1) % count;
    int first = (before + 1) % count, last = (after + count - 1) % count;
    Vec3 out = mix3(polygon->at[before], polygon->at[first], heights[before] / (heights[before] - heights[first])),
         back = mix3(polygon->at[after], polygon->at[last], heights[after] / (heights[after] - heights[last]));
    add_corner(beyond, out);
    for (int i = first; i != after; i = (i + 1) % count)
        add_corner(beyond, polygon->at[i]);
    add_corner(beyond, back);
    Vec3 kept[MOST_CORNERS];
    int kept_count = 0;
    for (int i = after; i != first; i = (i + 1) % count)
        kept[kept_count++] = polygon->at[i];
    memcpy(polygon->at, kept, (size_t)kept_count * sizeof *kept);
    polygon->count = kept_count;
    add_corner(polygon, out);
    add_corner(polygon, back);
}

/* A part of the triangle, with the slabs of one side that may still meet it. */
typedef struct {
    const Vec3 *corners;
    int count;
    const Slab *const *slabs;
    size_t slab_count;
} Remnant;

static void load(Polygon *polygon, const Remnant *remnant)
{
    memcpy(polygon->at, remnant->corners, (size_t)remnant->count * sizeof(Vec3));
    polygon->count = remnant->count;
}

static bool meets(const Remnant *remnant, const Slab *slab)
{
    Polygon rest, beyond;
    load(&rest, remnant);
    for (int plane = 0; plane < slab->count && rest.count; plane++)
        clip(&rest, slab, plane, &beyond);
    return rest.count;
}

static Vec3 middle_of(const Remnant *remnant)
{
    Vec3 sum = {0, 0, 0};
    for (int i = 1; i < remnant->count; i++)
        sum = add3(sum, sub3(remnant->corners[i], remnant->corners[0]));
    return along3(remnant->corners[0], sum, 1.0 / remnant->count);
}

static void set_slabs(Remnant *remnant, const Triangle *triangle, const Side *side, Arena *scratch)
{
    Indices near = {0};
    descend_to_triangle(side->body, triangle, CARVE_SLACK * side->clearance, &near);
    LIST(const Slab *) slabs = {0};
    for (size_t i = 0; i < near.count; i++) {
        Triangle other = body_triangle(side->body, near.items[i]);
        Slab slab;
        if (body_bounds_solid(side->body, near.items[i]) && set_slab(&slab, &other, side->clearance) &&
            meets(remnant, &slab))
            PUSH_IN(scratch, slabs, arena_copy(scratch, &slab, sizeof slab));
    }
    remnant->slabs = slabs.items;
    remnant->slab_count = slabs.count;
}

typedef LIST(Remnant) Remnants;

/* Adds a part of `whole`, with those of its slabs, other than the one at `cut`, that meet the part. */
static void add_remnant(Remnants *remnants, const Vec3 *corners, int count, const Remnant *whole, size_t cut,
                        Arena *scratch)
{
    if (count > MOST_CORNERS - 2 * SLAB_PLANES) { /* halved, so that no clipping outgrows a Polygon */
        Polygon half = {{corners[0]}, 1};
        for (int i = count / 2; i < count; i++)
            add_corner(&half, corners[i]);
        add_remnant(remnants, half.at, half.count, whole, cut, scratch);
        count = count / 2 + 1;
    }
    Remnant part = {arena_copy(scratch, corners, (size_t)count * sizeof *corners), count};
    LIST(const Slab *) slabs = {0};
    for (size_t i = 0; i < whole->slab_count; i++)
        if (i != cut && meets(&part, whole->slabs[i]))
            PUSH_IN(scratch, slabs, whole->slabs[i]);
    part.slabs = slabs.items;
    part.slab_count = slabs.count;
    PUSH_IN(scratch, *remnants, part);
}

/* The slab that holds the point deepest, or misses it least. Cutting there halves the work, and often ends it. */
static size_t slab_at(const Remnant *remnant, Vec3 point)
{
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < remnant->slab_count; i++) {
        const Slab *slab = remnant->slabs[i];
        double height = -INFINITY;
        for (int plane = 0; plane < slab->count; plane++)
            height = greater(height, dot3(slab->normals[plane], sub3(point, slab->origin)) - slab->heights[plane]);
        best = height < least ? i : best;
        least = lesser(least, height);
    }
    return best;
}

/* The first side's surface is clear of the remnant. */
static bool try_remnant(const Remnant *remnant, const Side *sides, int count, Vec3 *point)
{
    *point = middle_of(remnant);
    if (body_holds(sides->body, *point) != sides->inside)
        return false;
    for (int i = 2; count > 1 && i < remnant->count; i++)
        if (carve(&(Triangle){{remnant->corners[0], remnant->corners[i - 1], remnant->corners[i]}}, sides + 1,
                  count - 1, point))
            return true;
    return count == 1;
}

bool carve(const Triangle *triangle, const Side *sides, int count, Vec3 *point)
{
    assert(count >= 1);
    Arena *scratch = &sides->body->narrow->scratch;
    ArenaMark mark = arena_mark(scratch);
    Remnants remnants = {0};
    Remnant remnant = {triangle->at, 3};
    set_slabs(&remnant, triangle, sides, scratch);
    PUSH_IN(scratch, remnants, remnant);
    bool found = false;
    while (remnants.count && !found) {
        remnant = remnants.items[--remnants.count];
        if (!remnant.slab_count) {
            found = try_remnant(&remnant, sides, count, point);
            continue;
        }
        size_t cut = slab_at(&remnant, middle_of(&remnant));
        Polygon rest, beyond;
        load(&rest, &remnant);
        for (int plane = 0; plane < remnant.slabs[cut]->count && rest.count; plane++) {
            clip(&rest, remnant.slabs[cut], plane, &beyond);
            if (beyond.count)
                add_remnant(&remnants, beyond.at, beyond.count, &remnant, cut, scratch);
        }
    }
    arena_rewind(scratch, mark);
    return found;
}
