/** The view of the theorem: the list of candidate axes, and the controls that turn the axis by hand. */
import {bodyOf, candidateAxes, gapBetween} from "./axes.js";
import {upVector} from "./camera.js";
import {byId, fill, make, part} from "./dom.js";
import {pixelOf} from "./gestures.js";
import {meshOf, withParts} from "./shapes.js";
import {onThemeChange} from "./palette.js";
import {follow, state} from "./state.js";
import {drawTheorem, shadowsOn, verdictOn} from "./theorem_picture.js";
import {along, clamp, cross, dot, emptyBox, include, middleOf, minus, norm, scaled, vectorAt} from "./vector.js";
import {counted} from "./words.js";

/** @typedef {import("./model.js").Entry} Entry */
/** @typedef {import("./theorem_picture.js").Pair} Pair */
/** @typedef {import("./vector.js").Vector} Vector */

const DEGREE = Math.PI / 180;

/** @type {(entry: Entry | null) => boolean} */
export const hasTheorem = entry =>
    !!entry?.axis && (!!entry.pieces || (!entry.isRough && entry.shapes.every(({parts}) => parts.length === 1)));

/**
 * A triangle gets two faces. One with no area stands for a sphere or a capsule.
 * @type {(piece: {radius: number, vertices: number[][]}, dims: number) => import("./shapes.js").Part}
 */
function partOfPiece({radius, vertices}, dims) {
    const numbers = new Float64Array(vertices.flat());
    if (dims === 2) return {kind: "rings", radius, counts: [vertices.length], numbers};
    const [a, b, c] = vertices.map(vertex => vectorAt(vertex));
    if (!norm(cross(minus(b, a), minus(c, a))))
        return {kind: "capsule", radius, counts: [], numbers: new Float64Array([...a, ...(norm(minus(b, a)) ? b : c)])};
    const mesh = meshOf(numbers, Uint16Array.of(0, 1, 2, 0, 2, 1));
    return {kind: "mesh", radius: 0, counts: [], numbers: Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0), mesh};
}

/** @type {(entry: Entry) => Pair} */
function pairOf(entry) {
    const {dims} = entry.scene;
    const shapes =
        entry.pieces?.map((piece, side) => withParts(entry.shapes[side], [partOfPiece(piece, dims)], dims)) ??
        entry.shapes;
    const bodies = shapes.map((shape, side) => bodyOf(shape.parts[0], dims, "AB"[side], shapes[1 - side].box));
    const balls = bodies.flatMap(({points, radius}) => points.map(point => ({point, radius})));
    const middle = middleOf(balls.reduce((box, {point, radius}) => include(box, point, radius), emptyBox()));
    const reach = balls.reduce((most, {point, radius}) => Math.max(most, norm(minus(point, middle)) + radius), 0) || 1;
    return {
        entry: {...entry, shapes, move: undefined},
        wholes: entry.pieces ? entry.shapes : [],
        bodies,
        middle,
        reach,
    };
}

/**
 * Where an angle of 0, an angle of 90 and a tilt of 90 point.
 * @type {(scene: import("./model.js").Scene) => Vector[]}
 */
function anglesBasis({dims, up}) {
    const pole = upVector(dims === 2 ? "z" : up);
    return [[1, 0, 0], cross(pole, [1, 0, 0]), pole];
}

/** @type {(pair: Pair, shadows: import("./axes.js").Shadow[]) => HTMLElement} */
const shadowBars = ({reach}, shadows) =>
    make(
        "span",
        {"class": "shadows", "aria-hidden": "true"},
        ...shadows.map(({low, high}) =>
            make("i", {style: `margin-left:${50 + (50 * low) / reach}%;width:${(50 * (high - low)) / reach}%`}),
        ),
    );

/** @type {(pair: Pair, widest: number, count: number) => string} */
function conclusionOf(pair, widest, count) {
    const {phrase, tone} = verdictOn(pair, widest),
        subject = pair.wholes.length ? "The two pieces that decided" : "The shapes";
    if (tone === "good" && !pair.entry.across)
        return `${subject} ${phrase}. The shapes overlap all the same, since one reaches inside the other.`;
    if (tone === "good")
        return `One gap proves it. ${subject} ${phrase}, on the best of ${counted(count, "axis", "axes")}.`;
    return `No axis has a gap. ${subject} ${phrase}, on the best of ${counted(count, "axis", "axes")}.`;
}

export class Theorem {
    constructor() {
        this.canvas = byId("theorem-picture", HTMLCanvasElement);
        this.angle = byId("angle", HTMLInputElement);
        this.tilt = byId("tilt", HTMLInputElement);
        /** @type {Pair | null} */
        this.pair = null;
        /** @type {Vector} */
        this.axis = [1, 0, 0];
        this.frame = 0;

        follow(["entry", "wantsTheorem"], () => this.takeEntry());
        onThemeChange(() => this.redraw());
        new ResizeObserver(() => this.redraw()).observe(this.canvas);
        for (const slider of [this.angle, this.tilt])
            slider.addEventListener("input", () => this.turnTo(this.angle.valueAsNumber, this.tilt.valueAsNumber));
        this.canvas.addEventListener("pointerdown", event => this.canvas.setPointerCapture(event.pointerId));
        this.canvas.addEventListener("pointermove", event => event.buttons && this.dragAxis(event));
    }

    takeEntry() {
        const {entry, wantsTheorem} = state;
        this.pair = entry && wantsTheorem && hasTheorem(entry) ? pairOf(entry) : null;
        part("theorem").hidden = !this.pair;
        part("view").hidden = !!this.pair;
        if (this.pair && entry?.axis) this.listAxes(this.pair, entry.axis);
    }

    /**
     * Starts on the best axis.
     * @type {(pair: Pair, found: Vector) => void}
     */
    listAxes(pair, found) {
        const {axes, isComplete} = candidateAxes(pair.bodies, found);
        const shadows = axes.map(({direction}) => shadowsOn(pair, direction)),
            gaps = shadows.map(gapBetween);
        const best = gaps.findIndex(gap => gap >= Math.max(...gaps) - (pair.entry.guard ?? 0));
        const buttons = axes.map(({direction, name}, i) => {
            const {text, tone} = verdictOn(pair, gaps[i]);
            const item = make(
                "button",
                {type: "button"},
                make("span", {}, name, i === best ? make("b", {}, " best") : null),
                make("span", {class: `measure ${tone}`}, text),
                shadowBars(pair, shadows[i]),
            );
            item.addEventListener("click", () => this.setAxis(direction, item));
            return item;
        });
        fill(part("axes"), ...buttons.map(item => make("li", {}, item)));
        fill(
            part("conclusion"),
            axes.length ? conclusionOf(pair, gaps[best], axes.length) : "",
            isComplete ? "" : " There are more candidates than can be listed; the one that decided is among these.",
        );
        part("tilt-row").hidden = pair.entry.scene.dims === 2;
        this.setAxis(axes[best]?.direction ?? [1, 0, 0], buttons[best]);
    }

    /**
     * @param {Vector} axis
     * @param {HTMLElement} [item] its button in the list
     */
    setAxis(axis, item) {
        if (!this.pair) return;
        const [x, y, z] = anglesBasis(this.pair.entry.scene).map(direction => dot(direction, axis));
        this.angle.valueAsNumber = (Math.atan2(y, x) / DEGREE + 360) % 360;
        this.tilt.valueAsNumber = Math.asin(clamp(z, -1, 1)) / DEGREE;
        this.showAxis(axis, item);
    }

    /** @type {(angle: number, tilt: number) => void} */
    turnTo(angle, tilt) {
        if (!this.pair) return;
        this.angle.valueAsNumber = (angle + 720) % 360;
        this.tilt.valueAsNumber = tilt;
        const [x, y, z] = anglesBasis(this.pair.entry.scene),
            rise = this.tilt.valueAsNumber * DEGREE;
        const level = along(scaled(x, Math.cos(angle * DEGREE)), y, Math.sin(angle * DEGREE));
        this.showAxis(along(scaled(level, Math.cos(rise)), z, Math.sin(rise)));
    }

    /**
     * In 2D the axis keeps to the pointer's side of the pair.
     * @param {PointerEvent} event
     */
    dragAxis(event) {
        const [x, y] = pixelOf(this.canvas, event),
            {clientWidth: width, clientHeight: height} = this.canvas;
        const scene = this.pair?.entry.scene;
        if (scene?.dims === 3)
            this.turnTo(this.angle.valueAsNumber - event.movementX / 2, this.tilt.valueAsNumber + event.movementY / 2);
        else this.turnTo((Math.atan2(x - width / 2, y - height / 2) / DEGREE) * (scene?.up === "y" ? 1 : -1), 0);
    }

    /**
     * @param {Vector} axis
     * @param {HTMLElement} [item] its button in the list
     */
    showAxis(axis, item) {
        this.axis = axis;
        part("axes").querySelector("[aria-current]")?.removeAttribute("aria-current");
        item?.setAttribute("aria-current", "true");
        fill(part("angle-value"), `${this.angle.valueAsNumber.toFixed(1)}°`);
        fill(part("tilt-value"), `${this.tilt.valueAsNumber.toFixed(1)}°`);
        const verdict = this.pair && verdictOn(this.pair, gapBetween(shadowsOn(this.pair, axis)));
        fill(part("shadow-verdict"), verdict && `On this axis the shadows ${verdict.phrase}.`);
        this.redraw();
    }

    redraw() {
        cancelAnimationFrame(this.frame);
        this.frame = requestAnimationFrame(
            () => this.pair && this.canvas.clientWidth && drawTheorem(this.canvas, this.pair, this.axis),
        );
    }
}
