#include "collide/narrow3d/cylinder.h"
#include "collide/narrow3d/narrow3d.h"
#include "shape/surface.h"

enum { COARSE_SIDES = 16 };
#define COARSE_GROWTH 1.0196 /* 1 / cos(pi / COARSE_SIDES), so that the prism holds the cylinder */

static void test_prisms(const Shape *a, const Shape *b, uint32_t sides, double growth, const Thresholds *thresholds,
                        Arena *scratch, Contact *contact)
{
    ArenaMark mark = arena_mark(scratch);
    hulls_test((Hull[]){shape_faceted_hull(a, sides, growth, scratch), shape_faceted_hull(b, sides, growth, scratch)},
               (double[]){shape_radius(a), shape_radius(b)}, thresholds, contact);
    arena_rewind(scratch, mark);
}

/* Coarse prisms, one around the cylinder and one within it, settle what needs no measure. */
void cylinder_test(const Shape *a, const Shape *b, const Thresholds *thresholds, Arena *scratch, Contact *contact)
{
    if (isfinite(thresholds->wanted)) {
        test_prisms(a, b, COARSE_SIDES, COARSE_GROWTH, thresholds, scratch, contact);
        if (contact->gap > thresholds->wanted)
            return;
    }
    if (!thresholds->measure) {
        test_prisms(a, b, COARSE_SIDES, 1, thresholds, scratch, contact);
        if (contact->status == STATUS_OVERLAP)
            return;
    }
    test_prisms(a, b, PRISM_SIDES, 1, thresholds, scratch, contact);
}

double cylinder_signed_distance(const Cylinder *cylinder, Vec3 point, Vec3 *outward)
{
    double above = dot3(sub3(point, cylinder->to), cylinder->axis),
           below = dot3(sub3(cylinder->from, point), cylinder->axis);
    Vec3 aside = along3(sub3(point, cylinder->from), cylinder->axis, below),
         cap = scale3(cylinder->axis, above > below ? 1 : -1);
    double past_side = length3(aside) - cylinder->radius, past_cap = greater(above, below);
    aside = length3(aside) > 0 ? unit3(aside) : across3(cylinder->axis);
    if (past_side > 0 && past_cap > 0) {
        *outward = unit3(along3(scale3(aside, past_side), cap, past_cap));
        return length2((Vec2){past_side, past_cap});
    }
    *outward = past_side > past_cap ? aside : cap;
    return greater(past_side, past_cap);
}
