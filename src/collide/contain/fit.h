/* How one shape lies in another. */
#pragma once
#include "geom/vec.h"

typedef struct {
    double excess; /* how far the shape reaches outside; if it stays inside, minus its distance from the edge */
    Vec3 point;    /* the point of the shape where that is so */
    Vec3 axis;     /* inside: from there toward the edge */
} Fit;

typedef struct {
    double noise, allowed, margin;
    bool measure; /* without it, an excess over `allowed` may be any such */
} FitQuery;

static inline void fit_keep_worse(Fit *fit, double excess, Vec3 point, Vec3 axis)
{
    if (excess > fit->excess)
        *fit = (Fit){excess, point, axis};
}
