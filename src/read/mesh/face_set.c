#include "read/mesh/face_set.h"
#include "read/mesh/rounding.h"

void store_add(VertexStore *store, const Vec3 *vertices, size_t count)
{
    assert(count <= LIMIT_MESH_VERTICES - store->count);
    for (size_t done = 0, step; done < count; done += step, store->count += step) {
        size_t used = store->count % BLOCK_VERTICES;
        Vec3 **block = &store->blocks[store->count / BLOCK_VERTICES];
        if (!used) /* most files are small, and would not repay a huge page */
            *block = store->count ? mem_map_used(OS_HUGE_PAGE) : mem_alloc(OS_HUGE_PAGE);
        step = MIN(count - done, BLOCK_VERTICES - used);
        memcpy(*block + used, vertices + done, step * sizeof *vertices);
    }
}

void store_release(VertexStore *store)
{
    free(store->blocks[0]);
    for (size_t i = 1; i < COUNT_OF(store->blocks); i++)
        mem_unmap(store->blocks[i], OS_HUGE_PAGE);
}

void face_set_add_faces(FaceSet *set, const Fans *from, const Mark *start, const Mark *end, uint32_t before)
{
    Fans *fans = &set->fans;
    for (size_t i = start->polygons; i < end->polygons; i++) {
        uint64_t polygon = from->polygons.items[i];
        size_t first = pair_first(polygon) - start->triangles + fans->triangles.count;
        PUSH(fans->polygons, pair_of((uint32_t)first, pair_second(polygon)));
    }
    size_t count = end->triangles - start->triangles;
    RESERVE(fans->triangles, count);
    MeshFace *added = fans->triangles.items + fans->triangles.count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *at = from->triangles.items[start->triangles + i].at;
        added[i] = (MeshFace){
            {corner_resolved(at[0], before), corner_resolved(at[1], before), corner_resolved(at[2], before)}};
    }
    fans->triangles.count += count;
    if (end->highest.index > set->highest.index)
        set->highest = end->highest;
}

void face_set_add_all(FaceSet *set, const FaceSet *other)
{
    const Fans *fans = &other->fans;
    Mark end = {.triangles = fans->triangles.count, .polygons = fans->polygons.count, .highest = other->highest};
    face_set_add_faces(set, fans, &(Mark){0}, &end, 0);
    for (size_t i = 0; i < other->groups.count; i++)
        PUSH(set->groups, other->groups.items[i]);
    if (other->problem)
        face_set_refuse(set, other->problem, other->problem_line);
}

void face_set_refuse(FaceSet *set, const char *problem, uint64_t line)
{
    if (set->problem)
        return;
    set->problem = problem;
    set->problem_line = line;
}

void face_set_release_faces(FaceSet *set)
{
    RELEASE(set->fans.triangles);
    RELEASE(set->fans.polygons);
}

/* Returns the triangles with only the vertices that they use, in the maker's scratch. */
static TriangleSoup own_soup(MeshFaces faces, const VertexStore *store, Maker *maker)
{
    uint32_t low = UINT32_MAX, high = 0;
    for (const MeshFace *face = faces.items; face < faces.items + faces.count; face++) {
        low = MIN(MIN(low, face->at[0]), MIN(face->at[1], face->at[2]));
        high = MAX(MAX(high, face->at[0]), MAX(face->at[1], face->at[2]));
    }
    size_t span = (size_t)high - low + 1, most = MIN(span, 3 * faces.count);
    if (span > maker->places.capacity) {
        RELEASE(maker->places);
        maker->places.items = mem_zeroed(2 * span * sizeof(uint32_t));
        maker->places.capacity = 2 * span;
    }
    uint32_t *places = maker->places.items, *used = NEW(&maker->scratch, uint32_t, most), count = 0;
    MeshFace *triangles = NEW(&maker->scratch, MeshFace, faces.count);
    for (size_t i = 0; i < faces.count; i++)
        for (int k = 0; k < 3; k++) {
            uint32_t corner = faces.items[i].at[k];
            if (!places[corner - low]) {
                used[count++] = corner;
                places[corner - low] = count;
            }
            triangles[i].at[k] = places[corner - low] - 1;
        }
    Vec3 *vertices = NEW(&maker->scratch, Vec3, count);
    for (uint32_t i = 0; i < count; i++) {
        vertices[i] = store->blocks[used[i] / BLOCK_VERTICES][used[i] % BLOCK_VERTICES];
        places[used[i] - low] = 0;
    }
    return (TriangleSoup){vertices, triangles, count, faces.count};
}

/* Replaces the fans of polygons by triangles that keep within them. */
static void cut_polygons(TriangleSoup *soup, Pairs polygons, Arena *scratch)
{
    MeshFaces cut = {0};
    Indices corners = {0};
    RESERVE_IN(scratch, cut, soup->triangle_count);
    const uint64_t *polygon = polygons.items;
    for (size_t i = 0; i < soup->triangle_count;) {
        const MeshFace *fan = &soup->triangles[i];
        if (polygon == END(polygons) || pair_first(*polygon) != i) {
            PUSH_IN(scratch, cut, *fan);
            i++;
            continue;
        }
        size_t count = pair_second(*polygon++);
        RESERVE_IN(scratch, corners, count + 2);
        corners.items[0] = fan->at[0];
        corners.items[1] = fan->at[1];
        for (size_t k = 0; k < count; k++)
            corners.items[k + 2] = fan[k].at[2];
        face_triangulate(soup->vertices, corners.items, count + 2, &cut, scratch);
        i += count;
    }
    if (cut.count) {
        soup->triangles = cut.items;
        soup->triangle_count = cut.count;
    }
}

void face_set_make(FaceSet *set, const VertexStore *store, Maker *maker)
{
    if (set->problem)
        return;
    assert(set->fans.triangles.count);
    TriangleSoup soup = own_soup(set->fans.triangles, store, maker);
    for (size_t i = 0; i < soup.vertex_count; i++)
        if (isnan(soup.vertices[i].x))
            face_set_refuse(
                set,
                "a vertex is not three finite numbers within the magnitude limit; correct it, or export the "
                "file again",
                (uint64_t)soup.vertices[i].y);
    if (!set->problem) {
        if (set->fans.polygons.count)
            cut_polygons(&soup, set->fans.polygons, &maker->scratch);
        set->rounding = soup.rounding = rounding_of_text(soup.vertices, soup.vertex_count);
        set->mesh = mesh_make(&soup, &maker->arena, &maker->scratch);
    }
    arena_clear(&maker->scratch);
}

void maker_finish(Maker *maker, Arena *keeper)
{
    arena_adopt(keeper, &maker->arena);
    arena_release(&maker->arena);
    arena_release(&maker->scratch);
    RELEASE(maker->places);
}
