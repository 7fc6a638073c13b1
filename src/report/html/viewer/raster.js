/**
 * Turns triangles into pixels. It is done here, and not by WebGL, so that it works in any browser and in doubles at any
 * zoom.
 */
import {forwardOf} from "./camera.js";
import {cross, dot, minus, vectorAt} from "./vector.js";

/** @typedef {import("./camera.js").Camera} Camera */

/**
 * Takes the pixels `from` up to `to` of a row, the depth at the first and its change from one to the next, the unit
 * normal that faces the viewer as packNormal() gives it, and whether the triangle's outside does.
 * @typedef {(from: number, to: number, depth: number, slope: number, normal: number, isFront: boolean) =>
 *     void} SpanTaker
 */

/** @type {(x: number, y: number) => number} */
const packNormal = (x, y) => ((x * 127 + 128.5) << 8) | (y * 127 + 128.5);

let projected = new Float64Array(0);

/**
 * Fills `projected` with x, y and depth in pixels, and returns whether the placement mirrors.
 * @type {(camera: Camera, solid: import("./solids.js").Solid) => boolean}
 */
function projectSolid(camera, {mesh: {vertices}, placement}) {
    if (projected.length < vertices.length) projected = new Float64Array(vertices.length);
    const columns = [0, 3, 6].map(at => vectorAt(placement, at)),
        origin = minus(vectorAt(placement, 9), camera.center);
    const out = projected,
        {scale} = camera;
    [camera.right, camera.down, forwardOf(camera)].forEach((direction, axis) => {
        const [x, y, z] = columns.map(column => dot(column, direction)),
            shift = dot(origin, direction);
        const middle = [camera.width / 2, camera.height / 2, 0][axis];
        for (let i = 0; i < vertices.length; i += 3)
            out[i + axis] = (vertices[i] * x + vertices[i + 1] * y + vertices[i + 2] * z + shift) * scale + middle;
    });
    return dot(columns[0], cross(columns[1], columns[2])) < 0;
}

/**
 * Covers each pixel whose centre a triangle holds. An edge is always worked out from its upper end, so two triangles
 * that share it leave no pixel out and cover none twice.
 * @type {(camera: Camera, solid: import("./solids.js").Solid, take: SpanTaker) => void}
 */
export function rasterise(camera, solid, take) {
    const mirrors = projectSolid(camera, solid),
        p = projected,
        {triangles} = solid.mesh,
        {width, height} = camera;
    for (let i = 0; i < triangles.length; i += 3) {
        const a = 3 * triangles[i],
            b = 3 * triangles[i + 1],
            c = 3 * triangles[i + 2];
        let top = a,
            middle = b,
            bottom = c,
            spare;
        if (p[middle + 1] < p[top + 1]) {
            spare = top;
            top = middle;
            middle = spare;
        }
        if (p[bottom + 1] < p[middle + 1]) {
            spare = middle;
            middle = bottom;
            bottom = spare;
        }
        if (p[middle + 1] < p[top + 1]) {
            spare = top;
            top = middle;
            middle = spare;
        }
        const x0 = p[top],
            y0 = p[top + 1],
            x1 = p[middle],
            y1 = p[middle + 1],
            x2 = p[bottom],
            y2 = p[bottom + 1];
        const firstRow = Math.max(Math.ceil(y0 - 0.5), 0),
            endRow = Math.min(Math.ceil(y2 - 0.5), height);
        if (firstRow >= endRow || Math.max(x0, x1, x2) < 0 || Math.min(x0, x1, x2) > width) continue;
        const ux = p[b] - p[a],
            uy = p[b + 1] - p[a + 1],
            uz = p[b + 2] - p[a + 2];
        const vx = p[c] - p[a],
            vy = p[c + 1] - p[a + 1],
            vz = p[c + 2] - p[a + 2];
        const nx = uy * vz - uz * vy,
            ny = uz * vx - ux * vz,
            nz = ux * vy - uy * vx;
        if (nz === 0) continue;
        const toUnit = -Math.sign(nz) / Math.sqrt(nx * nx + ny * ny + nz * nz),
            normal = packNormal(nx * toUnit, ny * toUnit);
        const slope = -nx / nz,
            fall = -ny / nz,
            isFront = nz < 0 !== mirrors;
        const long = (x2 - x0) / (y2 - y0),
            upper = (x1 - x0) / (y1 - y0),
            lower = (x2 - x1) / (y2 - y1);
        for (let row = firstRow; row < endRow; row++) {
            const y = row + 0.5,
                one = x0 + (y - y0) * long,
                other = y < y1 ? x0 + (y - y0) * upper : x1 + (y - y1) * lower;
            const from = Math.max(Math.ceil(Math.min(one, other) - 0.5), 0);
            const to = Math.min(Math.ceil(Math.max(one, other) - 0.5), width);
            if (from < to)
                take(
                    row * width + from,
                    row * width + to,
                    p[top + 2] + (from + 0.5 - x0) * slope + (y - y0) * fall,
                    slope,
                    normal,
                    isFront,
                );
        }
    }
}

/** The nearest surface at each pixel: its depth, its normal, and the number, from 1, of the shape that owns it. */
export class Surfaces {
    /**
     * @param {Camera} camera of whole pixels
     * @param {Surfaces} [front] at each pixel, the shape that is nearest in these is passed over
     */
    constructor(camera, front) {
        this.camera = camera;
        /** @type {Uint32Array | undefined} */
        this.passedOver = front?.owners;
        this.depths = new Float32Array(camera.width * camera.height).fill(Infinity);
        this.normals = new Uint16Array(this.depths.length);
        this.owners = new Uint32Array(this.depths.length);
    }

    /**
     * @param {import("./solids.js").Solid} solid
     * @param {number} owner
     * @param {boolean} isHollow only its far side shows, as of a room that is looked into
     */
    add(solid, owner, isHollow) {
        const {depths, normals, owners, passedOver} = this;
        rasterise(this.camera, solid, (from, to, depth, slope, normal, isFront) => {
            if (isHollow && isFront) return;
            for (let at = from; at < to; at++, depth += slope)
                if (depth < depths[at] && !(passedOver && passedOver[at] === owner)) {
                    depths[at] = depth;
                    normals[at] = normal;
                    owners[at] = owner;
                }
        });
    }
}
