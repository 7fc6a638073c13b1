/* A face is triangulated in its shadow on a coordinate plane. Small faces, and any that the sweep cannot take, lose
 * one ear after another: Meisters, "Polygons have ears". */
#include "geom/exact.h"
#include "geom/mesh_make.h"
#include "geom/sweep.h"

#define FLAT_TURN 1e-5 /* radians */

enum { SWEEP_FROM = 33 }; /* corners */

/* Once so many corners have been looked at, ears are no longer checked for others within them. */
enum { LOOKS_PER_CORNER = 256, LOOKS_ANYWAY = 1 << 24 };

typedef struct {
    const uint32_t *vertices;
    Vec2 *points; /* counter-clockwise */
    uint32_t *next, *previous;
    uint32_t count;
    MeshFaces *triangles;
    Arena *arena;
} Face;

static void project(const Vec3 *vertices, Face *face)
{
    Vec3 origin = vertices[face->vertices[0]], normal = {0, 0, 0};
    for (uint32_t i = 2; i < face->count; i++)
        normal = add3(normal,
                      cross3(sub3(vertices[face->vertices[i - 1]], origin), sub3(vertices[face->vertices[i]], origin)));
    int axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    if (fabs(normal.z) >= fabs(part3(normal, axis)))
        axis = 2;
    int x = (axis + 1) % 3, y = (axis + 2) % 3;
    if (part3(normal, axis) < 0)
        SWAP(int, x, y);
    for (uint32_t i = 0; i < face->count; i++)
        face->points[i] = (Vec2){part3(vertices[face->vertices[i]], x), part3(vertices[face->vertices[i]], y)};
}

static void add_triangle(const Face *face, uint32_t a, uint32_t b, uint32_t c)
{
    PUSH_IN(face->arena, *face->triangles, (MeshFace){{a, b, c}});
}

/* What an ear must be. The next is tried once a whole lap has found none. */
typedef enum {
    EAR_REPEAT, /* a repeated corner, or a spike */
    EAR_CLEAR,  /* empty, no sliver, and leaving none */
    EAR_EMPTY,
    EAR_FLAT,
    EAR_CONVEX,
    EAR_ANY,
} EarKind;

static bool is_empty(const Face *face, uint32_t tip, double margin, int64_t *looks_left)
{
    uint32_t before = face->previous[tip], after = face->next[tip];
    Vec2 a = face->points[before], b = face->points[tip], c = face->points[after];
    for (uint32_t i = face->next[after]; i != before && *looks_left > 0; i = face->next[i], --*looks_left) {
        Vec2 point = face->points[i];
        if (orient2(c, a, point) >= -margin && orient2(a, b, point) >= 0 && orient2(b, c, point) >= 0 &&
            !same2(point, a) && !same2(point, b) && !same2(point, c))
            return false;
    }
    return true;
}

static bool is_ear(const Face *face, uint32_t tip, EarKind kind, int64_t *looks_left)
{
    Vec2 a = face->points[face->previous[tip]], b = face->points[tip], c = face->points[face->next[tip]];
    double area = orient2(a, b, c), margin = FLAT_TURN * dot2(sub2(c, a), sub2(c, a));
    --*looks_left;
    switch (kind) {
    case EAR_REPEAT:
        return same2(b, c) || same2(a, c);
    case EAR_CLEAR:
        return area > margin && is_empty(face, tip, margin, looks_left);
    case EAR_EMPTY:
        return area > 0 && is_empty(face, tip, 0, looks_left);
    case EAR_FLAT:
        return area == 0;
    case EAR_CONVEX:
        return area > 0;
    case EAR_ANY:
        return true;
    }
    UNREACHABLE();
}

static void clip(Face *face, uint32_t tip)
{
    uint32_t before = face->previous[tip], after = face->next[tip];
    add_triangle(face, face->vertices[before], face->vertices[tip], face->vertices[after]);
    face->next[before] = after;
    face->previous[after] = before;
    face->count--;
}

static void clip_ears(Face *face)
{
    static const EarKind kinds[] = {EAR_REPEAT, EAR_CLEAR, EAR_EMPTY, EAR_FLAT, EAR_CONVEX, EAR_ANY};
    int64_t looks_left = LOOKS_PER_CORNER * (int64_t)face->count + LOOKS_ANYWAY;
    for (uint32_t i = 0; i < face->count; i++) {
        face->next[i] = (uint32_t)next_vertex(i, face->count);
        face->previous[i] = (uint32_t)previous_vertex(i, face->count);
    }
    uint32_t tip = 1, misses = 0;
    for (size_t kind = 0; face->count > 3;) {
        if (is_ear(face, tip, kinds[kind], &looks_left)) {
            clip(face, tip);
            misses = 0;
            /* A spike leaves a repeat. Otherwise the corner after is passed over, so that ears make no fan. */
            bool repeat = same2(face->points[face->previous[tip]], face->points[face->next[tip]]);
            tip = repeat ? face->previous[tip] : face->next[tip];
            if (repeat)
                kind = 0;
            else if (kinds[kind] != EAR_REPEAT)
                tip = face->next[tip];
            if (looks_left > 0)
                kind = MIN(kind, 1);
        } else {
            tip = face->next[tip];
            if (++misses == face->count) {
                misses = 0;
                kind++;
            }
        }
    }
    clip(face, tip);
}

/* The number of a corner's point among the sweep's, which are in order. */
static uint32_t find_point(const Vec2 *points, uint32_t count, Vec2 point)
{
    uint32_t low = 0;
    for (uint32_t high = count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (precedes2(point, points[middle]))
            high = middle;
        else
            low = middle;
    }
    return low;
}

/* False, with nothing added, if the outline crosses itself or the sweep has had to split an edge. */
static bool sweep_face(const Face *face, Arena *scratch)
{
    size_t outline = 0, swept_outline = 0;
    for (uint32_t i = 0; i < face->count; i++) {
        if (!(length2(face->points[i]) < INFINITY))
            return false;
        outline += !same2(face->points[i], face->points[next_vertex(i, face->count)]);
    }
    Triangulation swept = {0};
    if (sweep_rings(&(Rings){face->points, &face->count, 1}, &swept, scratch).verdict != RINGS_VALID)
        return false;
    const HalfEdge *edges = swept.edges.items;
    uint32_t point_count = 0;
    for (size_t i = 0; i < swept.edges.count; i++) {
        swept_outline += edges[i].twin == NO_EDGE;
        point_count = MAX(point_count, edges[i].from + 1);
    }
    if (!outline || swept.dangles.count || swept_outline != outline)
        return false;
    uint32_t *point_of = NEW(scratch, uint32_t, face->count), *vertex_of = NEW(scratch, uint32_t, point_count);
    for (uint32_t i = 0; i < face->count; i++) {
        point_of[i] = find_point(swept.points, point_count, face->points[i]);
        vertex_of[point_of[i]] = face->vertices[i];
    }
    for (size_t i = 0; i < swept.edges.count; i += 3)
        add_triangle(face, vertex_of[edges[i].from], vertex_of[edges[i + 1].from], vertex_of[edges[i + 2].from]);
    /* The sweep has one vertex for all that lie at a point. Slivers bring in the others. */
    for (uint32_t i = 0; i < face->count; i++) {
        size_t next = next_vertex(i, face->count);
        uint32_t from = face->vertices[i], to = face->vertices[next];
        if (to != vertex_of[point_of[next]])
            add_triangle(face, from, to, vertex_of[point_of[next]]);
        if (from != vertex_of[point_of[i]])
            add_triangle(face, from, vertex_of[point_of[next]], vertex_of[point_of[i]]);
    }
    return true;
}

void face_triangulate(const Vec3 *vertices, const uint32_t *face, size_t count, MeshFaces *triangles, Arena *arena)
{
    assert(count >= 3 && count <= UINT32_MAX);
    Vec2 points[SWEEP_FROM];
    uint32_t next[SWEEP_FROM], previous[SWEEP_FROM];
    Face shadow = {face, points, next, previous, (uint32_t)count, triangles, arena};
    if (count == 3) {
        add_triangle(&shadow, face[0], face[1], face[2]);
    } else if (count < SWEEP_FROM) {
        project(vertices, &shadow);
        clip_ears(&shadow);
    } else {
        Arena scratch = {0};
        shadow.points = NEW(&scratch, Vec2, count);
        shadow.next = NEW(&scratch, uint32_t, count);
        shadow.previous = NEW(&scratch, uint32_t, count);
        project(vertices, &shadow);
        if (!sweep_face(&shadow, &scratch))
            clip_ears(&shadow);
        arena_release(&scratch);
    }
}
