#include "read/3mf/volumes.h"
#include "read/mesh/rounding.h"

/* Only its own vertices, so that many volumes do not each cost the whole object. */
static TriangleSoup range_of(const TriangleSoup *whole, size_t first, size_t count, Arena *arena)
{
    if (count == whole->triangle_count)
        return *whole;
    Vec3 *vertices = NEW(arena, Vec3, 3 * count);
    MeshFace *triangles = NEW(arena, MeshFace, count);
    for (uint32_t i = 0; i < 3 * count; i++) {
        vertices[i] = whole->vertices[whole->triangles[first + i / 3].at[i % 3]];
        triangles[i / 3].at[i % 3] = i;
    }
    return (TriangleSoup){vertices, triangles, 3 * count, count, whole->rounding};
}

static void add_volume(Package *package, Object *object, const TriangleSoup *whole, size_t first, size_t end,
                       const VolumeSettings *settings)
{
    ParsedChunk *parsed = package->parsed;
    Volume volume = settings ? (Volume){NULL, settings->name, settings->role} : (Volume){.role = VOLUME_MATERIAL};
    if (first == end)
        return;
    if (volume.role == VOLUME_MATERIAL) {
        ArenaMark mark = arena_mark(&parsed->scratch);
        TriangleSoup soup = range_of(whole, first, end - first, &parsed->scratch);
        volume.mesh = mesh_make(&soup, &parsed->arena, &parsed->scratch);
        arena_rewind(&parsed->scratch, mark);
    }
    PUSH_IN(&package->arena, object->volumes, volume);
}

const char *volumes_make(Package *package, Object *object, TriangleSoup soup, const Settings *settings)
{
    const ObjectSettings *own = settings ? settings_of_object(settings, object->id) : NULL;
    object->rounding = soup.rounding = rounding_of_text(soup.vertices, soup.vertex_count);
    size_t done = 0;
    for (size_t i = 0; own && i < own->volumes.count; i++) {
        const VolumeSettings *volume = &own->volumes.items[i];
        if (!volume->is_range)
            continue;
        if (volume->first < done || volume->last < volume->first || volume->last >= soup.triangle_count)
            return arena_format(&package->arena,
                                "the slicer's volume of triangles %u to %u is out of range or out of order" SAVE_AGAIN,
                                volume->first, volume->last);
        add_volume(package, object, &soup, done, volume->first, NULL);
        done = (size_t)volume->last + 1;
        add_volume(package, object, &soup, volume->first, done, volume);
    }
    add_volume(package, object, &soup, done, soup.triangle_count, NULL);
    return NULL;
}
