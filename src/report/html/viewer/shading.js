/** Lights the surfaces that raster.js found, and draws their outlines and creases. */

/** @typedef {import("./raster.js").Surfaces} Surfaces */

/** The part of each packed normal that points at the viewer, and the light that falls on it. */
const TOWARD_VIEWER = new Float32Array(1 << 16),
    LIGHT = new Float32Array(1 << 16);
for (let packed = 0; packed < LIGHT.length; packed++) {
    const x = ((packed >> 8) - 128) / 127,
        y = ((packed & 255) - 128) / 127;
    TOWARD_VIEWER[packed] = Math.sqrt(Math.max(0, 1 - x * x - y * y));
    LIGHT[packed] = 0.62 + 0.46 * Math.max(0, -0.35 * x - 0.62 * y + 0.7 * TOWARD_VIEWER[packed]);
}

const CREASE_COSINE = 0.82;
const DEPTH_STEP = 3;

/**
 * Whether a line runs between a pixel and the one `stride` on.
 * @type {(surfaces: Surfaces, at: number, stride: number) => boolean}
 */
function isEdge({owners, normals, depths}, at, stride) {
    const next = at + stride;
    if (owners[at] !== owners[next]) return true;
    const a = normals[at],
        b = normals[next];
    if (a !== b) {
        const flat = ((a >> 8) - 128) * ((b >> 8) - 128) + ((a & 255) - 128) * ((b & 255) - 128);
        if (flat / 127 ** 2 + TOWARD_VIEWER[a] * TOWARD_VIEWER[b] < CREASE_COSINE) return true;
    }
    return Math.abs(depths[next] - depths[at]) * Math.min(TOWARD_VIEWER[a], TOWARD_VIEWER[b]) > DEPTH_STEP;
}

/**
 * How to show one set of surfaces.
 * @typedef {object} Finish
 * @property {number[][]} colours red, green and blue, by owner from 1
 * @property {number[]} ink what edges lean to
 * @property {number} opacity
 * @property {Surfaces} [rival] where these are nearer, less shows
 * @property {number[]} [corner] where in the image they start
 */

/**
 * Lays the surfaces over an opaque image.
 * @type {(image: ImageData, surfaces: Surfaces, finish: Finish) => void}
 */
export function shade(image, surfaces, {colours, ink, opacity, rival, corner: [left, top] = [0, 0]}) {
    const {
            owners,
            normals,
            depths,
            camera: {width, height},
        } = surfaces,
        {data} = image;
    for (let y = 0; y < height; y++)
        for (let x = 0, at = y * width; x < width; x++, at++) {
            const owner = owners[at];
            if (!owner) continue;
            const hasEdge =
                (x > 0 && !owners[at - 1]) ||
                (y > 0 && !owners[at - width]) ||
                (x + 1 < width && isEdge(surfaces, at, 1)) ||
                (y + 1 < height && isEdge(surfaces, at, width));
            const own = colours[owner - 1],
                light = hasEdge ? 0.55 : LIGHT[normals[at]],
                inked = hasEdge ? 0.45 : 0;
            const isBehind = rival !== undefined && rival.depths[at] < depths[at];
            const alpha = (hasEdge ? Math.min(1, 2.5 * opacity) : opacity) * (isBehind ? 0.7 : 1);
            for (let channel = 0, i = 4 * ((top + y) * image.width + left + x); channel < 3; channel++, i++)
                data[i] += (own[channel] * light + ink[channel] * inked - data[i]) * alpha;
        }
}
