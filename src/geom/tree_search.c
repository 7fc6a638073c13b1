#include "geom/tree.h"

/* Every node but the last of a level has two children or more, so there are at most 32 levels. */
enum { STACK_ROOM = 32 * SIMD_BOXES };

void tree_find(const Tree *tree, Box3 box, Indices *found)
{
    uint32_t stack[STACK_ROOM];
    size_t height = 0;
    float local[6];
    tree_localise(tree, box, local);
    found->count = 0;
    if (tree->item_count)
        stack[height++] = tree->entry_count - 1;
    while (height) {
        uint32_t node = stack[--height], first = tree->links[node];
        unsigned bits =
            simd.boxes_meeting(tree->rows + first, tree->stride, tree->dims, local, 1) & tree_all_children(tree, node);
        if (first >= tree->item_count) {
            for (; bits; bits &= bits - 1)
                stack[height++] = first + (uint32_t)__builtin_ctz(bits);
            continue;
        }
        RESERVE(*found, SIMD_BOXES);
        for (; bits; bits &= bits - 1)
            found->items[found->count++] = tree->links[first + (uint32_t)__builtin_ctz(bits)];
    }
}

/* An entry's extent on one axis, widened by what rounding to float may have cost. False if it is empty. */
static inline bool extent(const Tree *tree, uint32_t entry, int axis, double *low, double *high)
{
    const float *row = tree->rows + 2 * (size_t)axis * tree->stride + entry;
    *low = row[0] - fabs((double)row[0]) * 0x1p-23 - 0x1p-149;
    *high = row[tree->stride] + fabs((double)row[tree->stride]) * 0x1p-23 + 0x1p-149;
    return row[0] <= row[tree->stride];
}

typedef struct {
    double from[3], inverse[3], length, reach;
} Line;

static bool line_meets(const Tree *tree, uint32_t entry, const Line *line)
{
    double enter = 0, leave = line->length, low = 0, high = 0;
    for (int axis = 0; axis < tree->dims; axis++) {
        if (!extent(tree, entry, axis, &low, &high))
            return false;
        low = low - line->reach - line->from[axis];
        high = high + line->reach - line->from[axis];
        if (isinf(line->inverse[axis])) {
            if (low > 0 || high < 0)
                return false;
            continue;
        }
        enter = greater(enter, lesser(low * line->inverse[axis], high * line->inverse[axis]));
        leave = lesser(leave, greater(low * line->inverse[axis], high * line->inverse[axis]));
    }
    return enter <= leave * (1 + 1e-12);
}

void tree_find_along(const Tree *tree, Vec3 from, Vec3 step, double length, double reach, Indices *found)
{
    from = sub3(from, tree->origin);
    Line line = {
        {from.x, from.y, from.z}, {1 / step.x, 1 / step.y, 1 / step.z}, length, reach + 1e-15 * largest3(from)};
    uint32_t stack[STACK_ROOM];
    size_t height = 0;
    found->count = 0;
    if (tree->item_count)
        stack[height++] = tree->entry_count - 1;
    while (height) {
        uint32_t node = stack[--height];
        for (uint32_t child = tree->links[node], end = child + tree->fans[node - tree->item_count]; child < end;
             child++) {
            if (!line_meets(tree, child, &line))
                continue;
            if (child < tree->item_count)
                PUSH(*found, tree->links[child]);
            else
                stack[height++] = child;
        }
    }
}

static double entry_distance(const Tree *tree, uint32_t entry, Box3 local)
{
    double square = 0, low = 0, high = 0;
    for (int axis = 0; axis < tree->dims; axis++) {
        if (!extent(tree, entry, axis, &low, &high))
            return INFINITY;
        double gap = greater(greater(low - part3(local.high, axis), part3(local.low, axis) - high), 0);
        square += gap * gap;
    }
    return sqrt(square) * (1 - 1e-12);
}

void tree_visit_nearest(const Tree *tree, Box3 box, double limit, double (*visit)(void *context, uint32_t item),
                        void *context)
{
    struct Waiting {
        double distance;
        uint32_t entry;
    } stack[STACK_ROOM];
    Box3 local = {sub3(box.low, tree->origin), sub3(box.high, tree->origin)};
    size_t height = 0;
    if (tree->item_count)
        stack[height++] = (struct Waiting){0, tree->entry_count - 1};
    while (height) {
        struct Waiting top = stack[--height];
        if (top.distance >= limit)
            continue;
        if (top.entry < tree->item_count) {
            limit = visit(context, tree->links[top.entry]);
            continue;
        }
        size_t floor = height;
        for (uint32_t child = tree->links[top.entry], end = child + tree->fans[top.entry - tree->item_count];
             child < end; child++) {
            double distance = entry_distance(tree, child, local);
            if (distance >= limit)
                continue;
            size_t at = height++;
            for (; at > floor && stack[at - 1].distance < distance; at--)
                stack[at] = stack[at - 1];
            stack[at] = (struct Waiting){distance, child};
        }
    }
}
