#include "geom/mesh_sides.h"
#include "geom/mesh_weld.h"

#define THICKEST_FACE 1e-3 /* of its width, however coarse the rounding */

enum { MOST_FACE_TRIANGLES = 32 }; /* so that an ordinary mesh is soon told */

static Vec3 normal_of(const TriangleSoup *soup, size_t triangle)
{
    const uint32_t *at = soup->triangles[triangle].at;
    return area_normal(soup->vertices[at[0]], soup->vertices[at[1]], soup->vertices[at[2]]);
}

/* The fewest triangles from `first` that run along each of their edges as often each way, going by a hash; or 0. */
static size_t closing_count(const TriangleSoup *soup, size_t first)
{
    uint64_t border = 0;
    for (size_t t = first; t < soup->triangle_count && t - first < 2 * (size_t)MOST_FACE_TRIANGLES; t++) {
        uint32_t hashes[3];
        for (int k = 0; k < 3; k++)
            hashes[k] = hash_point(soup->vertices[soup->triangles[t].at[k]]);
        for (int k = 0; k < 3; k++)
            border += hash_edge(hashes[k], hashes[(k + 1) % 3]) - hash_edge(hashes[(k + 1) % 3], hashes[k]);
        if (!border)
            return t + 1 - first;
    }
    return 0;
}

/* Of triangles that close: whether they are flat, with the first half facing one way and the rest the other. */
static bool is_front_and_back(const TriangleSoup *soup, size_t first, size_t count)
{
    Vec3 front = {0, 0, 0}, origin = soup->vertices[soup->triangles[first].at[0]];
    for (size_t i = 0; i < count / 2; i++)
        front = add3(front, normal_of(soup, first + i));
    double area = length3(front), width = sqrt(area);
    double blur = lesser(2 * soup->rounding, THICKEST_FACE * width) + 1e-14 * (largest3(origin) + width);
    for (size_t i = 0; i < count; i++) {
        double facing = dot3(normal_of(soup, first + i), front);
        if (i < count / 2 ? facing < 0 : facing > 0)
            return false;
        for (int k = 0; k < 3; k++)
            if (fabs(dot3(sub3(soup->vertices[soup->triangles[first + i].at[k]], origin), front)) > blur * area)
                return false;
    }
    return area > 0;
}

TriangleSoup soup_fronts(const TriangleSoup *soup, Arena *scratch)
{
    MeshFaces fronts = {0};
    for (size_t first = 0, count = 0; first < soup->triangle_count; first += count) {
        count = closing_count(soup, first);
        if (!count || count % 2 || !is_front_and_back(soup, first, count))
            return *soup;
        for (size_t i = 0; i < count / 2; i++)
            PUSH_IN(scratch, fronts, soup->triangles[first + i]);
    }
    return (TriangleSoup){soup->vertices, fronts.items, soup->vertex_count, fronts.count, soup->rounding};
}
