/** Painting and picking, for a scene of either kind. */
import {unproject} from "./camera.js";
import {blankContext} from "./dom.js";
import {paint2d, pick2d} from "./paint2d.js";
import {paint3d, pick3d} from "./paint3d.js";
import {isLinework} from "./trace.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./shapes.js").Shape} Shape */

/**
 * What there is to see.
 * @typedef {object} Sight
 * @property {import("./model.js").Scene} scene
 * @property {Shape[]} shapes those that are not hidden
 * @property {import("./model.js").Entry | null} entry the chosen one
 * @property {import("./model.js").Entry[]} marked all that are pointed out
 * @property {boolean} [isDraft] speed counts for more than looks
 */

const PICK_SIZE = {width: 2, height: 2};
const pickContext = blankContext(document.createElement("canvas"), PICK_SIZE, 1);

/**
 * Returns the context, for more to be drawn on top.
 * @type {(canvas: HTMLCanvasElement, camera: Camera, sight: Sight) => CanvasRenderingContext2D}
 */
export function paint(canvas, camera, sight) {
    const context = blankContext(canvas, camera);
    (sight.scene.dims === 2 ? paint2d : paint3d)(context, camera, sight);
    return context;
}

/** @type {(camera: Camera, sight: Sight, pixel: import("./camera.js").Pixel) => Shape | undefined} */
export function pick(camera, {scene, shapes, entry}, pixel) {
    const pointed = {...camera, ...PICK_SIZE, center: unproject(camera, pixel)};
    if (scene.dims === 2) return pick2d(pickContext, pointed, [...new Set([...(entry?.shapes ?? []), ...shapes])]);
    return (
        pick2d(
            pickContext,
            pointed,
            shapes.filter(shape => shape.parts.length === 1 && isLinework(shape.parts[0])),
        ) ??
        pick3d(pointed, entry?.shapes ?? []) ??
        pick3d(pointed, shapes)
    );
}
