#include "collide/mesh/body.h"
#include "shape/surface.h"

enum { FEW_SHELLS = 64 };

/* A bound on how far the map stretches a length, by Gershgorin's circle theorem. It is 1 for a rotation. */
static double most_stretch(const Affine3 *map)
{
    const Vec3 columns[3] = {map->x, map->y, map->z};
    double most = 0;
    for (int i = 0; i < 3; i++) {
        Vec3 products = abs3(affine3_pull_back(map, columns[i]));
        most = greater(most, products.x + products.y + products.z);
    }
    return sqrt(most) * (1 + 1e-9);
}

Body coarse_body_of(NarrowPhase *narrow, const Shape *shape, double error)
{
    uint32_t sides = PRISM_SIDES;
    for (double halved = 4 * shape_facet_error(shape); halved > 0 && halved <= error && sides > 8; halved *= 4)
        sides /= 2;
    PlacedMesh surface = shape_surface_shared(shape, sides, &narrow->scratch);
    Body body = {.is_coarse = sides < PRISM_SIDES,
                 .mesh = surface.mesh,
                 .bvh = mesh_bvh(surface.mesh),
                 .box = shape_box(shape),
                 .placed = surface.placement,
                 .mirrors = placed_mirrors(surface),
                 .placement = AFFINE3_IDENTITY,
                 .inverse = AFFINE3_IDENTITY,
                 .shrink = 1,
                 .narrow = narrow};
    if (surface.placement) {
        body.placement = *surface.placement;
        body.inverse = affine3_inverse(surface.placement);
        body.shrink = most_stretch(&body.inverse);
    }
    return body;
}

Body body_of(NarrowPhase *narrow, const Shape *shape)
{
    return coarse_body_of(narrow, shape, 0);
}

Body body_moved(const Body *body, Vec3 by)
{
    Body moved = *body;
    moved.placed = true;
    moved.box = (Box3){add3(body->box.low, by), add3(body->box.high, by)};
    moved.placement.origin = add3(body->placement.origin, by);
    return moved;
}

/* Subtracting first keeps the digits of a part that is placed far from the origin. */
static Vec3 to_local(const Body *body, Vec3 point)
{
    return body->placed ? affine3_direction(&body->inverse, sub3(point, body->placement.origin)) : point;
}

bool body_holds(const Body *body, Vec3 point)
{
    return mesh_holds(body->mesh, to_local(body, point), &body->narrow->found_inner);
}

bool body_is_exposed(const Body *body, const Triangle *face, Vec3 on, double reach, double height)
{
    Vec3 normal = triangle_unit_normal(face), centroid = triangle_centroid(face);
    for (int k = 0; k < 3 && largest3(normal) > 0; k++) {
        Vec3 toward = sub3(mix3(centroid, face->at[k], 0.6), on); /* off the edges, where a seam may be */
        if (!body_holds(body, along3(along3(on, unit3(toward), lesser(reach, length3(toward))), normal, height)))
            return true;
    }
    return false;
}

typedef struct {
    const Body *body;
    Vec3 point;
    NearestTriangle nearest;
    Indices *found; /* if set, the limit stays as it is */
} PointSearch;

static double local_limit(const PointSearch *search)
{
    return greater(search->nearest.distance, 0) * search->body->shrink + 1e-300;
}

static double try_triangle(void *context, uint32_t index)
{
    PointSearch *search = context;
    Triangle triangle = body_triangle(search->body, index);
    Vec3 on = triangle_nearest(&triangle, search->point);
    double distance = distance3(on, search->point) - triangle.radius;
    if (distance < search->nearest.distance && search->found)
        PUSH_IN(&search->body->narrow->scratch, *search->found, index);
    else if (distance < search->nearest.distance)
        search->nearest = (NearestTriangle){distance, index, on};
    return local_limit(search);
}

static void search_around(PointSearch *search)
{
    Vec3 local = to_local(search->body, search->point);
    bvh_visit_nearest(search->body->bvh, (Box3){local, local}, local_limit(search), try_triangle, search);
}

NearestTriangle body_nearest(const Body *body, Vec3 point, double limit)
{
    PointSearch search = {body, point, {limit}};
    search_around(&search);
    return search.nearest;
}

void body_gather_around(const Body *body, Vec3 point, double reach, Indices *found)
{
    search_around(&(PointSearch){body, point, {reach}, found});
}

bool body_buries(const Body *body, Vec3 point, double reach, double seam)
{
    ArenaMark mark = arena_mark(&body->narrow->scratch);
    Indices near = {0};
    body_gather_around(body, point, reach, &near);
    bool has_face = false, is_exposed = false;
    for (size_t i = 0; i < near.count && !is_exposed; i++) {
        if (!body_bounds_solid(body, near.items[i]))
            continue;
        Triangle face = body_triangle(body, near.items[i]);
        is_exposed = body_is_exposed(body, &face, triangle_nearest(&face, point), reach / 2, seam);
        has_face = true;
    }
    arena_rewind(&body->narrow->scratch, mark);
    return has_face ? !is_exposed : body_holds(body, point);
}

/* Moller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", for a line that meets the back of the
 * triangle. Its edges count, so that none slips between two. */
static double leaves_through(const Triangle *triangle, Vec3 from, Vec3 direction)
{
    Vec3 u = sub3(triangle->at[1], triangle->at[0]), v = sub3(triangle->at[2], triangle->at[0]);
    Vec3 normal = cross3(u, v), offset = sub3(triangle->at[0], from), moment = cross3(offset, direction);
    double rate = dot3(normal, direction), slack = 1e-9 * rate;
    double first = dot3(v, moment), second = -dot3(u, moment);
    if (rate <= 1e-9 * length3(normal) || first < -slack || second < -slack || first + second > rate + slack)
        return INFINITY;
    return dot3(normal, offset) / rate;
}

double body_exit(const Body *body, Vec3 from, Vec3 direction, double length, double noise)
{
    Indices *found = &body->narrow->found_inner;
    bvh_query_ray(body->bvh, to_local(body, from), affine3_direction(&body->inverse, direction), length,
                  noise * body->shrink, found);
    double exit = INFINITY;
    for (size_t i = 0; i < found->count; i++) {
        Triangle triangle = body_triangle(body, found->items[i]);
        double at = body_bounds_solid(body, found->items[i]) ? leaves_through(&triangle, from, direction) : INFINITY;
        if (at >= -noise && at <= length)
            exit = lesser(exit, greater(at, 0));
    }
    return exit;
}

static int compare_first(const void *triangle, const void *shell)
{
    uint32_t wanted = *(const uint32_t *)triangle, first = ((const MeshShell *)shell)->first;
    return (wanted > first) - (wanted < first);
}

const Indices *body_query(const Body *body, Box3 box)
{
    Vec3 origin = body->placement.origin;
    Affine3 turn = {body->inverse.x, body->inverse.y, body->inverse.z};
    bvh_query(body->bvh, affine3_box(&turn, (Box3){sub3(box.low, origin), sub3(box.high, origin)}),
              &body->narrow->found);
    return &body->narrow->found;
}

void body_gather_shells(const Body *body, Box3 box, Indices *found)
{
    const Mesh *mesh = body->mesh;
    Arena *scratch = &body->narrow->scratch;
    if (mesh->shell_count <= FEW_SHELLS || box3_holds(box, body->box)) {
        for (uint32_t i = 0; i < mesh->shell_count; i++)
            PUSH_IN(scratch, *found, mesh->shells[i].first);
        return;
    }
    const Indices *within = body_query(body, box);
    for (size_t i = 0; i < within->count; i++)
        if (bsearch(&within->items[i], mesh->shells, mesh->shell_count, sizeof *mesh->shells, compare_first))
            PUSH_IN(scratch, *found, within->items[i]);
}

bool marks_add(Marks *marks, const Body *body, uint32_t index, size_t count)
{
    assert(index < count);
    Arena *scratch = &body->narrow->scratch;
    if (!marks->bits)
        marks->bits = NEW_ZEROED(scratch, uint64_t, count / 64 + 1);
    if (marks->bits[index / 64] >> index % 64 & 1)
        return false;
    marks->bits[index / 64] |= (uint64_t)1 << index % 64;
    PUSH_IN(scratch, marks->members, index);
    return true;
}
