#include "engine/scale.h"
#include "base/number.h"

/* How many times larger or smaller than its neighbour a file may be before that alone casts doubt on its unit. */
#define USUAL_RATIO 8
#define FAR_RATIO 4          /* for one that also lies far from it */
#define SMALL_PART_RATIO 300 /* for one that is small, as a screw is in a machine */

void scale_take_file(JobContext *job, const char *file, Unit unit, Box3 box)
{
    PUSH_IN(&job->run->arena, job->run->models, (ModelExtent){file, unit, box});
}

static double size_of(Box3 box)
{
    return distance3(box.low, box.high);
}

/* Whether the gap is within `reach`, which is in sizes of the larger. */
static bool lie_together(Box3 a, Box3 b, double reach)
{
    return box3_distance(a, b) <= reach * greater(size_of(a), size_of(b));
}

/* Nearly all such files are in millimetres, and the rest in metres. */
static Unit other_likely_unit(Unit declared)
{
    return declared == UNIT_MILLIMETRE ? UNIT_METRE : UNIT_MILLIMETRE;
}

/* Whether the box of a file with no unit suits the other file better once it is converted. */
static bool seems_to_be_in(Unit unit, Box3 box, const ModelExtent *other)
{
    double factor = length_in((Length){1, unit}, other->unit), size = size_of(box), other_size = size_of(other->box);
    Box3 converted = {scale3(box.low, factor), scale3(box.high, factor)};
    /* Sizes that agree once converted are a strong sign, and it takes a wider gap to outweigh them. */
    bool sizes_agree = size * factor < 2 * other_size && other_size < 2 * size * factor;
    bool fits_as_read = lie_together(box, other->box, 1);
    bool fits_converted = lie_together(converted, other->box, sizes_agree ? 20 : 1);
    if (fits_as_read && !fits_converted) /* such as a prop in its level */
        return false;
    if (factor > 1) {
        bool is_speck = length_in((Length){size, other->unit}, UNIT_MILLIMETRE) < 1;
        return size * (is_speck ? sqrt(factor) : SMALL_PART_RATIO) < other_size;
    }
    if (fits_converted && !fits_as_read)
        return size > FAR_RATIO * other_size;
    return size > greater(sqrt(1 / factor), USUAL_RATIO) * other_size;
}

void scale_check(JobContext *job)
{
    ModelExtents *models = &job->run->models;
    ModelExtent declared = {.box = EMPTY_BOX3};
    for (size_t i = 0; i < models->count; i++) {
        const ModelExtent *model = &models->items[i];
        if (model->unit && !declared.unit)
            declared = *model;
        else if (model->unit && model->unit == declared.unit)
            declared.box = box3_join(declared.box, model->box);
    }
    Unit likely = other_likely_unit(declared.unit);
    for (size_t i = 0; declared.unit && i < models->count; i++) {
        ModelExtent *model = &models->items[i];
        if (model->unit || model->is_doubted || !seems_to_be_in(likely, model->box, &declared))
            continue;
        model->is_doubted = true;
        job_warn(job, WARN_MIXED_UNITS, (Location){model->file, 0, 0},
                 "it declares no unit, and at %s across it seems to be in %s, but it is checked with %s, which is in "
                 "%s, and coordinates are not converted; save both in one unit, or if they are, pass --unit %s",
                 number_rounded(size_of(model->box), 3).text, unit_name(likely), declared.file,
                 unit_name(declared.unit), unit_name(declared.unit));
        return;
    }
}
