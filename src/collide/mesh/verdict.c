/* With T the depth that counts as an overlap, the steps are:
 *
 * 1. Triangles that come within 2T are held against each other by SAT. Two that cross by more than 2T are an overlap,
 *    which settles most. The others are noted as near.
 * 2. A shell with no near triangle is all on one side of the other body, which one vertex shows.
 * 3. Faces that mate, or coincide, cross by nothing, so the side that is solid must decide. Each near triangle is moved
 *    into its own material, and searched for a point more than T/2 inside both bodies:
 *
 *         a   - - - - - -  moved in             a and b   - - - - - -  moved in, and inside b too
 *        ================                      ====================
 *         b                  a touch                                    an overlap
 *
 * 4. What is too thin for that is left to thin.c. */
#include "collide/mesh/verdict.h"
#include "collide/mesh/carve.h"
#include "collide/mesh/descent.h"

#define INSET 0.9 /* in T; over a half, so that the triangle is clear of its own surface */

enum { CROWD = 24 }; /* pairs for each near triangle */

Leeway leeway_of(const Thresholds *thresholds)
{
    double depth = greater(thresholds->overlap, 64 * thresholds->noise);
    return (Leeway){depth, clamp(thresholds->guard, 2 * thresholds->noise, depth / 4), thresholds->noise};
}

typedef struct {
    const Body *bodies[2];
    Leeway leeway;
    double guard;
    Marks near[2];
    bool is_crowded;
    double facing; /* how squarely the touching triangles face each other, as the cosine of their normals */
    Verdict verdict;
} Search;

/* The middle of what two triangles share, radii included. */
static Vec3 point_between(const Triangle *a, const Triangle *b, const Closest *closest)
{
    double apart = closest->distance, along = (greater(apart - b->radius, 0) + lesser(a->radius, apart)) / 2;
    return apart > 0 ? mix3(closest->on_a, closest->on_b, along / apart) : closest->on_a;
}

static bool pair_overlaps(Search *search, uint32_t of_a, uint32_t of_b)
{
    const Leeway *leeway = &search->leeway;
    Triangle a = body_triangle(search->bodies[0], of_a), b = body_triangle(search->bodies[1], of_b);
    double reach = 2 * leeway->depth, radii = a.radius + b.radius;
    search->verdict.work++;
    double gap = triangles_gap(&a, &b, reach + radii);
    if (gap > reach + radii)
        return false;
    marks_add(&search->near[0], search->bodies[0], of_a, search->bodies[0]->mesh->triangle_count);
    marks_add(&search->near[1], search->bodies[1], of_b, search->bodies[1]->mesh->triangle_count);
    if (gap > search->guard + radii)
        return false;
    double facing = dot3(triangle_unit_normal(&a), triangle_unit_normal(&b));
    bool crossed = gap < -reach;
    if (!crossed && radii == 0 && facing > search->facing - 1e-6)
        return false;
    Closest closest = triangles_closest(&a, &b, leeway->noise);
    crossed |= closest.distance - radii < -leeway->depth;
    if (crossed || closest.distance - radii <= search->guard) {
        search->verdict = (Verdict){crossed ? STATUS_OVERLAP : STATUS_TOUCH,
                                    {of_a, of_b},
                                    crossed && radii == 0,
                                    point_between(&a, &b, &closest),
                                    search->verdict.work};
        search->facing = facing;
    }
    return crossed;
}

static bool is_small(const Search *search, int side, uint32_t index)
{
    Triangle triangle = body_triangle(search->bodies[side], index);
    Box3 box = triangle_bounds(&triangle);
    return largest3(sub3(box.high, box.low)) < 2 * search->leeway.depth;
}

/* Triangles that are far smaller than T are each near hundreds. The search then goes on for those that meet alone. */
static double try_pair(void *context, uint32_t of_a, uint32_t of_b)
{
    Search *search = context;
    if (pair_overlaps(search, of_a, of_b))
        return -1;
    size_t marked = search->near[0].members.count + search->near[1].members.count;
    if (!search->is_crowded && search->verdict.work > CROWD * (marked + CROWD))
        search->is_crowded = is_small(search, 0, of_a) || is_small(search, 1, of_b);
    return search->is_crowded ? 2 * search->guard : 2 * search->leeway.depth;
}

/* Notes the near triangles that a crowded search passed over, and a few more. */
static void note_near(Search *search, int side)
{
    const Body *own = search->bodies[side], *other = search->bodies[!side];
    const Indices *found = body_query(own, box3_grown(other->box, 2 * search->leeway.depth));
    for (size_t i = 0; i < found->count; i++) {
        Triangle triangle = body_triangle(own, found->items[i]);
        Box3 box = triangle_bounds(&triangle);
        double reach = 2 * search->leeway.depth + distance3(box.low, box.high) / 2;
        if (body_nearest(other, mix3(box.low, box.high, 0.5), reach).distance < reach)
            marks_add(&search->near[side], own, found->items[i], own->mesh->triangle_count);
    }
}

static void decide_at(Search *search, Status status, int side, uint32_t triangle, Vec3 point)
{
    search->verdict = (Verdict){status, .point = point, .work = search->verdict.work};
    search->verdict.triangles[side] = triangle;
    search->verdict.triangles[!side] = body_nearest(search->bodies[!side], point, INFINITY).triangle;
}

static bool is_clear_of(const Body *body, Vec3 point, double clearance)
{
    return body_nearest(body, point, clearance).distance >= clearance;
}

static bool shell_is_buried(Search *search, int side)
{
    const Body *own = search->bodies[side], *other = search->bodies[!side];
    Indices firsts = {0};
    if (other->mesh->solid_count)
        body_gather_shells(own, other->box, &firsts);
    for (size_t i = 0; i < firsts.count; i++) {
        Vec3 vertex = body_triangle(own, firsts.items[i]).at[0];
        if (!body_holds(other, vertex))
            continue;
        if (is_clear_of(other, vertex, 2 * search->leeway.depth)) {
            decide_at(search, STATUS_OVERLAP, side, firsts.items[i], vertex);
            return true;
        }
        marks_add(&search->near[side], own, firsts.items[i], own->mesh->triangle_count);
        if (search->verdict.status == STATUS_SEPARATE)
            decide_at(search, STATUS_TOUCH, side, firsts.items[i], vertex);
    }
    return false;
}

/* A triangle that is not near is never looked at. If it is inside, so is a vertex of a near one, by more than 2T. */
static bool vertex_is_buried(Search *search, int side)
{
    const Body *own = search->bodies[side], *other = search->bodies[!side];
    const Indices *near = &search->near[side].members;
    Marks tried = {0};
    for (size_t i = 0; i < near->count && other->mesh->solid_count; i++)
        for (int k = 0; k < 3; k++) {
            uint32_t index = own->mesh->triangles[near->items[i]].at[k];
            Vec3 vertex = body_vertex(own, index);
            if (marks_add(&tried, own, index, own->mesh->vertex_count) && body_holds(other, vertex) &&
                is_clear_of(other, vertex, 2 * search->leeway.depth)) {
                decide_at(search, STATUS_OVERLAP, side, near->items[i], vertex);
                return true;
            }
        }
    return false;
}

static bool inset_overlaps(const Body *own, uint32_t index, const Body *other, const Leeway *leeway, Vec3 *point)
{
    if (!body_bounds_solid(own, index) || !other->mesh->solid_count)
        return false;
    Triangle triangle = body_triangle(own, index);
    Vec3 normal = triangle_unit_normal(&triangle);
    triangle = triangle_moved(triangle, scale3(normal, -INSET * leeway->depth));
    const Side sides[] = {{other, leeway->depth / 2, true}, {own, leeway->depth / 2, true}};
    return largest3(normal) > 0 && carve(&triangle, sides, COUNT_OF(sides), point);
}

/* Where shells are layers or cells thinner than the tolerance, no point is clear of the faces between them. */
static bool layers_overlap(const Body *own, uint32_t index, const Body *other, const Leeway *leeway, Vec3 *point)
{
    if (own->mesh->shell_count + other->mesh->shell_count == 2 || 4 * leeway->seam >= leeway->depth ||
        !body_bounds_solid(own, index) || !other->mesh->solid_count)
        return false;
    Triangle triangle = body_triangle(own, index);
    triangle = triangle_moved(triangle, scale3(triangle_unit_normal(&triangle), -leeway->depth));
    return carve(&triangle, &(Side){other, leeway->seam, true}, 1, point) &&
           body_buries(other, *point, INSET * leeway->depth, leeway->seam) &&
           body_buries(own, *point, INSET * leeway->depth, leeway->seam);
}

static bool material_is_shared(Search *search, int side)
{
    const Body *own = search->bodies[side], *other = search->bodies[!side];
    const Indices *near = &search->near[side].members;
    ThinSearch thin = thin_search(own, other, &search->leeway);
    for (size_t i = 0; i < near->count; i++) {
        Vec3 point;
        if (inset_overlaps(own, near->items[i], other, &search->leeway, &point) ||
            thin_overlaps(&thin, near->items[i], &point) ||
            layers_overlap(own, near->items[i], other, &search->leeway, &point)) {
            decide_at(search, STATUS_OVERLAP, side, near->items[i], point);
            return true;
        }
    }
    return false;
}

static Verdict verdict_of(const Body *a, const Body *b, const Thresholds *thresholds, bool may_be_deep)
{
    ArenaMark mark = arena_mark(&a->narrow->scratch);
    Search search = {{a, b},
                     leeway_of(thresholds),
                     greater(thresholds->guard, thresholds->noise),
                     .facing = INFINITY,
                     .verdict = {STATUS_SEPARATE}};
    descend_both(a, b, 2 * search.leeway.depth, try_pair, &search);
    for (int side = 0; side < 2 && search.is_crowded && search.verdict.status != STATUS_OVERLAP; side++)
        note_near(&search, side);
    bool overlaps =
        search.verdict.status == STATUS_OVERLAP || shell_is_buried(&search, 0) || shell_is_buried(&search, 1);
    bool settled = overlaps || search.verdict.status != STATUS_TOUCH || !may_be_deep;
    for (int side = 0; side < 2 && !settled; side++)
        settled = vertex_is_buried(&search, side) || material_is_shared(&search, side);
    arena_rewind(&a->narrow->scratch, mark);
    return search.verdict;
}

Verdict bodies_verdict(const Body *a, const Body *b, const Thresholds *thresholds)
{
    return verdict_of(a, b, thresholds, true);
}

Verdict bodies_shallow_verdict(const Body *a, const Body *b, const Thresholds *thresholds)
{
    return verdict_of(a, b, thresholds, false);
}
