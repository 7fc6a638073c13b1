/* An object or a group of a text file, from the faces that the file lists to its mesh. */
#pragma once
#include "read/mesh/batch.h"
#include "read/mesh/model.h"

#include "base/limits.h"
#include "base/os.h"

enum { BLOCK_VERTICES = OS_HUGE_PAGE / sizeof(Vec3) };

/* All the vertices of a file. They never move, so some threads may read them while another adds more. Zeroed is
 * empty. */
typedef struct {
    Vec3 *blocks[LIMIT_MESH_VERTICES / BLOCK_VERTICES + 1];
    size_t count;
} VertexStore;

void store_add(VertexStore *store, const Vec3 *vertices, size_t count);
void store_release(VertexStore *store);

/* Where a group's name comes up again. */
typedef struct {
    uint32_t triangles, polygons; /* of the set, before it */
    uint64_t line;
} Restart;

typedef struct {
    const char *name;          /* of its object; NULL if the file declares none, and empty if it gives no name */
    size_t object;             /* which of the file's objects that have faces it is, or belongs to, from 0 */
    LIST(const char *) groups; /* that its faces are in, on the heap; empty text for none */
    uint64_t line;
    Fans fans;              /* on the heap */
    LIST(Restart) restarts; /* in the text mesh's arena */
    Mention highest;
    const char *problem; /* what is wrong at `problem_line` */
    uint64_t problem_line;
    const Mesh *mesh; /* once it is made, unless there is a problem */
    double rounding;
} FaceSet;

typedef LIST(FaceSet *) FaceSets;

/* Adds the faces of `from` that lie between two marks. `before` is for corner_resolved(). */
void face_set_add_faces(FaceSet *set, const Fans *from, const Mark *start, const Mark *end, uint32_t before);

/* Adds all the faces and groups of another set, and its problem. */
void face_set_add_all(FaceSet *set, const FaceSet *other);

/* Keeps the first problem. */
void face_set_refuse(FaceSet *set, const char *problem, uint64_t line);

void face_set_release_faces(FaceSet *set);

static inline bool face_set_is_open(const FaceSet *set)
{
    return set->mesh && set->mesh->solid_count < set->mesh->triangle_count;
}

/* One thread's means to make meshes. Zeroed is ready. */
typedef struct {
    Arena arena, scratch;
    Indices places; /* all 0 between uses */
} Maker;

/* Sets the mesh, in the maker's arena, or else the problem. The store must have all the vertices that the faces use. */
void face_set_make(FaceSet *set, const VertexStore *store, Maker *maker);

/* Hands the meshes over to `keeper`, and frees the rest. */
void maker_finish(Maker *maker, Arena *keeper);
