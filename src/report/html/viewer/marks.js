/** What is drawn over the scene: numbered pins, the move or the gap, the names of the pair, and the scale. */
import {isInView, project} from "./camera.js";
import {measureOf} from "./framing.js";
import {framePoints} from "./shapes.js";
import {colour, toneOf} from "./palette.js";
import {traceLine} from "./trace.js";
import {middleOf, placed, plus, vectorAt} from "./vector.js";
import {readable, shapeLabel, shortened} from "./words.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Pixel} Pixel */
/** @typedef {import("./model.js").Entry} Entry */
/** @typedef {{left: number, top: number, width: number, height: number, entry?: Entry}} Tag */

export const LABEL_FONT = "600 12px Inter, system-ui, sans-serif";
const TAG_HEIGHT = 22;
const MOST_PINS = 24;
const MOST_CAPTIONS = 8;
const MOST_DOTS = 1500;
const SAMPLED_VERTICES = 2000;

/** Places labels beside points, where no other label is. */
export class Tags {
    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Camera} camera
     */
    constructor(context, camera) {
        this.context = context;
        this.camera = camera;
        /** @type {Tag[]} */
        this.placed = [];
    }

    /**
     * Keeps labels from under an element that lies on the canvas.
     * @param {HTMLElement} element
     */
    avoid({offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height}) {
        this.placed.push({left, top, width, height});
    }

    /**
     * The entry whose label is there.
     * @param {Pixel} pixel
     */
    entryAt([x, y]) {
        return this.placed.find(
            ({left, top, width, entry}) =>
                entry && x > left - 6 && x < left + width + 6 && y > top - 6 && y < top + TAG_HEIGHT + 6,
        )?.entry;
    }

    /** @type {(anchor: Pixel, width: number, heading: number, reach: number) => Tag | undefined} */
    roomNear([x, y], width, heading, reach) {
        for (const turn of [0, 1, -1, 2, -2, 3, -3, 4]) {
            const dx = Math.cos(heading + (turn * Math.PI) / 4),
                dy = Math.sin(heading + (turn * Math.PI) / 4);
            const left = x + dx * reach + ((dx - 1) * width) / 2,
                top = y + dy * reach + ((dy - 1) * TAG_HEIGHT) / 2;
            const isFree = this.placed.every(
                other =>
                    other.top > top + TAG_HEIGHT + 2 ||
                    top > other.top + other.height + 2 ||
                    other.left > left + width + 2 ||
                    left > other.left + other.width + 2,
            );
            if (
                isFree &&
                isInView(this.camera, [left, top], 4) &&
                isInView(this.camera, [left + width, top + TAG_HEIGHT], 4)
            )
                return {left, top, width, height: TAG_HEIGHT};
        }
        return undefined;
    }

    /**
     * Returns whether there was room.
     * @type {(anchor: Pixel, text: string, tint: string, more: {heading?: number, reach: number, entry?: Entry}) =>
     *     boolean}
     */
    add(anchor, text, tint, {heading = -Math.PI / 4, reach, entry}) {
        const {context} = this,
            shown = readable(text);
        context.font = LABEL_FONT;
        const width = Math.max(TAG_HEIGHT, context.measureText(shown).width + 14);
        const tag = this.roomNear(anchor, width, heading, reach) ?? this.roomNear(anchor, width, heading, reach + 30);
        if (!tag) return false;
        this.placed.push({...tag, entry});
        const x = tag.left + tag.width / 2,
            y = tag.top + TAG_HEIGHT / 2,
            half = (tag.width - TAG_HEIGHT) / 2;
        strokeLines(context, tint, 1.25, [anchor, [x, y]]);
        strokeLines(context, tint, TAG_HEIGHT, [
            [x - half, y],
            [x + half + 0.01, y],
        ]);
        Object.assign(context, {fillStyle: colour("paper"), textAlign: "center", textBaseline: "middle"});
        context.fillText(shown, x, y + 0.5);
        return true;
    }
}

/** @type {(context: CanvasRenderingContext2D, tint: string, width: number, ...lines: Pixel[][]) => void} */
export function strokeLines(context, tint, width, ...lines) {
    context.beginPath();
    for (const line of lines) line.forEach((point, i) => (i ? context.lineTo(...point) : context.moveTo(...point)));
    context.strokeStyle = tint;
    context.lineWidth = width;
    context.stroke();
}

/**
 * With a halo, so that it shows on any colour.
 * @type {(context: CanvasRenderingContext2D, path: Path2D, tint: string, width: number) => void}
 */
function strokeHaloed(context, path, tint, width) {
    Object.assign(context, {strokeStyle: colour("paper"), lineWidth: width + 2.5}).stroke(path);
    Object.assign(context, {strokeStyle: tint, lineWidth: width}).stroke(path);
}

/** @type {(context: CanvasRenderingContext2D, at: Pixel, radius: number, tint: string) => void} */
function drawRing(context, [x, y], radius, tint) {
    const ring = new Path2D();
    ring.arc(x, y, radius, 0, 2 * Math.PI);
    strokeHaloed(context, ring, tint, 1.75);
}

/**
 * The worst get numbers, and the others dots.
 * @type {(tags: Tags, entries: Entry[]) => void}
 */
export function drawPins(tags, entries) {
    const {context, camera} = tags;
    const visible = entries.filter(entry => isInView(camera, project(camera, entry.at))).slice(0, MOST_DOTS);
    for (const entry of visible.slice(MOST_PINS)) {
        const [x, y] = project(camera, entry.at);
        context.fillStyle = colour(toneOf(entry));
        context.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
    const pinned = visible.slice(0, MOST_PINS);
    for (const entry of pinned) drawRing(context, project(camera, entry.at), 5, colour(toneOf(entry)));
    for (const entry of pinned) {
        const at = project(camera, entry.at),
            tint = colour(toneOf(entry));
        const isCaptioned =
            pinned.length <= MOST_CAPTIONS &&
            tags.add(at, `${entry.number} · ${entry.caption}`, tint, {entry, reach: 34, heading: -1.2});
        if (!isCaptioned) tags.add(at, String(entry.number), tint, {entry, reach: 16});
    }
}

/**
 * An arrow for the move, or a line with two bars for the gap; a ring if that would be too small to see.
 * @type {(context: CanvasRenderingContext2D, camera: Camera, entry: Entry) => void}
 */
export function drawMeasure(context, camera, entry) {
    const from = project(camera, entry.at),
        to = project(camera, plus(entry.at, measureOf(entry)));
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length < 7) {
        if (isInView(camera, from)) drawRing(context, from, 11, colour(toneOf(entry)));
        return;
    }
    const dx = (to[0] - from[0]) / length,
        dy = (to[1] - from[1]) / length,
        head = Math.min(9, length * 0.6);
    const path = new Path2D();
    traceLine(path, camera, from, to);
    for (const side of [-1, 1])
        if (entry.across)
            [from, to].forEach(([x, y]) => traceLine(path, camera, [x, y], [x - side * 6 * dy, y + side * 6 * dx]));
        else
            traceLine(path, camera, to, [
                to[0] - head * (dx + 0.55 * side * dy),
                to[1] - head * (dy - 0.55 * side * dx),
            ]);
    strokeHaloed(context, path, colour("ink"), 2);
}

/**
 * Points on the part, at which a label can point.
 * @type {(part: import("./shapes.js").Part) => import("./vector.js").Vector[]}
 */
function pointsOn(each) {
    const vertices = each.mesh?.vertices;
    if (!vertices) return framePoints(each);
    const stride = 3 * Math.ceil(vertices.length / 3 / SAMPLED_VERTICES);
    return Array.from({length: vertices.length / stride}, (_, i) =>
        placed(each.numbers, vectorAt(vertices, i * stride)),
    );
}

/**
 * Names each shape at its corner that is in view and farthest from the other, or if it has none, at the fault.
 * @type {(tags: Tags, entry: Entry) => void}
 */
export function drawNames(tags, entry) {
    const {camera} = tags;
    entry.shapes.forEach((shape, side) => {
        const other = entry.shapes[1 - side];
        const [x, y] = project(camera, other?.group.role === "object" ? middleOf(other.box) : entry.at);
        /** @type {(pixel: Pixel) => number} */
        const distance = pixel => Math.hypot(pixel[0] - x, pixel[1] - y) * (shape.group.role === "object" ? 1 : -1);
        const corners = shape.parts
            .flatMap(pointsOn)
            .map(point => project(camera, point))
            .filter(at => isInView(camera, at, 40));
        const isAtFarEnd = side === 1 && (entry.across || entry.status === "outside");
        const atFault = project(camera, isAtFarEnd ? plus(entry.at, measureOf(entry)) : entry.at);
        const anchor = corners.reduce(
            (best, corner) => (distance(corner) > distance(best) ? corner : best),
            corners[0] ?? atFault,
        );
        if (!isInView(camera, anchor)) return;
        tags.add(anchor, `${"AB"[side]} · ${shortened(shapeLabel(shape), 24)}`, colour(side ? "b" : "a"), {
            heading: Math.atan2(anchor[1] - y, anchor[0] - x),
            reach: corners.length ? 12 : 60,
        });
    });
}

/** @type {(tags: Tags, entry: Entry) => void} */
export function drawChosen(tags, entry) {
    const {context, camera} = tags;
    const at = project(camera, entry.at);
    const [x, y] = project(camera, middleOf(entry.shapes[entry.mover ?? 0].box));
    const heading = Math.atan2(at[1] - y, at[0] - x) - 0.4; // away from the shape, and off the line of its move
    drawNames(tags, entry);
    if (isInView(camera, at))
        tags.add(at, `${entry.number} · ${entry.caption}`, colour(toneOf(entry)), {heading, reach: 48});
    drawMeasure(context, camera, entry);
}

/**
 * The largest of 1, 2 and 5 times a power of ten that is no more than the value.
 * @param {number} value
 */
export function roundBelow(value) {
    const power = 10 ** Math.floor(Math.log10(value));
    return power * ([5, 2].find(factor => factor * power <= value) ?? 1);
}

/**
 * The directions of x, y and z, in the lower left corner.
 * @type {(context: CanvasRenderingContext2D, camera: Camera) => void}
 */
export function drawTriad(context, camera) {
    const x = 40,
        y = camera.height - 76;
    Object.assign(context, {font: LABEL_FONT, fillStyle: colour("muted"), textAlign: "center", textBaseline: "middle"});
    [..."xyz"].forEach((name, axis) => {
        const dx = camera.right[axis],
            dy = camera.down[axis];
        strokeLines(context, colour("muted"), 1.25, [
            [x, y],
            [x + 18 * dx, y + 18 * dy],
        ]);
        context.fillText(name, x + 27 * dx, y + 27 * dy);
    });
}
