#include "geom/mesh_surplus.h"
#include "base/sort.h"
#include "geom/mesh_weld.h"

#define NONE UINT32_MAX
#define WIDEST_NEEDLE 1e-3 /* of its length, however coarse the rounding */

static bool has_area(const Mesh *mesh, MeshShell shell)
{
    for (const MeshFace *face = mesh->triangles + shell.first; shell.count--; face++) {
        Vec3 a = mesh->vertices[face->at[0]], b = mesh->vertices[face->at[1]], c = mesh->vertices[face->at[2]];
        double length = greater(greater(distance3(a, b), distance3(b, c)), distance3(c, a));
        double blur = 2 * mesh->rounding + 1e-15 * (largest3(a) + length);
        if (length3(area_normal(a, b, c)) > lesser(blur, WIDEST_NEEDLE * length) * length)
            return true;
    }
    return false;
}

static bool are_opposed(const FoundShell *a, const FoundShell *b)
{
    return a->winding != b->winding && a->winding != WOUND_BOTH_WAYS && b->winding != WOUND_BOTH_WAYS;
}

/* Returns, by shell, the one that has its vertices and is wound the other way, or NONE. Their triangles may differ,
 * since the back of a quadrilateral is often cut along its other diagonal. */
static uint32_t *find_reverses(const Mesh *mesh, const FoundShell *found, uint32_t closed, Arena *scratch)
{
    uint32_t *reverses = NEW(scratch, uint32_t, closed), *last_shell = NEW(scratch, uint32_t, mesh->vertex_count);
    memset(reverses, 0xff, closed * sizeof *reverses);
    memset(last_shell, 0xff, mesh->vertex_count * sizeof *last_shell);
    Box3 *boxes = NEW(scratch, Box3, closed);
    Ranked *order = NEW(scratch, Ranked, closed);
    for (uint32_t s = 0; s < closed; s++) {
        MeshShell shell = mesh->shells[s];
        uint64_t hashes = 0;
        boxes[s] = EMPTY_BOX3;
        for (uint32_t corner = 0; corner < 3 * shell.count; corner++) {
            uint32_t vertex = mesh->triangles[shell.first + corner / 3].at[corner % 3];
            if (last_shell[vertex] == s)
                continue;
            last_shell[vertex] = s;
            hashes += hash_point(mesh->vertices[vertex]);
            boxes[s] = box3_with(boxes[s], mesh->vertices[vertex]);
        }
        order[s] = (Ranked){(double)hashes, shell.count, s};
    }
    sort_ranked(order, closed, scratch);
    uint32_t *waiting = NEW(scratch, uint32_t, closed), count = 0;
    for (uint32_t i = 0; i < closed; i++) {
        if (i && (order[i].major != order[i - 1].major || order[i].minor != order[i - 1].minor))
            count = 0;
        uint32_t shell = order[i].index, other = count ? waiting[count - 1] : shell;
        if (are_opposed(&found[shell], &found[other]) && same3(boxes[shell].low, boxes[other].low) &&
            same3(boxes[shell].high, boxes[other].high)) {
            reverses[shell] = other;
            reverses[other] = shell;
            count--;
        } else {
            waiting[count++] = shell;
        }
    }
    return reverses;
}

/* Returns the first side of the double-sided solid that the shell bounds, from without or as a cavity; or NONE. Within
 * a solid that has one side, a shell and its reverse are a cavity and the core that fills it. */
static uint32_t double_sided_solid(const Mesh *mesh, const uint32_t *reverses, uint32_t closed, uint32_t shell)
{
    for (uint32_t depth = 0; depth < closed && reverses[shell] != NONE; depth++) {
        uint32_t reverse = reverses[shell], outer = mesh->shells[shell].outer;
        if (outer == shell || outer == reverse)
            outer = mesh->shells[reverse].outer;
        if (outer == shell || outer == reverse)
            return MIN(shell, reverse);
        shell = outer;
    }
    return NONE;
}

bool find_surplus(const Mesh *mesh, const FoundShell *found, uint32_t closed, bool *surplus, Arena *scratch)
{
    assert(closed > 0);
    bool any = false, wound_alike = true;
    for (uint32_t s = closed; s < mesh->shell_count; s++)
        any |= surplus[s] = !has_area(mesh, mesh->shells[s]);
    for (uint32_t s = 1; s < closed; s++)
        wound_alike &= found[s].winding == found[0].winding;
    if (wound_alike)
        return any;
    const uint32_t *reverses = find_reverses(mesh, found, closed, scratch);
    for (uint32_t s = 0; s < closed; s++) {
        uint32_t solid = double_sided_solid(mesh, reverses, closed, s);
        if (solid == NONE)
            continue;
        /* A solid that was kept inside out would make a cavity of any part within it. */
        bool keeps_first_sides = found[solid].winding == WOUND_OUTWARD, is_first_side = s < reverses[s];
        surplus[s] = is_first_side != keeps_first_sides;
        any |= surplus[s];
    }
    return any;
}
