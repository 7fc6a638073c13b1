/** Paints a 2D scene, and finds the shape under the pointer. */
import {meetsView, projectBox} from "./camera.js";
import {colour, colourOfShape, toneOf} from "./palette.js";
import {Specks} from "./specks.js";
import {isLinework, pathsOf, traceArea, traceLinework} from "./trace.js";
import {diagonalOf, minus} from "./vector.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./model.js").Entry} Entry */
/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./paint.js").Sight} Sight */

const SPECK = 4;
const MOST_TINTED = 300;
const ROLE_ORDER = ["boundary", "terrain", "object", "unchecked"];

/** @type {(shape: Shape) => boolean} */
const isRay = shape => !shape.isPolygon && shape.parts[0].kind === "ray";

/** @type {(context: CanvasRenderingContext2D, camera: Camera, shape: Shape, strength: number) => void} */
function paintPlain(context, camera, shape, strength) {
    const {role} = shape.group;
    context.fillStyle = context.strokeStyle = colourOfShape(shape);
    for (const each of shape.parts) {
        const isLine = isLinework(each);
        context.beginPath();
        (isLine ? traceLinework : traceArea)(context, camera, each);
        if (!isLine && role !== "unchecked") {
            context.globalAlpha = strength * (role === "boundary" ? 0.04 : 0.24);
            context.fill();
        }
        const isDashed = role === "unchecked" || each.kind === "extent";
        context.globalAlpha = strength;
        context.lineWidth = isLine || role !== "object" ? 1.5 : 1;
        if (isDashed) context.setLineDash([6, 5]);
        context.stroke();
        if (isDashed) context.setLineDash([]);
    }
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, shapes: Shape[], strength: number) => void} */
export function paintBackdrop(context, camera, shapes, strength) {
    const specks = new Specks(camera);
    /** @type {Shape[]} */
    const outlined = [];
    for (const shape of shapes) {
        const bounds = projectBox(camera, shape.box);
        if (!meetsView(camera, bounds) && !isRay(shape)) continue;
        if (
            bounds[2] - bounds[0] > SPECK ||
            bounds[3] - bounds[1] > SPECK ||
            (!shape.isPolygon && isLinework(shape.parts[0]))
        )
            outlined.push(shape);
        else specks.add(bounds, colourOfShape(shape));
    }
    for (const role of ROLE_ORDER)
        for (const shape of outlined.filter(({group}) => group.role === role))
            paintPlain(context, camera, shape, strength);
    context.globalAlpha = strength;
    specks.drawOn(context);
    context.globalAlpha = 1;
}

/**
 * @type {(context: CanvasRenderingContext2D, paths: {area: Path2D, lines: Path2D}, tint: string, fill: number) => void}
 */
export function paintMarked(context, {area, lines}, tint, fill) {
    context.fillStyle = context.strokeStyle = tint;
    context.globalAlpha = fill;
    context.fill(area);
    context.globalAlpha = 1;
    context.lineWidth = 1.75;
    context.stroke(area);
    context.lineWidth = 2.5;
    context.stroke(lines);
}

/**
 * Fills what the two share, or what of the first is outside the second.
 * @type {(context: CanvasRenderingContext2D, camera: Camera, entry: Entry, areas: Path2D[]) => void}
 */
function paintFaultyArea(context, camera, entry, [first, second]) {
    if (!second || entry.across) return;
    const within = new Path2D(second);
    if (entry.status === "outside") within.rect(-50, -50, camera.width + 100, camera.height + 100);
    context.save();
    context.clip(within, entry.status === "outside" ? "evenodd" : "nonzero");
    context.fillStyle = colour(entry.passes ? "muted" : "fault");
    context.globalAlpha = 0.8;
    context.fill(first);
    context.restore();
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, entry: Entry) => void} */
function paintChosen(context, camera, entry) {
    const paths = entry.shapes.map(shape => pathsOf(camera, shape));
    for (let side = paths.length - 1; side >= 0; side--)
        paintMarked(
            context,
            paths[side],
            colour(side ? "b" : "a"),
            entry.shapes[side].group.role === "boundary" ? 0.07 : 0.2,
        );
    paintFaultyArea(
        context,
        camera,
        entry,
        paths.map(({area}) => area),
    );
    if (!entry.move) return;
    const moved = pathsOf({...camera, center: minus(camera.center, entry.move)}, entry.shapes[entry.mover ?? 0]);
    context.strokeStyle = colour(entry.mover ? "b" : "a");
    context.lineWidth = 1.25;
    context.setLineDash([2, 4]);
    context.stroke(moved.area);
    context.stroke(moved.lines);
    context.setLineDash([]);
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, entries: Entry[]) => void} */
function paintAllFaults(context, camera, entries) {
    const visible = entries
        .filter(({shapes, mover}) => {
            const {box} = shapes[mover ?? 0];
            return meetsView(camera, projectBox(camera, box)) && diagonalOf(box) * camera.scale > 2 * SPECK;
        })
        .slice(0, MOST_TINTED);
    const shapes = new Set(visible.flatMap(entry => entry.shapes));
    const paths = new Map([...shapes].map(shape => [shape, pathsOf(camera, shape)]));
    for (const entry of visible.reverse()) {
        const own = entry.shapes.flatMap(shape => paths.get(shape) ?? []);
        paintMarked(context, own[entry.mover ?? 0], colour(toneOf(entry)), 0.12);
        paintFaultyArea(
            context,
            camera,
            entry,
            own.map(({area}) => area),
        );
    }
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, sight: Sight) => void} */
export function paint2d(context, camera, {shapes, entry, marked}) {
    paintBackdrop(
        context,
        camera,
        entry ? shapes.filter(shape => !entry.shapes.includes(shape)) : shapes,
        entry ? 0.55 : 1,
    );
    if (entry) paintChosen(context, camera, entry);
    else paintAllFaults(context, camera, marked);
}

/**
 * The smallest shape at the centre of the camera. A boundary counts only at its edge.
 * @type {(context: CanvasRenderingContext2D, camera: Camera, shapes: Shape[]) => Shape | undefined}
 */
export function pick2d(context, camera, shapes) {
    const x = camera.width / 2,
        y = camera.height / 2;
    context.lineWidth = 7;
    return shapes
        .filter(shape => meetsView(camera, projectBox(camera, shape.box)) || isRay(shape))
        .sort((a, b) => diagonalOf(a.box) - diagonalOf(b.box))
        .find(shape => {
            const {area, lines} = pathsOf(camera, shape);
            return (
                context.isPointInStroke(lines, x, y) ||
                context.isPointInStroke(area, x, y) ||
                (shape.group.role !== "boundary" && context.isPointInPath(area, x, y))
            );
        });
}
