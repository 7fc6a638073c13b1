/** Making elements. Text always goes in as text. */
import {readable} from "./words.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string | null)[]} children
 */
export function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    fill(element, ...children);
    return element;
}

/**
 * @param {Element} element
 * @param {(Node | string | null)[]} children
 */
export function fill(element, ...children) {
    element.replaceChildren();
    for (const child of children) if (child) element.append(typeof child === "string" ? readable(child) : child);
}

/**
 * An element of page.html.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) throw new TypeError(`#${id} is not a ${kind.name}`);
    return element;
}

/** @type {(id: string) => HTMLElement} */
export const part = id => byId(id, HTMLElement);

/** @type {(label: string, action: () => void, attributes?: Record<string, string>) => HTMLButtonElement} */
export function button(label, action, attributes = {}) {
    const element = make("button", {type: "button", ...attributes}, label);
    element.addEventListener("click", action);
    return element;
}

/**
 * Tells a screen reader.
 * @type {(text: string) => void}
 */
export const announce = text => fill(part("announcement"), text);

/**
 * A place in a file, and a button that copies it. Where the browser has no clipboard for us, it selects the text.
 * @param {string} place
 */
export function copyable(place) {
    const text = make("code", {}, place);
    const copy = button(
        "Copy",
        async () => {
            try {
                await navigator.clipboard.writeText(place);
                fill(copy, "Copied");
                announce(`Copied ${place}`);
            } catch {
                getSelection()?.selectAllChildren(text);
                fill(copy, "Selected");
            }
            setTimeout(() => fill(copy, "Copy"), 1500);
        },
        {"class": "small", "aria-label": `Copy ${readable(place)}`},
    );
    return make("span", {class: "place"}, text, copy);
}

/**
 * Gives a canvas so many pixels to each of the page's, clears it, and returns a context that draws in the page's.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 */
export function blankContext(canvas, {width, height}, density = devicePixelRatio) {
    canvas.width = Math.max(1, Math.round(width * density));
    canvas.height = Math.max(1, Math.round(height * density));
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(canvas.width / width, canvas.height / height);
    context.lineJoin = context.lineCap = "round";
    return context;
}

/**
 * Stretches the image to a left, top, width and height.
 * @type {(context: CanvasRenderingContext2D, image: ImageData, place: [number, number, number, number]) => void}
 */
export function drawPixels(context, image, place) {
    const sheet = Object.assign(document.createElement("canvas"), {width: image.width, height: image.height});
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingQuality = "high";
    context.drawImage(sheet, ...place);
}
