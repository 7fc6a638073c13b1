/** Draws a pair, one axis, and the two shadows on it. */
import {gapBetween, shadowOf} from "./axes.js";
import {cameraFor, project, upVector} from "./camera.js";
import {Tags, drawNames, drawTriad, strokeLines} from "./marks.js";
import {paint} from "./paint.js";
import {colour} from "./palette.js";
import {along, cross, dot, minus, norm, perpendicular, scaled, unit} from "./vector.js";
import {lengthText} from "./words.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./vector.js").Vector} Vector */

/**
 * @typedef {object} Pair
 * @property {import("./model.js").Entry} entry with the convex pieces in the place of shapes that are not convex
 * @property {import("./shapes.js").Shape[]} wholes those shapes, if there are pieces
 * @property {import("./axes.js").Body[]} bodies
 * @property {Vector} middle
 * @property {number} reach the radius of a ball about the middle that holds both
 */

/** @type {(pair: Pair, axis: Vector) => import("./axes.js").Shadow[]} */
export const shadowsOn = ({bodies, middle}, axis) => bodies.map(body => shadowOf(body, axis, middle));

/** @type {(pair: Pair, gap: number) => {text: string, phrase: string, tone: "good" | "caution" | "fault"}} */
export function verdictOn({entry}, gap) {
    if (Math.abs(gap) <= (entry.guard ?? 0)) return {text: "just touch", phrase: "just touch", tone: "caution"};
    const length = lengthText(Math.abs(gap), entry.scene);
    return gap > 0
        ? {text: `apart by ${length}`, phrase: `are apart by ${length}`, tone: "good"}
        : {text: `overlap by ${length}`, phrase: `overlap by ${length}`, tone: "fault"};
}

/**
 * In 2D the pair stays and the axis turns. In 3D the axis stays level and the pair turns.
 * @type {(pair: Pair, axis: Vector, width: number, height: number) => Camera}
 */
function cameraOnPair({entry: {scene}, middle, reach}, axis, width, height) {
    const camera = {...cameraFor(scene, width, height), center: middle, scale: Math.min(width, height) / 3 / reach};
    if (scene.dims === 2) return camera;
    const level = cross(upVector(scene.up), axis),
        away = norm(level) > 1e-6 ? unit(level) : perpendicular(axis);
    const down = along(scaled(cross(away, axis), Math.cos(0.4)), away, -Math.sin(0.4)),
        scale = Math.min(width, height) / 2.7 / reach;
    return {...camera, right: axis, down, scale, center: along(middle, down, 0.15 * reach)};
}

/** @type {(canvas: HTMLCanvasElement, pair: Pair, axis: Vector) => void} */
export function drawTheorem(canvas, pair, axis) {
    const {entry, wholes, middle, reach} = pair,
        {scene} = entry;
    const camera = cameraOnPair(pair, axis, canvas.clientWidth, canvas.clientHeight);
    const context = paint(canvas, camera, {scene, shapes: wholes, entry, marked: []});
    const aside = scene.dims === 3 ? camera.down : scaled(cross([0, 0, 1], axis), camera.down[1]);
    const shadows = shadowsOn(pair, axis),
        gap = gapBetween(shadows),
        {text, tone} = verdictOn(pair, gap);
    /** @type {(at: number, pixelsAside?: number) => import("./camera.js").Pixel} */
    const onAxis = (at, pixelsAside = 0) =>
        project(camera, along(along(middle, aside, 1.1 * reach + pixelsAside / camera.scale), axis, at));

    strokeLines(context, colour("muted"), 1.25, [onAxis(-9 * reach), onAxis(9 * reach)]);
    context.lineCap = "butt";
    shadows.forEach(({low, high, ends}, side) => {
        const tint = colour(side ? "b" : "a"),
            offset = side ? 5 : -5,
            stub = Math.max(0, 1.5 / camera.scale - (high - low) / 2);
        context.setLineDash([3, 4]);
        strokeLines(
            context,
            tint,
            1,
            ...ends.map(end => [project(camera, end), onAxis(dot(minus(end, middle), axis), offset)]),
        );
        context.setLineDash([]);
        strokeLines(context, tint, 7, [onAxis(low - stub, offset), onAxis(high + stub, offset)]);
    });
    const from = Math.max(shadows[0].low, shadows[1].low),
        to = Math.min(shadows[0].high, shadows[1].high);
    strokeLines(context, colour(tone), 3, [onAxis(from), onAxis(to)]);
    context.lineCap = "round";
    const tags = new Tags(context, camera);
    tags.add(onAxis((from + to) / 2), text, colour(tone), {
        heading: Math.atan2(dot(aside, camera.down), dot(aside, camera.right)),
        reach: 20,
    });
    drawNames(tags, entry);
    if (scene.dims === 3) drawTriad(context, camera);
}
