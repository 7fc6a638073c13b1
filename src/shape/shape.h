/* A checked shape, in the compact form that the tests work on. Its geometry follows it in memory. */
#pragma once
#include "base/diagnostic.h"
#include "base/units.h"
#include "geom/decompose.h"
#include "geom/mesh.h"
#include "geom/prism.h"

/* What the user calls it. */
typedef enum {
    SHAPE_POLYGON,
    SHAPE_OBB,
    SHAPE_AABB,
    SHAPE_POLYHEDRON,
    SHAPE_CIRCLE,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_SEGMENT,
    SHAPE_RAY,
    SHAPE_POINT,
    SHAPE_POLYLINE,
    SHAPE_MULTI,
    SHAPE_MESH,
    SHAPE_CYLINDER,
    SHAPE_TYPE_COUNT
} ShapeType;

extern const char *const shape_type_names[SHAPE_TYPE_COUNT];

/* How it is stored. Ask about it by a switch on shape_form() with no default, or by the predicates below, so that the
 * compiler names each place that must decide about a new form. */
typedef enum {
    FORM_CONVEX,   /* Vec2 vertices, at most SMALL_VERTICES; then the radius, if round */
    FORM_RINGS,    /* a Compound */
    FORM_CHAIN,    /* a Compound whose one ring is open */
    FORM_MULTI,    /* a Compound of `count` parts, none of them a multi or a ray */
    FORM_RAY,      /* a Ray */
    FORM_BOX,      /* an OrientedBox; then, for an aabb, the Box3 that was given */
    FORM_SEGMENT3, /* two Vec3, which may be equal; then the radius, if round */
    FORM_HULL,     /* a Hull */
    FORM_CYLINDER, /* a Cylinder */
    FORM_MESH,     /* a MeshInstance */
    FORM_MULTI3,   /* a Multi3 of `count` parts, none of them a multi or a ray */
} ShapeForm;

enum { SMALL_VERTICES = 64 };

/* What a shape stands for. */
typedef enum {
    KIND_OBJECT,     /* something that a person placed */
    KIND_TILE_LAYER, /* all the solid cells of a layer */
    KIND_UNION,      /* the shapes of a layer that --union joined */
    KIND_BOUNDS,     /* the size that a map, level or page states */
    KIND_FRAME,      /* a boundary by nature: a sheet that --bounds frames found, or a union of boundaries */
    KIND_LEFT_OUT,   /* linework that is not checked, and only drawn */
} ShapeKind;

#define BOUNDS_ID "@bounds"

/* A property of the level editor's or the feature's own. */
typedef struct Property {
    const char *key, *value;
    const struct Property *next;
} Property;

static inline bool property_is_in(const Property *wanted, const Property *list)
{
    while (list && !(text_is(list->key, wanted->key) && text_is(list->value, wanted->value)))
        list = list->next;
    return list;
}

/* A group that the shape is in, the innermost first. */
typedef struct Ancestor {
    const char *name;
    const struct Ancestor *parent;
} Ancestor;

/* Both are shared by shapes that have the same. The name stands apart, since it is often a shape's own. Texts may be
 * NULL. */
typedef struct {
    const char *layer, *class_name;
    const char *file;   /* as the user named it; NULL for standard input */
    const char *source; /* the file that the shape's line is in */
    const Property *properties;
    const Ancestor *ancestors;
    double uncertainty;
    ShapeKind kind;
    Unit unit;
    bool y_down, layers_ignore_case;
    bool is_flattened; /* all its uncertainty is that of its curves */
    bool is_of_model;  /* it is from a mesh file */
} LabelGroup;

typedef struct {
    const char *name;
    const LabelGroup *group;
} Labels;

typedef struct Shape {
    uint8_t form, type, dims;
    bool convex : 1, round : 1;
    bool certain : 1; /* its labels have no uncertainty, so a test need not fetch them */
    bool faceted : 1; /* it is or has a cylinder, which is tested as a prism */
    uint32_t count;   /* of vertices, in 2D */
    uint32_t line;
    float magnitude; /* the largest coordinate */
    const char *id;  /* readable in whole words, as any text in an arena is */
    const Labels *labels;
} Shape;

typedef struct SharedDecomposition SharedDecomposition;

typedef struct {
    Box2 box;
    union {
        Rings rings;
        struct { /* of a multi */
            const Shape *const *parts;
            size_t vertex_count;
        };
    };
    SharedDecomposition *shared; /* on large shapes; see decomposition_of() */
} Compound;

typedef struct {
    Vec3 origin, direction, unit;
} Ray;

typedef struct {
    PlacedMesh placed;
    Box3 box;
} MeshInstance;

typedef struct SharedSurface SharedSurface;

typedef struct {
    Box3 box;
    const Shape *const *parts;
    double facet_error;    /* the largest of its parts' */
    SharedSurface *shared; /* see shape/surface.h */
} Multi3;

static inline ShapeForm shape_form(const Shape *shape)
{
    return (ShapeForm)shape->form;
}

/* Whether a Compound follows it. */
static inline bool shape_is_compound(const Shape *shape)
{
    switch (shape_form(shape)) {
    case FORM_RINGS:
    case FORM_CHAIN:
    case FORM_MULTI:
        return true;
    case FORM_CONVEX:
    case FORM_RAY:
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        return false;
    }
    UNREACHABLE();
}

/* Whether it has shape_vertices() and shape_rings(). */
static inline bool shape_has_outline(const Shape *shape)
{
    switch (shape_form(shape)) {
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
        return true;
    case FORM_MULTI:
    case FORM_RAY:
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        return false;
    }
    UNREACHABLE();
}

/* Whether it has a shape_hull(). */
static inline bool shape_has_hull(const Shape *shape)
{
    switch (shape_form(shape)) {
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL:
        return true;
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
    case FORM_MULTI:
    case FORM_RAY:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        return false;
    }
    UNREACHABLE();
}

/* Whether it is a convex 2D shape whose vertices follow it directly. */
static inline bool shape_is_small_convex(const Shape *shape)
{
    return shape_form(shape) == FORM_CONVEX;
}

/* Whether it is a polygon too large or too intricate to be small and convex. */
static inline bool shape_is_rings(const Shape *shape)
{
    return shape_form(shape) == FORM_RINGS;
}

/* Whether it is a union of 2D shapes. */
static inline bool shape_is_multi(const Shape *shape)
{
    return shape_form(shape) == FORM_MULTI;
}

/* Whether it is a union of 3D shapes. */
static inline bool shape_is_multi3(const Shape *shape)
{
    return shape_form(shape) == FORM_MULTI3;
}

/* Whether it has no end, and must go through ray_clip() before a test. */
static inline bool shape_is_ray(const Shape *shape)
{
    return shape_form(shape) == FORM_RAY;
}

/* Whether an OrientedBox follows it. */
static inline bool shape_is_box3d(const Shape *shape)
{
    return shape_form(shape) == FORM_BOX;
}

/* Whether a Hull follows it. */
static inline bool shape_is_polyhedron(const Shape *shape)
{
    return shape_form(shape) == FORM_HULL;
}

/* Whether it has a shape_cylinder(). */
static inline bool shape_is_cylinder(const Shape *shape)
{
    return shape_form(shape) == FORM_CYLINDER;
}

/* Whether it has a shape_mesh(). */
static inline bool shape_is_mesh(const Shape *shape)
{
    return shape_form(shape) == FORM_MESH;
}

/* Whether it is tested triangle by triangle, since it may not be convex. */
static inline bool shape_needs_triangles(const Shape *shape)
{
    return shape_is_mesh(shape) || shape_is_multi3(shape);
}

/* The geometry that follows the shape, as ShapeForm lists it. */
static inline const void *shape_data(const Shape *shape)
{
    return shape + 1;
}
static inline const Compound *shape_compound(const Shape *shape)
{
    assert(shape_is_compound(shape));
    return shape_data(shape);
}
static inline const Ray *shape_ray(const Shape *shape)
{
    assert(shape_is_ray(shape));
    return shape_data(shape);
}
static inline const Cylinder *shape_cylinder(const Shape *shape)
{
    assert(shape_is_cylinder(shape));
    return shape_data(shape);
}
static inline const MeshInstance *shape_mesh(const Shape *shape)
{
    assert(shape_is_mesh(shape));
    return shape_data(shape);
}
static inline const Multi3 *shape_multi3(const Shape *shape)
{
    assert(shape_is_multi3(shape));
    return shape_data(shape);
}

static inline ShapeKind shape_kind(const Shape *shape)
{
    return shape->labels->group->kind;
}

/* Whether it is spread over the level, so that nobody would move it to clear a finding. */
static inline bool shape_is_terrain(const Shape *shape)
{
    return shape_kind(shape) == KIND_TILE_LAYER || shape_kind(shape) == KIND_UNION;
}

/* How far the prisms that are tested lie from the shape's cylinders. */
static inline double shape_facet_error(const Shape *shape)
{
    if (!shape->faceted)
        return 0;
    return shape_is_multi3(shape) ? shape_multi3(shape)->facet_error : PRISM_ERROR * shape_cylinder(shape)->radius;
}

/* How far the true shape may lie from the one that is tested. */
static inline double shape_uncertainty(const Shape *shape)
{
    double stated = shape->certain ? 0 : shape->labels->group->uncertainty;
    return shape->faceted ? stated + shape_facet_error(shape) : stated;
}

/* By how much its core is grown; 0 unless it is round. */
static inline double shape_radius(const Shape *shape)
{
    if (!shape->round)
        return 0;
    return ((const double *)shape_data(shape))[shape->dims == 2 ? 2 * shape->count : 6];
}

/* The `count` vertices of a shape that has an outline. A polygon's holes follow its shell. */
static inline const Vec2 *shape_vertices(const Shape *shape)
{
    assert(shape_has_outline(shape));
    return shape_is_small_convex(shape) ? (const Vec2 *)shape_data(shape) : shape_compound(shape)->rings.vertices;
}

/* The same vertices as rings, which may point into the shape. */
static inline Rings shape_rings(const Shape *shape)
{
    assert(shape_has_outline(shape));
    return shape_is_small_convex(shape) ? (Rings){shape_vertices(shape), &shape->count, 1}
                                        : shape_compound(shape)->rings;
}

/* The vertices and radius of a shape that has an outline. Unless it is convex, they serve only for its shadows. */
static inline Convex2 shape_convex(const Shape *shape)
{
    return (Convex2){shape_vertices(shape), shape->count, shape_radius(shape)};
}

/* The number of vertices of a 2D shape, in all its parts. */
static inline size_t shape_vertex_count(const Shape *shape)
{
    return shape_is_multi(shape) ? shape_compound(shape)->vertex_count : shape->count;
}

/* The number of parts. Any shape but a multi is its own only part. */
static inline size_t shape_part_count(const Shape *shape)
{
    return shape_is_multi(shape) || shape_is_multi3(shape) ? shape->count : 1;
}

static inline const Shape *shape_part(const Shape *shape, size_t index)
{
    assert(index < shape_part_count(shape));
    if (shape_is_multi3(shape))
        return shape_multi3(shape)->parts[index];
    return shape_is_multi(shape) ? shape_compound(shape)->parts[index] : shape;
}

/* The file and line that the shape was read from. */
static inline Location shape_location(const Shape *shape)
{
    return (Location){shape->labels->group->source, shape->line, 0};
}

/* The core of a shape for which shape_has_hull() holds. It may point into `storage`. */
Hull shape_hull(const Shape *shape, SmallHull *storage);

/* A point of a 3D shape, other than a ray, that lies farthest along a unit vector. */
Vec3 shape_support(const Shape *shape, Vec3 direction);

/* Whether it is or has a mesh with a shell that is only a surface. */
bool shape_has_open_mesh(const Shape *shape);

/* The axis-aligned bounding box. A ray's is that of its origin. */
Box3 shape_box(const Shape *shape);

typedef struct {
    double low, high;
} Shadow;

/* The projection on a unit axis. A ray's may be endless. */
Shadow shape_shadow(const Shape *shape, Vec3 axis);
Shadow convex_shadow(Convex2 convex, Vec2 axis);

/* Storage for the segment that stands in for a ray. */
typedef struct {
    Shape shape;
    double ends[6];
} ClippedRay;

/* Returns a segment, in `storage`, that starts as the ray does and is at least `length` long. */
const Shape *ray_clip(const Shape *ray, double length, ClippedRay *storage);
