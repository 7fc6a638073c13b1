#include "report/html/geometry.h"
#include "base/number.h"

PageMesh *page_mesh_new(uint32_t vertex_count, uint32_t triangle_count)
{
    PageMesh *copy = mem_alloc(sizeof *copy + vertex_count * sizeof(Vec3) + triangle_count * sizeof(MeshFace));
    *copy = (PageMesh){(Vec3 *)(copy + 1), .vertex_count = vertex_count, .triangle_count = triangle_count};
    copy->triangles = (MeshFace *)(copy->vertices + vertex_count);
    return copy;
}

/* With the comma before it. */
static size_t written_length(double value)
{
    char text[NUMBER_ROOM];
    return (size_t)(number_write(text, value) - text) + 1;
}

Geometry geometry_new(const Draft *draft)
{
    assert(draft->parts.count && draft->numbers.count);
    size_t part_bytes = draft->parts.count * sizeof(GeometryPart), number_bytes = draft->numbers.count * sizeof(double);
    GeometryPart *parts = mem_alloc(part_bytes + number_bytes + draft->ring_sizes.count * sizeof(uint32_t));
    double *numbers = (double *)(parts + draft->parts.count);
    uint32_t *ring_sizes = (uint32_t *)(numbers + draft->numbers.count);
    memcpy(numbers, draft->numbers.items, number_bytes);
    size_t bytes = (number_bytes * 4 + 2) / 3; /* in base64 */
    for (size_t i = 0; i < draft->parts.count; i++) {
        parts[i] = draft->parts.items[i];
        bytes += strlen("[\"\"],") + strlen(parts[i].kind) + written_length(parts[i].radius);
        if (parts[i].mesh)
            parts[i].mesh->users++;
    }
    for (size_t i = 0; i < draft->ring_sizes.count; i++) {
        ring_sizes[i] = draft->ring_sizes.items[i];
        bytes += written_length(ring_sizes[i]);
    }
    return (Geometry){parts, numbers, ring_sizes, (uint32_t)draft->parts.count, (uint32_t)draft->numbers.count, bytes};
}

void geometry_free(const Geometry *geometry)
{
    for (uint32_t i = 0; i < geometry->part_count; i++) {
        PageMesh *mesh = geometry->parts[i].mesh;
        if (mesh && --mesh->users == 0)
            free(mesh);
    }
    free(geometry->parts);
}

void geometry_add_parts(const Geometry *geometry, Buffer *out)
{
    const uint32_t *ring_size = geometry->ring_sizes;
    for (uint32_t i = 0; i < geometry->part_count; i++) {
        const GeometryPart *part = &geometry->parts[i];
        buffer_format(out, "%c[\"%s\",", i ? ',' : '[', part->kind);
        buffer_add_number(out, part->radius);
        for (uint32_t k = 0; k < part->ring_count; k++) {
            buffer_add_char(out, ',');
            buffer_add_number(out, *ring_size++);
        }
        buffer_add_char(out, ']');
    }
    buffer_add_char(out, ']');
}
