#include "report/svg/mesh_view.h"

/* Lines so close, in pixels, would only make the shape dark. */
#define SEEN_SPACING 1.5
#define HIDDEN_SPACING 6.0

enum { MOST_SEEN_BYTES = 60000, MOST_HIDDEN_BYTES = 8000 };

/* Whether both triangles lie on one side of the edge, so that the surface turns away there. */
static bool is_contour(const Vec3 *points, const MeshEdge *edge)
{
    Vec2 from = flat(points[edge->ends[0]]), along = sub2(flat(points[edge->ends[1]]), from);
    double first = cross2(along, sub2(flat(points[edge->wings[0]]), from)),
           second = cross2(along, sub2(flat(points[edge->wings[1]]), from));
    return (first > 0 && second >= 0) || (first < 0 && second <= 0) || (first == 0 && second != 0);
}

/* A surface has no inside to fill, so its section is a line. */
static void add_cut_line(Raster *raster, const Vec3 *points, MeshFace triangle, Strokes *seen, Arena *scratch)
{
    Vec3 ends[2];
    int count = 0;
    for (int i = 0; i < 3 && count < 2; i++) {
        Vec3 from = points[triangle.at[i]], to = points[triangle.at[(i + 1) % 3]];
        if ((from.z < raster->cut) != (to.z < raster->cut))
            ends[count++] = mix3(from, to, (raster->cut - from.z) / (to.z - from.z));
    }
    if (count == 2)
        raster_split_edge(raster, ends[0], ends[1], seen, seen, scratch);
}

static void write_unless_dense(Strokes *strokes, double most_length, size_t most_bytes, Buffer *out, Arena *scratch)
{
    size_t before = out->count;
    if (strokes_write(strokes, out, scratch) > most_length || out->count - before > most_bytes)
        out->count = before;
}

static void add_lines(MeshCopy *mesh, const Vec3 *points, Raster *raster, uint64_t most_steps, Strokes *seen,
                      Strokes *hidden, Arena *scratch)
{
    mesh_copy_find_edges(mesh, scratch);
    for (const MeshEdge *edge = mesh->edges.items; edge != END(mesh->edges) && raster->steps < most_steps; edge++)
        if (edge->is_crease || is_contour(points, edge))
            raster_split_edge(raster, points[edge->ends[0]], points[edge->ends[1]], seen, hidden, scratch);
    for (uint32_t i = mesh->solid_count;
         i < mesh->triangle_count && isfinite(raster->cut) && raster->steps < most_steps; i++)
        add_cut_line(raster, points, mesh->triangles[i], seen, scratch);
}

static size_t bytes_in(MeshLayers layers)
{
    const Buffer *all[] = {layers.outline, layers.seen, layers.hidden, layers.section};
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        bytes += all[i] ? all[i]->count : 0;
    return bytes;
}

bool mesh_view_trace(MeshCopy *mesh, const MeshView *view, MeshLayers layers, MeshBudget *budget, Arena *scratch)
{
    int64_t fixed_steps = (int64_t)mesh->triangle_count * TRIANGLE_STEPS;
    if (fixed_steps >= budget->steps || budget->bytes <= 0)
        return false;
    uint64_t most_steps = (uint64_t)(budget->steps - fixed_steps);
    Vec3 *points = NEW(scratch, Vec3, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        points[i] = affine3_apply(&view->projection, mesh->vertices[i]);
    Raster raster = raster_new(view->box, view->cut, scratch);
    for (uint32_t i = 0; i < mesh->triangle_count && raster.steps < most_steps; i++) {
        const uint32_t *at = mesh->triangles[i].at;
        raster_add_triangle(&raster, points[at[0]], points[at[1]], points[at[2]],
                            i < mesh->solid_count && layers.section);
    }
    Strokes seen = {0}, hidden = {0};
    if (layers.seen && budget->bytes > VIEW_BUDGET.bytes / 2 && raster.steps < most_steps)
        add_lines(mesh, points, &raster, most_steps, &seen, &hidden, scratch);
    budget->steps -= fixed_steps + (int64_t)raster.steps;
    if (raster.steps >= most_steps)
        return false;
    size_t before = bytes_in(layers);
    double area = raster_trace(&raster, REGION_COVERED, layers.outline, scratch),
           round = 4 * distance2(view->box.low, view->box.high);
    if (layers.section)
        raster_trace(&raster, REGION_CUT, layers.section, scratch);
    /* A surface that is seen edge on has nothing but its lines. */
    if (layers.seen)
        write_unless_dense(&seen, area >= 1 ? area / SEEN_SPACING + round : INFINITY, MOST_SEEN_BYTES, layers.seen,
                           scratch);
    if (layers.hidden)
        write_unless_dense(&hidden, area / HIDDEN_SPACING, MOST_HIDDEN_BYTES, layers.hidden, scratch);
    budget->bytes -= (int64_t)(bytes_in(layers) - before);
    return true;
}
