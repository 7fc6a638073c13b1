/* The regions that a graph encloses. It is taken apart at the nodes that alone hold it together, so that parts
 * which meet at one vertex are separate cycles. Where parts share more, the regions between the lines are traced. */
#include "base/sort.h"
#include "geom/trig.h"
#include "read/drawing/graph.h"

#define NONE UINT32_MAX

typedef struct {
    Graph *graph;
    uint32_t *first_side, *sides; /* the sides that leave each node */
    uint32_t *next, *face;        /* by side, within one block */
} Tracer;

static void list_sides(Tracer *tracer)
{
    const Graph *graph = tracer->graph;
    size_t side_count = 2 * graph->links.count;
    uint32_t *first = tracer->first_side = NEW_ZEROED(graph->arena, uint32_t, graph->nodes.count + 2);
    tracer->sides = NEW(graph->arena, uint32_t, side_count);
    tracer->next = NEW(graph->arena, uint32_t, side_count);
    tracer->face = NEW(graph->arena, uint32_t, side_count);
    for (uint32_t side = 0; side < side_count; side++)
        first[side_node(graph, side) + 2] += graph->links.items[side / 2].copies > 0;
    for (size_t node = 2; node < graph->nodes.count + 2; node++)
        first[node] += first[node - 1];
    for (uint32_t side = 0; side < side_count; side++)
        if (graph->links.items[side / 2].copies)
            tracer->sides[first[side_node(graph, side) + 1]++] = side;
}

static double side_angle(const Graph *graph, uint32_t side)
{
    const Link *link = &graph->links.items[side / 2];
    Vec2 toward = graph->nodes.items[side_node(graph, side ^ 1)];
    if (link->count)
        toward = graph->linework->points.items[link->first + (side % 2 ? link->count - 1 : 0)];
    Vec2 direction = sub2(toward, graph->nodes.items[side_node(graph, side)]);
    return trig_atan2(direction.y, direction.x);
}

/* Planar face tracing, as in a doubly connected edge list (de Berg et al., "Computational Geometry", 2.2): links each
 * side to the one that keeps its region on the left. Returns the number of nodes. */
static size_t link_turns(Tracer *tracer, const uint32_t *block, size_t count)
{
    const Graph *graph = tracer->graph;
    Ranked *order = NEW(graph->arena, Ranked, 2 * count);
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t side = block[i / 2] ^ (uint32_t)(i % 2);
        order[i] = (Ranked){side_node(graph, side), side_angle(graph, side), side};
        tracer->face[side] = NONE;
    }
    sort_ranked(order, 2 * count, graph->arena);
    size_t nodes = 0;
    for (size_t first = 0, end = 0; first < 2 * count; first = end, nodes++) {
        while (end < 2 * count && order[end].major == order[first].major)
            end++;
        for (size_t i = first; i < end; i++)
            tracer->next[order[i].index ^ 1] = order[i > first ? i - 1 : end - 1].index;
    }
    return nodes;
}

typedef struct {
    Indices sides;
    double area;
    int cover; /* how many parts cover it; -1 until it is known */
} Face;

typedef LIST(Face) Faces;

static Faces trace(Tracer *tracer, const uint32_t *block, size_t count)
{
    const Graph *graph = tracer->graph;
    Faces faces = {0};
    for (size_t i = 0; i < 2 * count; i++) {
        Face face = {.cover = -1};
        for (uint32_t side = block[i / 2] ^ (uint32_t)(i % 2); tracer->face[side] == NONE; side = tracer->next[side]) {
            tracer->face[side] = (uint32_t)faces.count;
            PUSH_IN(graph->arena, face.sides, side);
        }
        ArenaMark mark = arena_mark(graph->arena);
        Points vertices = graph_walk_vertices(graph, face.sides.items, face.sides.count);
        face.area = ring_area(vertices.items, vertices.count);
        arena_rewind(graph->arena, mark);
        if (face.sides.count)
            PUSH_IN(graph->arena, faces, face);
    }
    return faces;
}

/* If every part is drawn whole, crossing an odd number of lines leads in or out of one, and that tells parts from
 * the gaps between them. False if the lines do not bear that out, as when shared edges are drawn only once. */
static bool cover_by_parity(const Tracer *tracer, Faces *faces, uint32_t outer, uint32_t unit)
{
    const Link *links = tracer->graph->links.items;
    Indices queue = {0};
    faces->items[outer].cover = 0;
    PUSH_IN(tracer->graph->arena, queue, outer);
    for (size_t at = 0; at < queue.count; at++) {
        Face *face = &faces->items[queue.items[at]];
        for (size_t i = 0; i < face->sides.count; i++) {
            uint32_t side = face->sides.items[i], beyond = tracer->face[side ^ 1];
            int parity = (face->cover + (int)(links[side / 2].copies / unit % 2)) % 2,
                *cover = &faces->items[beyond].cover;
            if (*cover >= 0 && *cover % 2 != parity)
                return false;
            if (*cover < 0) {
                *cover = parity;
                PUSH_IN(tracer->graph->arena, queue, beyond);
            }
        }
    }
    return true;
}

/* Of two regions that cannot both be gaps, the smaller is taken for the overlap. */
static void cover_twice(Face *a, Face *b)
{
    if (a->cover == 0 && b->cover == 0 && a != b)
        (b->area < 0 || (a->area > 0 && a->area < b->area) ? a : b)->cover = 2;
}

/* Parity alone takes a region under two parts for a gap. But each copy of a line has its part on one side, and on
 * the same side all along. */
static void find_overlaps(const Tracer *tracer, Faces *faces, const uint32_t *block, size_t count, uint32_t unit)
{
    const Graph *graph = tracer->graph;
    Ranked *gaps = NEW(graph->arena, Ranked, 2 * count);
    size_t gap_count = 0;
    for (Face *face = faces->items; face != faces->items + faces->count; face++) {
        uint32_t least = UINT32_MAX, most = 0;
        for (size_t i = 0; i < face->sides.count; i++) {
            uint32_t copies = graph->links.items[face->sides.items[i] / 2].copies / unit;
            least = MIN(least, copies);
            most = MAX(most, copies);
        }
        if (face->area > 0 && (face->cover ? least : most) > 2)
            face->cover += 2;
    }
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t side = block[i / 2] ^ (uint32_t)(i % 2);
        Face *face = &faces->items[tracer->face[side]];
        cover_twice(face, &faces->items[tracer->face[side ^ 1]]);
        uint32_t stroke = graph->links.items[side / 2].stroke;
        if (face->cover == 0)
            gaps[gap_count++] = (Ranked){stroke, side % 2, tracer->face[side]};
    }
    sort_ranked(gaps, gap_count, graph->arena);
    for (size_t i = 1; i < gap_count; i++)
        if (gaps[i].major == gaps[i - 1].major && gaps[i].minor != gaps[i - 1].minor)
            cover_twice(&faces->items[gaps[i].index], &faces->items[gaps[i - 1].index]);
}

/* Two outlines take five strokes if they share one. Fewer, which leave ends over, are a mark such as a dimension. */
static bool could_be_two_parts(const Graph *graph, const uint32_t *block, size_t count)
{
    enum { LEAST_STROKES = 5 };
    uint32_t seen[LEAST_STROKES], seen_count = 0, odd = 0;
    for (size_t i = 0; i < count && seen_count < LEAST_STROKES; i++) {
        const Link *link = &graph->links.items[block[i] / 2];
        uint32_t k = 0;
        while (k < seen_count && seen[k] != link->stroke)
            k++;
        seen[k] = link->stroke;
        seen_count += k == seen_count;
        odd |= (graph->degrees.items[link->nodes[0]] | graph->degrees.items[link->nodes[1]]) % 2;
    }
    return seen_count == LEAST_STROKES || !odd;
}

/* Leaving such lines out with a warning would let the overlap that they may be pass. Marks are meant to cross. */
static void refuse_crossing(Graph *graph, const uint32_t *block, size_t count)
{
    Linework *linework = graph->linework;
    for (size_t i = 0; i < count; i++) {
        const Stroke *stroke = &graph->strokes.items[graph->links.items[block[i] / 2].stroke];
        if (stroke->is_mark || stroke->is_dropped)
            return;
    }
    Vec2 at;
    const Origin *origin =
        origin_at(linework, graph->strokes.items[graph_find_crossing(graph, block, count, &at)].origin);
    parsed_error(linework->parsed, origin->line,
                 "connected lines%s cross at (%g, %g), so their outlines cannot be told apart; move the parts if they "
                 "overlap there, or join each into a polyline",
                 origin_layer_text(linework, origin), at.x, at.y);
    for (size_t i = 0; i < count; i++) {
        Link *link = &graph->links.items[block[i] / 2];
        const Stroke *stroke = &graph->strokes.items[link->stroke];
        link->is_used = true;
        if (linework->parsed->options->keep_left_out)
            parsed_add_left_out(linework->parsed, origin_tags(linework, origin_at(linework, stroke->origin)),
                                linework->points.items + stroke->first, stroke->count);
    }
}

/* The block's sides are in the order of a depth-first search, so a plain cycle's are in order. */
static void take_block(Tracer *tracer, const uint32_t *block, size_t count)
{
    Graph *graph = tracer->graph;
    bool cycle = true;
    uint32_t least = UINT32_MAX, odd = 0;
    for (size_t i = 0; i < count; i++) {
        cycle &= side_node(graph, block[i] ^ 1) == side_node(graph, block[next_vertex(i, count)]);
        least = MIN(least, graph->links.items[block[i] / 2].copies);
        odd |= graph->links.items[block[i] / 2].copies % 2;
    }
    if (cycle)
        graph_add_outline(graph, block, count, least);
    if (cycle || count == 1)
        return;
    ArenaMark mark = arena_mark(graph->arena);
    size_t nodes = link_turns(tracer, block, count);
    Faces faces = trace(tracer, block, count);
    uint32_t outer = 0;
    for (uint32_t i = 0; i < faces.count; i++)
        outer = faces.items[i].area < faces.items[outer].area ? i : outer;
    /* By Euler's formula, fewer faces mean that lines cross. */
    bool planar = nodes + faces.count == count + 2,
         by_parity = planar && cover_by_parity(tracer, &faces, outer, odd ? 1 : 2);
    if (!planar && could_be_two_parts(graph, block, count))
        refuse_crossing(graph, block, count);
    if (by_parity)
        find_overlaps(tracer, &faces, block, count, odd ? 1 : 2);
    for (uint32_t i = 0; i < faces.count && planar; i++)
        for (int cover = by_parity ? faces.items[i].cover : i != outer; cover > 0; cover--)
            graph_add_outline(graph, faces.items[i].sides.items, faces.items[i].sides.count, least > 1 && !odd ? 2 : 1);
    arena_rewind(graph->arena, mark);
}

typedef struct {
    uint32_t node, arrived_by, next_side, low;
    size_t block_start;
} Visit;

/* Hopcroft and Tarjan's search for biconnected blocks ("Efficient Algorithms for Graph Manipulation", 1973), with a
 * stack of its own, since outlines can be very long. */
void graph_take_faces(Graph *graph)
{
    Tracer tracer = {.graph = graph};
    list_sides(&tracer);
    uint32_t *depths = NEW_ZEROED(graph->arena, uint32_t, graph->nodes.count); /* from 1 */
    LIST(Visit) path = {0};
    Indices open = {0};
    for (uint32_t root = 0; root < graph->nodes.count; root++) {
        if (!depths[root])
            PUSH(path, (Visit){root, NONE, tracer.first_side[root], depths[root] = 1, 0});
        while (path.count) {
            Visit *visit = &LAST(path);
            if (visit->next_side == tracer.first_side[visit->node + 1]) {
                Visit done = path.items[--path.count];
                if (path.count && done.low >= path.count) {
                    take_block(&tracer, open.items + done.block_start, open.count - done.block_start);
                    open.count = done.block_start;
                } else if (path.count) {
                    LAST(path).low = MIN(LAST(path).low, done.low);
                }
                continue;
            }
            uint32_t side = tracer.sides[visit->next_side++], other = side_node(graph, side ^ 1);
            if (other == visit->node && side % 2 == 0) {
                take_block(&tracer, &side, 1);
            } else if (!depths[other]) {
                depths[other] = (uint32_t)path.count + 1;
                PUSH(path, (Visit){other, side, tracer.first_side[other], depths[other], open.count});
                PUSH(open, side);
            } else if (depths[other] < path.count && (side ^ 1) != visit->arrived_by) {
                visit->low = MIN(visit->low, depths[other]);
                PUSH(open, side);
            }
        }
    }
    RELEASE(path);
    RELEASE(open);
}
