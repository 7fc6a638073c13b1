/** The words on the scene: its scale, the pointer's coordinates, and the labels of the shape under it. */
import {unproject} from "./camera.js";
import {fill, make, part} from "./dom.js";
import {roundBelow} from "./marks.js";
import {clamp} from "./vector.js";
import {lengthText, placeText} from "./words.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Pixel} Pixel */

const ROLE_WORDS = {object: "", terrain: "", boundary: "a boundary", unchecked: "not checked"};

/** @type {(camera: Camera, scene: import("./model.js").Scene) => void} */
export function showScale(camera, scene) {
    const length = roundBelow(130 / camera.scale);
    part("scale").style.width = `${length * camera.scale}px`;
    fill(part("scale"), lengthText(length, scene), scene.unit ? "" : ` unit${length === 1 ? "" : "s"}`);
}

/**
 * With as many decimals as a pixel resolves.
 * @type {(camera: Camera, pixel: Pixel | null) => void}
 */
export function showCoordinates(camera, pixel) {
    const decimals = clamp(Math.ceil(Math.log10(camera.scale)), 0, 50);
    fill(
        part("coordinates"),
        pixel &&
            unproject(camera, pixel)
                .slice(0, 2)
                .map(value => value.toFixed(decimals))
                .join(", "),
    );
}

/** @type {(camera: Camera, shape: import("./shapes.js").Shape | undefined, pixel: Pixel) => void} */
export function showLabels(camera, shape, [x, y]) {
    const tip = part("tip");
    tip.hidden = !shape;
    if (!shape) return;
    const {group} = shape;
    const lines = [
        shape.name && `name: ${shape.name}`,
        group.class && `class: ${group.class}`,
        group.layer && `layer: ${group.layer}`,
        ...shape.properties,
        ROLE_WORDS[group.role],
        shape.parts[0].kind === "extent" ? "too large for the page, so shown as its box" : "",
        placeText(group.file, shape.line),
    ];
    fill(tip, make("strong", {}, shape.id), ...lines.map(line => (line ? make("div", {}, line) : null)));
    tip.style.left = `${clamp(x + 14, 0, Math.max(0, camera.width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${y + 18 + tip.offsetHeight < camera.height ? y + 18 : Math.max(0, y - 12 - tip.offsetHeight)}px`;
}
