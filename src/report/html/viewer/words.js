/** Numbers and users' text, as the page shows them. */

/** @typedef {import("./model.js").Scene} Scene */
/** @typedef {import("./shapes.js").Shape} Shape */

const UNSEEN = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.source;
const RIGHT_TO_LEFT_RUN = new RegExp(`${RIGHT_TO_LEFT}+(?: ${RIGHT_TO_LEFT}+)*`, "gu");

/**
 * Spells out control characters, and keeps a name that is written leftward from reordering the sentence around it.
 * @type {(text: string) => string}
 */
export const readable = text =>
    text
        .replace(UNSEEN, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)
        .replace(RIGHT_TO_LEFT_RUN, "\u2067$&\u2069");

/**
 * Cuts out the middle, since long names tend to differ at their ends.
 * @type {(text: string, most: number) => string}
 */
export function shortened(text, most) {
    const characters = [...text];
    return characters.length > most
        ? [...characters.slice(0, most / 2), "…", ...characters.slice(1 - most / 2)].join("")
        : text;
}

/** @type {(count: number) => string} */
export const countText = count => count.toLocaleString("en");

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) => `${countText(count)} ${count === 1 ? noun : plural}`;

/** @type {(value: number, digits?: number) => string} */
export const rounded = (value, digits = 4) => String(Number(value.toPrecision(digits)));

/** @type {(value: number, scene: Scene) => string} */
export const lengthText = (value, scene) => `${rounded(value)} ${scene.unit ?? ""}`.trim();

/** @type {(file: string | undefined, line: number) => string} */
export const placeText = (file, line) => `${file ?? ""}${file && line ? `:${line}` : ""}`;

/**
 * Its id, with its name or class.
 * @type {(shape: Shape) => string}
 */
export function shapeLabel(shape) {
    const more = [shape.name, shape.group.class].find(label => label && label !== shape.id);
    return more ? `${shape.id} (${more})` : shape.id;
}

/** @type {(group: import("./shapes.js").Group) => string} */
export function layerOf(group) {
    if (group.role === "unchecked") return "(not checked)";
    return group.layer ?? (group.role === "boundary" ? "(bounds)" : "(no layer)");
}
