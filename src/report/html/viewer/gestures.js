/** Turns the mouse, fingers and the wheel into drags, zooms, taps and hovering. */

/** @typedef {import("./camera.js").Pixel} Pixel */

/**
 * @typedef {object} GestureTaker
 * @property {(dx: number, dy: number, isPan: boolean) => void} drag `isPan` with Shift, another button, or two fingers
 * @property {(factor: number, about: Pixel) => void} zoom
 * @property {(at: Pixel) => void} tap
 * @property {(at: Pixel | null) => void} hover
 */

const TAP_SLACK = 5;

/** @type {(element: HTMLElement, event: MouseEvent) => Pixel} */
export function pixelOf(element, event) {
    const {left, top} = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
}

/** @type {(a: Pixel, b: Pixel) => number} */
const pixelsBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(element: HTMLElement, taker: GestureTaker) => void} */
export function watchGestures(element, taker) {
    /** @type {Map<number, Pixel>} */
    const pointers = new Map();
    let travel = 0;
    element.addEventListener("pointerdown", event => {
        element.setPointerCapture(event.pointerId);
        travel = pointers.size || event.button ? Infinity : 0;
        pointers.set(event.pointerId, pixelOf(element, event));
    });
    element.addEventListener("pointermove", event => {
        const before = pointers.get(event.pointerId),
            now = pixelOf(element, event);
        taker.hover(before ? null : now);
        if (!before) return;
        const other = [...pointers.values()].find(pixel => pixel !== before),
            share = other ? 0.5 : 1;
        pointers.set(event.pointerId, now);
        travel += pixelsBetween(before, now);
        taker.drag(
            (now[0] - before[0]) * share,
            (now[1] - before[1]) * share,
            !!other || event.shiftKey || event.buttons > 1,
        );
        if (other && pixelsBetween(before, other) > 0)
            taker.zoom(pixelsBetween(now, other) / pixelsBetween(before, other), [
                (now[0] + other[0]) / 2,
                (now[1] + other[1]) / 2,
            ]);
    });
    element.addEventListener("pointerup", event => {
        if (pointers.delete(event.pointerId) && travel < TAP_SLACK) taker.tap(pixelOf(element, event));
    });
    element.addEventListener("pointercancel", event => pointers.delete(event.pointerId));
    element.addEventListener("pointerleave", event => event.pointerType === "touch" || taker.hover(null));
    element.addEventListener("contextmenu", event => event.preventDefault());
    element.addEventListener("dblclick", event => taker.zoom(event.shiftKey ? 1 / 3 : 3, pixelOf(element, event)));
    element.addEventListener(
        "wheel",
        event => {
            event.preventDefault();
            const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
            taker.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.003)), pixelOf(element, event)); // Ctrl: a pinch
        },
        {passive: false},
    );
}
