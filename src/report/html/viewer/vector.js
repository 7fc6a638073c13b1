/** Vectors and boxes. Those of a 2D scene have a z of 0. */

/** @typedef {[number, number, number]} Vector */
/** @typedef {{low: Vector, high: Vector}} Box */

/** @type {(values: ArrayLike<number>, from?: number, dims?: number) => Vector} */
export const vectorAt = (values, from = 0, dims = 3) => [
    values[from],
    values[from + 1],
    dims > 2 ? values[from + 2] : 0,
];

/** @type {(from: Vector, step: Vector, times: number) => Vector} */
export const along = (from, step, times) => [
    from[0] + step[0] * times,
    from[1] + step[1] * times,
    from[2] + step[2] * times,
];

/** @type {(a: Vector, b: Vector) => Vector} */
export const plus = (a, b) => along(a, b, 1);

/** @type {(a: Vector, b: Vector) => Vector} */
export const minus = (a, b) => along(a, b, -1);

/** @type {(a: Vector, by: number) => Vector} */
export const scaled = (a, by) => [a[0] * by, a[1] * by, a[2] * by];

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vector) => number} */
export const norm = a => Math.hypot(a[0], a[1], a[2]);

/**
 * Zero stays zero.
 * @type {(a: Vector) => Vector}
 */
export const unit = a => scaled(a, 1 / (norm(a) || 1));

/**
 * Some unit vector at right angles.
 * @type {(a: Vector) => Vector}
 */
export const perpendicular = a => unit(cross(a, Math.abs(a[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {() => Box} */
export const emptyBox = () => ({low: [Infinity, Infinity, Infinity], high: [-Infinity, -Infinity, -Infinity]});

/**
 * Grows the box to hold a ball, and returns it.
 * @param {Box} box
 * @param {Vector} point
 */
export function include(box, point, radius = 0) {
    for (let axis = 0; axis < 3; axis++) {
        box.low[axis] = Math.min(box.low[axis], point[axis] - radius);
        box.high[axis] = Math.max(box.high[axis], point[axis] + radius);
    }
    return box;
}

/** @type {(box: Box, other: Box) => Box} */
export const includeBox = (box, other) => include(include(box, other.low), other.high);

/** @type {(box: Box) => Vector} */
export const middleOf = box => along(box.low, minus(box.high, box.low), 0.5);

/** @type {(box: Box) => number} */
export const diagonalOf = box => norm(minus(box.high, box.low));

/**
 * Bit n of a corner's index says whether it is high on axis n.
 * @type {(box: Box) => Vector[]}
 */
export const cornersOf = ({low, high}) =>
    Array.from({length: 8}, (_, i) => [(i & 1 ? high : low)[0], (i & 2 ? high : low)[1], (i & 4 ? high : low)[2]]);

/**
 * The image of a point under a placement: the images of the three unit vectors, and then that of the origin.
 * @type {(placement: ArrayLike<number>, point: Vector) => Vector}
 */
export const placed = (m, [x, y, z]) => [
    m[0] * x + m[3] * y + m[6] * z + m[9],
    m[1] * x + m[4] * y + m[7] * z + m[10],
    m[2] * x + m[5] * y + m[8] * z + m[11],
];
