#include "collide/mesh/escape.h"

enum { TRIED_DIRECTIONS = 2, EXACT_STEPS = 3, MOST_STEPS = 12, HALVINGS = 3, MOST_WORK = 2000000 };

typedef struct {
    const Body *a, *b;
    const Thresholds *thresholds;
    size_t work;
} Escape;

/* How far a line from the point runs on within the body. */
static double run_within(const Body *body, Vec3 point, Vec3 direction, double noise)
{
    double exit = body->mesh->solid_count ? body_exit(body, point, direction, INFINITY, 4 * noise) : 0;
    return isfinite(exit) ? exit : 0;
}

/* A length that b must move at the least, going by the one place where the verdict found an overlap. */
static double least_step(const Escape *escape, const Body *b, const Verdict *verdict, Vec3 direction)
{
    double noise = escape->thresholds->noise;
    Triangle of_a = body_triangle(escape->a, verdict->triangles[0]), of_b = body_triangle(b, verdict->triangles[1]);
    if (of_a.radius + of_b.radius > 0) {
        Closest closest = triangles_closest(&of_a, &of_b, noise);
        return greater(of_a.radius + of_b.radius - closest.distance, escape->thresholds->overlap);
    }
    double chord = run_within(escape->a, verdict->point, direction, noise) +
                   run_within(b, verdict->point, scale3(direction, -1), noise);
    return greater(chord, verdict->crossed ? triangles_exit(&of_a, &of_b, direction) : 0);
}

static Verdict verdict_after(Escape *escape, Move move, Body *moved)
{
    *moved = body_moved(escape->b, scale3(move.axis, move.length));
    Thresholds thresholds = *escape->thresholds;
    thresholds.noise += NOISE_EPSILON * move.length;
    Verdict verdict = bodies_verdict(escape->a, moved, &thresholds);
    escape->work += verdict.work;
    return verdict;
}

/* Flat faces come free in a step or two. Curved ones only creep, so later steps grow, and the last is then halved. */
static Move slide(Escape *escape, Move move, Move best)
{
    Body moved;
    double blocked = 0;
    for (int step = 1; step <= MOST_STEPS && move.length < best.length && escape->work < MOST_WORK; step++) {
        Verdict verdict = verdict_after(escape, move, &moved);
        if (verdict.status == STATUS_OVERLAP) {
            blocked = move.length;
            move.length +=
                greater(least_step(escape, &moved, &verdict, move.axis), step >= EXACT_STEPS ? blocked / 2 : 0);
            continue;
        }
        for (int i = 0; i < HALVINGS && verdict.status == STATUS_SEPARATE; i++) {
            Move half = {move.axis, (blocked + move.length) / 2};
            if (verdict_after(escape, half, &moved).status == STATUS_OVERLAP)
                blocked = half.length;
            else
                move = half;
        }
        return move.length > escape->thresholds->overlap ? move : best;
    }
    return best;
}

Move shorter_escape(const Body *a, const Body *b, const Thresholds *thresholds, const Verdict *verdict, Move known)
{
    Escape escape = {a, b, thresholds, verdict->work};
    Triangle of_a = body_triangle(a, verdict->triangles[0]), of_b = body_triangle(b, verdict->triangles[1]);
    Closest closest = triangles_closest(&of_a, &of_b, thresholds->noise);
    Vec3 from_a = triangle_unit_normal(&of_a), from_b = triangle_unit_normal(&of_b);
    const Vec3 axes[] = {from_a,
                         scale3(from_b, -1),
                         of_a.radius + of_b.radius > 0 ? sub3(closest.on_b, closest.on_a) : (Vec3){0, 0, 0},
                         scale3(from_a, -1),
                         from_b,
                         {1, 0, 0},
                         {-1, 0, 0},
                         {0, 1, 0},
                         {0, -1, 0},
                         {0, 0, 1},
                         {0, 0, -1}};
    Move moves[COUNT_OF(axes)];
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        moves[i] = (Move){unit3(axes[i]), largest3(axes[i]) > 0 ? 0 : INFINITY};
        for (size_t k = 0; k < i; k++)
            moves[i].length =
                largest3(axes[k]) > 0 && distance3(moves[k].axis, moves[i].axis) < 1e-6 ? INFINITY : moves[i].length;
        if (moves[i].length == 0)
            moves[i].length = greater(least_step(&escape, b, verdict, moves[i].axis), 2 * leeway_of(thresholds).depth);
    }
    for (int tried = 0; tried < TRIED_DIRECTIONS; tried++) {
        Move *shortest = moves;
        for (size_t i = 1; i < COUNT_OF(moves); i++)
            shortest = moves[i].length < shortest->length * (1 - 1e-9) ? &moves[i] : shortest;
        known = slide(&escape, *shortest, known);
        shortest->length = INFINITY;
    }
    return known;
}
