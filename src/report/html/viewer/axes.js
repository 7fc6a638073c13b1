/** The Separating Axis Theorem for one pair: its candidate axes, and the shadows on any axis. */
import {framePoints} from "./shapes.js";
import {solidOf} from "./solids.js";
import {along, cross, diagonalOf, dot, middleOf, minus, norm, placed, scaled, unit, vectorAt} from "./vector.js";

/** @typedef {import("./vector.js").Vector} Vector */
/** @typedef {import("./shapes.js").Part} Part */
/** @typedef {{direction: Vector, name: string}} Axis */

/**
 * The hull of the points, grown by the radius: all round, or for a cylinder only at right angles to `spindle`.
 * @typedef {{points: Vector[], radius: number, spindle?: Vector, normals: Axis[], edges: Axis[]}} Body
 */

/** @typedef {{low: number, high: number, ends: Vector[]}} Shadow `ends` are the points that cast its two ends */

const MOST_DIRECTIONS = 100;
export const MOST_AXES = 300;

/**
 * Parallel edges or faces give one axis.
 * @type {(axes: Axis[], vector: Vector, name: string) => void}
 */
function addDirection(axes, vector, name) {
    const direction = unit(vector);
    if (
        norm(direction) &&
        axes.length <= MOST_DIRECTIONS &&
        axes.every(axis => norm(cross(axis.direction, direction)) > 1e-9)
    )
        axes.push({direction, name});
}

/** @type {(body: Body, letter: string) => void} */
function addSides(body, letter) {
    const {points, normals} = body;
    points.forEach((point, i) =>
        addDirection(
            normals,
            cross(minus(points[(i + 1) % points.length], point), [0, 0, 1]),
            `${letter} edge ${i + 1}`,
        ),
    );
    if (points.length === 2) addDirection(normals, minus(points[1], points[0]), `${letter} direction`);
}

/**
 * An edge counts unless it only divides a flat face.
 * @type {(body: Body, triangles: ArrayLike<number>, letter: string) => void}
 */
function addFaces({points, normals, edges}, triangles, letter) {
    /** @type {Map<number, Vector>} */
    const beside = new Map();
    for (let i = 0; i < triangles.length && edges.length <= MOST_DIRECTIONS; i += 3) {
        const corners = vectorAt(triangles, i),
            [a, b, c] = corners.map(corner => points[corner]);
        const normal = unit(cross(minus(b, a), minus(c, a)));
        addDirection(normals, normal, `${letter} face ${normals.length + 1}`);
        corners.forEach((from, k) => {
            const to = corners[(k + 1) % 3],
                other = beside.get(to * points.length + from);
            beside.set(from * points.length + to, normal);
            if (other && norm(minus(other, normal)) > 1e-9)
                addDirection(edges, minus(points[to], points[from]), `${letter} edge ${edges.length + 1}`);
        });
    }
}

/**
 * A ray is cut off past `other`.
 * @type {(part: Part, dims: number, letter: string, other: import("./vector.js").Box) => Body}
 */
export function bodyOf(each, dims, letter, other) {
    const {kind, numbers, radius} = each;
    /** @type {Body} */
    const body = {points: framePoints(each), radius, normals: [], edges: []};
    const [start] = body.points;
    if (kind === "ray")
        body.points.push(
            along(start, vectorAt(numbers, 3), norm(minus(middleOf(other), start)) + (diagonalOf(other) || 1)),
        );
    if (kind === "box" || kind === "mesh") {
        const {vertices, triangles} = solidOf(each, 1).mesh;
        body.points = Array.from({length: vertices.length / 3}, (_, i) => placed(numbers, vectorAt(vertices, 3 * i)));
        addFaces(body, triangles, letter);
    } else if (dims === 2) {
        addSides(body, letter);
    } else {
        addDirection(body.edges, minus(body.points[1], start), `${letter} axis`);
    }
    if (kind === "cylinder") {
        body.spindle = vectorAt(numbers, 6);
        addDirection(body.normals, body.spindle, `${letter} ends`);
    }
    return body;
}

/**
 * The normals, in 3D the cross products of the edges, and the axis that satcheck found if it is none of those. Round
 * shapes need that one, as does the true width of a gap between corners.
 * @type {(bodies: Body[], found: Vector) => {axes: Axis[], isComplete: boolean}}
 */
export function candidateAxes([a, b], found) {
    const crossed = a.edges.flatMap(first =>
        b.edges.map(second => ({
            direction: cross(first.direction, second.direction),
            name: `${first.name} × ${second.name}`,
        })),
    );
    const all = [...a.normals, ...b.normals, ...crossed.filter(({direction}) => norm(direction) > 1e-9)];
    const axes = all.slice(0, MOST_AXES).map(({direction, name}) => ({direction: unit(direction), name}));
    const isComplete =
        axes.length === all.length &&
        [a, b].every(body => Math.max(body.normals.length, body.edges.length) <= MOST_DIRECTIONS);
    if (norm(found) && axes.every(axis => norm(cross(axis.direction, found)) > 1e-7))
        axes.push({direction: found, name: "closest points"});
    return {axes, isComplete};
}

/**
 * Measured from `origin`, which keeps the digits of far coordinates.
 * @type {(body: Body, axis: Vector, origin: Vector) => Shadow}
 */
export function shadowOf({points, radius, spindle}, axis, origin) {
    const growth = scaled(spindle ? unit(along(axis, spindle, -dot(axis, spindle))) : axis, radius);
    /** @type {(point: Vector) => number} */
    const cast = point => dot(minus(point, origin), axis);
    const [low, high] = [-1, 1].map(sign =>
        points.reduce((best, point) => (sign * cast(point) > sign * cast(best) ? point : best)),
    );
    const grown = dot(growth, axis);
    return {low: cast(low) - grown, high: cast(high) + grown, ends: [along(low, growth, -1), along(high, growth, 1)]};
}

/**
 * Less than 0 if they meet: then by how far one must slide to clear the other.
 * @type {(shadows: Shadow[]) => number}
 */
export const gapBetween = ([a, b]) => Math.max(b.low - a.high, a.low - b.high);
