/**
 * Paths for outlines and lines. They are projected and clipped here, in doubles, since a close-up can magnify a
 * billion times and a canvas's floats cannot.
 */
import {project} from "./camera.js";
import {along, cornersOf, minus, norm, vectorAt} from "./vector.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Pixel} Pixel */
/** @typedef {import("./shapes.js").Part} Part */

const CLIP_MARGIN = 20;
const ARC_ERROR = 0.15;

/**
 * The axis, the limit and the inward sign of each edge of the view.
 * @type {(camera: Camera) => number[][]}
 */
const viewEdges = ({width, height}) => [
    [0, -CLIP_MARGIN, 1],
    [1, -CLIP_MARGIN, 1],
    [0, width + CLIP_MARGIN, -1],
    [1, height + CLIP_MARGIN, -1],
];

/** @type {(from: Pixel, to: Pixel, axis: number, limit: number) => Pixel} */
function crossingOf(from, to, axis, limit) {
    const [near, far] = Math.abs(from[axis] - limit) < Math.abs(to[axis] - limit) ? [from, to] : [to, from];
    const other = near[1 - axis] + ((limit - near[axis]) / (far[axis] - near[axis])) * (far[1 - axis] - near[1 - axis]);
    return axis ? [other, limit] : [limit, other];
}

/**
 * Sutherland and Hodgman, "Reentrant Polygon Clipping".
 * @type {(camera: Camera, ring: Pixel[]) => Pixel[]}
 */
function clippedRing(camera, ring) {
    if (ring.every(([x, y]) => x > -CLIP_MARGIN && y > -CLIP_MARGIN && x < camera.width && y < camera.height))
        return ring;
    return viewEdges(camera).reduce((points, [axis, limit, inward]) => {
        const kept = [];
        let before = points[points.length - 1];
        for (const point of points) {
            const isIn = (point[axis] - limit) * inward >= 0;
            if (isIn !== (before[axis] - limit) * inward >= 0) kept.push(crossingOf(before, point, axis, limit));
            if (isIn) kept.push(point);
            before = point;
        }
        return kept;
    }, ring);
}

/** @type {(path: CanvasPath, camera: Camera, ring: Pixel[]) => void} */
function traceRing(path, camera, ring) {
    const points = clippedRing(camera, ring);
    if (!points.length) return;
    path.moveTo(...points[points.length - 1]);
    for (const [x, y] of points) path.lineTo(x, y);
}

/** @type {(path: CanvasPath, camera: Camera, from: Pixel, to: Pixel) => void} */
export function traceLine(path, camera, from, to) {
    for (const [axis, limit, inward] of viewEdges(camera)) {
        const fromIsOut = (from[axis] - limit) * inward < 0,
            toIsOut = (to[axis] - limit) * inward < 0;
        if (fromIsOut && toIsOut) return;
        if (fromIsOut) from = crossingOf(from, to, axis, limit);
        else if (toIsOut) to = crossingOf(from, to, axis, limit);
    }
    path.moveTo(...from);
    path.lineTo(...to);
}

/**
 * The outline of a convex ring that is grown by a radius. Arcs are halved only where they may be in view.
 * @type {(camera: Camera, core: Pixel[], radius: number, turn: number) => Pixel[]}
 */
function grownRing(camera, core, radius, turn) {
    /** @type {Pixel[]} */
    const ring = [];
    /** @type {(center: Pixel, angle: number) => Pixel} */
    const onArc = ([x, y], angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    /** @type {(center: Pixel, from: number, sweep: number) => void} */
    const addArc = (center, from, sweep) => {
        const [x, y] = onArc(center, from + sweep / 2),
            reach = (radius * Math.abs(sweep)) / 2 + CLIP_MARGIN;
        const mayShow = x > -reach && y > -reach && x < camera.width + reach && y < camera.height + reach;
        if (Math.abs(sweep) > 1 || (mayShow && (radius * sweep * sweep) / 8 > ARC_ERROR)) {
            addArc(center, from, sweep / 2);
            addArc(center, from + sweep / 2, sweep / 2);
        } else {
            ring.push(onArc(center, from + sweep));
        }
    };
    const normals = core.map(([x, y], i) => {
        const next = core[(i + 1) % core.length];
        return Math.atan2(next[1] - y, next[0] - x) - (turn * Math.PI) / 2;
    });
    core.forEach((center, i) => {
        const from = normals[(i || core.length) - 1];
        const bend = core.length < 3 ? (2 * Math.PI) / core.length : Math.acos(Math.cos(normals[i] - from));
        ring.push(onArc(center, from));
        addArc(center, from, turn * bend);
    });
    return ring;
}

/**
 * Whether the part is only lines or a point, in 2D or 3D.
 * @type {(part: Part) => boolean}
 */
export function isLinework({kind, radius, counts}) {
    if (kind === "rings" || kind === "capsule" || kind === "cylinder") return radius === 0 && !(counts[0] > 2);
    return kind === "chain" || kind === "ray" || kind === "extent";
}

/** @type {(camera: Camera, numbers: Float64Array, first: number, count: number) => Pixel[]} */
function projectRing({center, down, scale, width, height}, numbers, first, count) {
    const ring = new Array(count);
    for (let i = 0, at = 2 * first; i < count; i++, at += 2)
        ring[i] = [
            width / 2 + (numbers[at] - center[0]) * scale,
            height / 2 + (numbers[at + 1] - center[1]) * scale * down[1],
        ];
    return ring;
}

/**
 * Adds a 2D part that is not linework.
 * @type {(path: CanvasPath, camera: Camera, part: Part) => void}
 */
export function traceArea(path, camera, {radius, counts, numbers}) {
    let first = 0;
    for (const count of counts) {
        const ring = projectRing(camera, numbers, first, count);
        const isDot = count === 2 && ring[0][0] === ring[1][0] && ring[0][1] === ring[1][1];
        const core = isDot ? [ring[0]] : ring;
        traceRing(path, camera, radius ? grownRing(camera, core, radius * camera.scale, camera.down[1]) : ring);
        first += count;
    }
}

/** @type {(camera: Camera, part: Part) => Pixel[][]} */
function polylinesOf(camera, {kind, counts, numbers}) {
    if (kind === "rings" || kind === "chain") return [projectRing(camera, numbers, 0, counts[0])];
    const first = vectorAt(numbers),
        second = vectorAt(numbers, 3);
    if (kind === "ray") {
        const reach = 4 * (norm(minus(first, camera.center)) + (camera.width + camera.height) / camera.scale);
        return [[project(camera, first)], [project(camera, first), project(camera, along(first, second, reach))]];
    }
    if (kind !== "extent") return [[project(camera, first), project(camera, second)]];
    const corners = cornersOf({low: first, high: second}).map(corner => project(camera, corner));
    return corners.flatMap((corner, i) => [1, 2, 4].filter(bit => i & bit).map(bit => [corner, corners[i - bit]]));
}

/**
 * Adds a part that is linework. What is too short to see becomes a small ring.
 * @type {(path: CanvasPath, camera: Camera, part: Part) => void}
 */
export function traceLinework(path, camera, each) {
    for (const line of polylinesOf(camera, each)) {
        const [x, y] = line[0];
        if (line.every(point => Math.abs(point[0] - x) + Math.abs(point[1] - y) < 1))
            traceRing(path, camera, grownRing(camera, [line[0]], 2.5, 1));
        for (let i = 1; i < line.length; i++) traceLine(path, camera, line[i - 1], line[i]);
    }
}

/**
 * The shape's areas, which a 3D shape does not have, and its lines.
 * @type {(camera: Camera, shape: {parts: Part[]}) => {area: Path2D, lines: Path2D}}
 */
export function pathsOf(camera, shape) {
    const area = new Path2D(),
        lines = new Path2D();
    for (const each of shape.parts)
        if (isLinework(each)) traceLinework(lines, camera, each);
        else if (each.kind === "rings") traceArea(area, camera, each);
    return {area, lines};
}
