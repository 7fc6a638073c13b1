/**
 * A parallel projection. Points are measured from its centre before they are scaled, in doubles, so a close-up on
 * survey coordinates keeps every digit.
 */
import {along, clamp, cornersOf, cross, diagonalOf, dot, middleOf, minus, scaled, unit} from "./vector.js";

/** @typedef {import("./vector.js").Box} Box */
/** @typedef {import("./vector.js").Vector} Vector */
/** @typedef {[number, number]} Pixel */

/**
 * @typedef {object} Camera
 * @property {Vector} center
 * @property {Vector} right
 * @property {Vector} down
 * @property {number} scale pixels to a unit
 * @property {number} width
 * @property {number} height
 */

/** @type {(up: string) => Vector} */
export const upVector = up => (up === "z" ? [0, 0, 1] : [0, 1, 0]);

/** @type {(camera: Camera) => Vector} */
export const forwardOf = camera => cross(camera.right, camera.down);

/** @type {(camera: Camera, point: Vector) => Pixel} */
export function project(camera, point) {
    const offset = minus(point, camera.center);
    return [
        camera.width / 2 + dot(offset, camera.right) * camera.scale,
        camera.height / 2 + dot(offset, camera.down) * camera.scale,
    ];
}

/**
 * The point at the depth of the centre.
 * @type {(camera: Camera, pixel: Pixel) => Vector}
 */
export const unproject = (camera, [x, y]) =>
    along(
        along(camera.center, camera.right, (x - camera.width / 2) / camera.scale),
        camera.down,
        (y - camera.height / 2) / camera.scale,
    );

/** @type {(camera: Camera, pixel: Pixel, margin?: number) => boolean} */
export const isInView = (camera, [x, y], margin = 0) =>
    x >= margin && y >= margin && x <= camera.width - margin && y <= camera.height - margin;

/**
 * The left, top, right and bottom of the box in the view.
 * @type {(camera: Camera, box: Box) => number[]}
 */
export function projectBox(camera, {low, high}) {
    const {center, right, down, scale, width, height} = camera;
    const bounds = [width / 2, height / 2, width / 2, height / 2];
    for (let axis = 0; axis < 3; axis++) {
        const from = (low[axis] - center[axis]) * scale,
            to = (high[axis] - center[axis]) * scale;
        bounds[0] += Math.min(from * right[axis], to * right[axis]);
        bounds[1] += Math.min(from * down[axis], to * down[axis]);
        bounds[2] += Math.max(from * right[axis], to * right[axis]);
        bounds[3] += Math.max(from * down[axis], to * down[axis]);
    }
    return bounds;
}

/** @type {(camera: Camera, bounds: number[]) => boolean} */
export const meetsView = (camera, bounds) =>
    bounds[2] > -4 && bounds[3] > -4 && bounds[0] < camera.width + 4 && bounds[1] < camera.height + 4;

/**
 * Centres the box, so that it fills this share of the view.
 * @type {(camera: Camera, box: Box, share: number) => Camera}
 */
export function fitted(camera, box, share) {
    const center = middleOf(box),
        offsets = cornersOf(box).map(corner => minus(corner, center));
    /** @type {(direction: Vector) => number} */
    const extent = direction => 2 * Math.max(...offsets.map(offset => dot(offset, direction)));
    const perPixel = Math.max(extent(camera.right) / camera.width, extent(camera.down) / camera.height);
    return {...camera, center, scale: share / (perPixel || (diagonalOf(box) || 1) / camera.height)};
}

/** @type {(camera: Camera, dx: number, dy: number) => Camera} */
export const panned = (camera, dx, dy) => ({
    ...camera,
    center: unproject(camera, [camera.width / 2 - dx, camera.height / 2 - dy]),
});

/**
 * Zooms about a pixel: out until the scene is a speck, and in until neighbouring doubles lie pixels apart.
 * @type {(camera: Camera, factor: number, about: Pixel, scene: Box) => Camera}
 */
export function zoomed(camera, factor, about, scene) {
    const size = diagonalOf(scene) || 1,
        grain = Number.EPSILON * Math.max(size, ...camera.center.map(Math.abs));
    const scale = clamp(camera.scale * factor, Math.min(camera.scale, 10 / size), Math.max(camera.scale, 4 / grain));
    const shift = 1 - scale / camera.scale;
    return panned({...camera, scale}, (about[0] - camera.width / 2) * shift, (about[1] - camera.height / 2) * shift);
}

/**
 * Turns as on a turntable, and stops at straight above and below.
 * @type {(camera: Camera, yaw: number, pitch: number, up: Vector) => Camera}
 */
export function orbited(camera, yaw, pitch, up) {
    const right = unit(along(scaled(camera.right, Math.cos(yaw)), cross(up, camera.right), -Math.sin(yaw)));
    const before = Math.atan2(-dot(camera.down, cross(up, camera.right)), -dot(camera.down, up));
    const tilt = clamp(before + pitch, -Math.PI / 2, Math.PI / 2);
    return {...camera, right, down: along(scaled(up, -Math.cos(tilt)), cross(up, right), -Math.sin(tilt))};
}

/**
 * Shows the whole scene, the right way up.
 * @type {(scene: import("./model.js").Scene, width: number, height: number) => Camera}
 */
export function cameraFor(scene, width, height) {
    /** @type {Camera} */
    const flat = {
        center: [0, 0, 0],
        right: [1, 0, 0],
        down: [0, scene.up === "-y" ? 1 : -1, 0],
        scale: 1,
        width,
        height,
    };
    const up = upVector(scene.up);
    return fitted(scene.dims === 2 ? flat : orbited({...flat, down: scaled(up, -1)}, -0.6, 0.5, up), scene.box, 0.84);
}
