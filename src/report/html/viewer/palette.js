/** The colours of theme.css, for drawing on a canvas. */

/** @typedef {"paper" | "ink" | "muted" | "a" | "b" | "fault" | "caution" | "good" | "unchecked"} ColourName */

const LAYER_COLOURS = ["layer-0", "layer-1", "layer-2", "layer-3", "layer-4", "layer-5"];

/** @type {Map<string, number>} */
const layerNumbers = new Map();

/** @type {Record<string, string>} */
let knownColours = {};

/** @param {string} name */
function themeColour(name) {
    knownColours[name] ??= getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    return knownColours[name];
}

/**
 * As #rrggbb.
 * @type {(name: ColourName) => string}
 */
export const colour = themeColour;

/** @type {(hex: string) => number[]} */
export const channelsOf = hex => [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));

/**
 * The theme's name for the colour of a shape's layer.
 * @param {import("./shapes.js").Shape} shape
 */
export function colourNameOf({group, layer}) {
    if (group.role !== "object") return group.role === "boundary" ? "muted" : group.role;
    return LAYER_COLOURS[(layerNumbers.get(layer) ?? 0) % LAYER_COLOURS.length];
}

/** @type {(index: number) => string} */
export const nthColour = index => themeColour(LAYER_COLOURS[index % LAYER_COLOURS.length]);

/** @type {(shape: import("./shapes.js").Shape) => string} */
export const colourOfShape = shape => themeColour(colourNameOf(shape));

/** @type {(entry: import("./model.js").Entry) => "good" | "caution" | "fault"} */
export function toneOf({passes, warning, status}) {
    if (passes) return "good";
    return warning || status === "near" || status === "touch" ? "caution" : "fault";
}

/** @type {(() => void)[]} */
const repaints = [];

/** @type {(repaint: () => void) => void} */
export const onThemeChange = repaint => void repaints.push(repaint);

/** @param {string[]} layers */
export function startPalette(layers) {
    layers.forEach((layer, i) => layerNumbers.set(layer, i));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
        knownColours = {};
        repaints.forEach(repaint => repaint());
    });
}
