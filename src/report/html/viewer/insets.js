/** The two small views on the scene: a close-up of a fault too small to see, and a map of where the view is. */
import {cameraFor, project, projectBox, unproject} from "./camera.js";
import {blankContext, byId, fill, part} from "./dom.js";
import {closeUpOf} from "./framing.js";
import {drawMeasure, strokeLines} from "./marks.js";
import {paint} from "./paint.js";
import {colour} from "./palette.js";
import {countText, rounded} from "./words.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./paint.js").Sight} Sight */

const LEAST_MAGNIFICATION = 2.5;

/** @type {(camera: Camera, sight: Sight) => void} */
export function showCloseUp(camera, sight) {
    const size = Math.min(176, Math.round(camera.width / 3.4)),
        {entry} = sight;
    const near = entry && closeUpOf({...camera, width: size, height: size}, entry);
    part("close-up").hidden = !near || near.scale < LEAST_MAGNIFICATION * camera.scale;
    if (!near || part("close-up").hidden) return;
    const canvas = byId("close-up-view", HTMLCanvasElement);
    const [x, y] = project(camera, entry.at);
    part("view").classList.toggle("swapped", x > camera.width - size - 60 && y < size + 90);
    canvas.style.width = `${size}px`;
    drawMeasure(paint(canvas, near, {...sight, shapes: sight.scene.dims === 2 ? sight.shapes : []}), near, entry);
    fill(part("magnification"), `Close-up ×${countText(Number(rounded(near.scale / camera.scale, 2)))}`);
}

const mapPicture = document.createElement("canvas");

/**
 * What `mapPicture` shows.
 * @type {{shapes: Sight["shapes"], paper: string} | null}
 */
let mapped = null;

/**
 * Only in 2D, and only while much of the scene is out of view.
 * @type {(camera: Camera, sight: Sight) => void}
 */
export function showMap(camera, {scene, shapes}) {
    const canvas = byId("map", HTMLCanvasElement),
        [left, top, right, bottom] = projectBox(camera, scene.box);
    canvas.hidden = scene.dims === 3 || (right - left < 1.5 * camera.width && bottom - top < 1.5 * camera.height);
    if (canvas.hidden) return;
    const whole = cameraFor(scene, 148, 104);
    if (mapped?.shapes !== shapes || mapped.paper !== colour("paper"))
        paint(mapPicture, whole, {scene, shapes, entry: null, marked: []});
    mapped = {shapes, paper: colour("paper")};
    const context = blankContext(canvas, whole);
    context.drawImage(mapPicture, 0, 0, whole.width, whole.height);
    const [x, y] = project(whole, camera.center),
        [x1, y1] = project(whole, unproject(camera, [camera.width, camera.height]));
    const dx = Math.max(x1 - x, 3),
        dy = Math.max(y1 - y, 3);
    strokeLines(context, colour("ink"), 1.5, [
        [x - dx, y - dy],
        [x + dx, y - dy],
        [x + dx, y + dy],
        [x - dx, y + dy],
        [x - dx, y - dy],
    ]);
}
