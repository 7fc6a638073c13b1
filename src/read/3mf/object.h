/* An object of a 3MF model, and what refers to one. */
#pragma once
#include "read/3mf/settings.h"
#include "read/mesh/placement.h"

typedef struct ModelPart ModelPart;
typedef struct Object Object;

/* A component or a build item. */
typedef struct {
    const char *path; /* of another part, or NULL */
    uint32_t id, line;
    Placement placement;
    const char *part_number;
    bool is_unprintable;
    const char *problem;
    Object *target; /* once it is resolved */
    bool is_told;   /* its problem has had a message */
} Reference;

typedef LIST(Reference) References;

typedef struct {
    const Mesh *mesh; /* NULL unless it is material */
    const char *name;
    VolumeRole role;
} Volume;

struct Object {
    const ModelPart *part;
    uint32_t id;
    const char *name, *type;
    LIST(Volume) volumes;
    double rounding;
    References components;
    const char *unapplied; /* what else gives it its form, such as "beam lattices" */
    const char *problem;

    /* Set as the build is resolved. */
    enum { UNRESOLVED, RESOLVING, RESOLVED } state;
    uint32_t height; /* of its tree of components */
    uint64_t size;   /* of that tree, up to one past the limit */
};
