/** Where the camera goes to show an entry. */
import {fitted} from "./camera.js";
import {along, diagonalOf, emptyBox, include, includeBox, minus, norm, plus} from "./vector.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./model.js").Entry} Entry */

/**
 * The gap, or else the move, from `entry.at`.
 * @type {(entry: Entry) => import("./vector.js").Vector}
 */
export const measureOf = entry => (entry.across ? minus(entry.across, entry.at) : (entry.move ?? [0, 0, 0]));

/**
 * Both shapes; or, if one is far larger, the other with some of its surroundings.
 * @type {(camera: Camera, entry: Entry) => Camera}
 */
export function framingEntry(camera, entry) {
    const [small, large = small] = entry.shapes.map(shape => shape.box).sort((a, b) => diagonalOf(a) - diagonalOf(b));
    const box = include(include(includeBox(emptyBox(), small), entry.at), plus(entry.at, measureOf(entry)));
    if (diagonalOf(large) < 2.5 * diagonalOf(box))
        return fitted(camera, includeBox(box, large), entry.scene.dims === 3 ? 0.8 : 0.68);
    if (diagonalOf(box) > 0) return fitted(camera, box, 0.42);
    return fitted(camera, include(box, entry.at, (diagonalOf(large) || diagonalOf(entry.scene.box)) / 8), 0.66);
}

/**
 * So near that the gap or the move is a good part of the view; null if there is neither.
 * @type {(camera: Camera, entry: Entry) => Camera | null}
 */
export function closeUpOf(camera, entry) {
    const measure = measureOf(entry),
        scale = Math.min(camera.width, camera.height) / 5 / norm(measure);
    return norm(measure) > 0 ? {...camera, center: along(entry.at, measure, 0.5), scale} : null;
}
