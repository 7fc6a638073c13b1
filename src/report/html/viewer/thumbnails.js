/** Small pictures of scenes, and the strip of them that shows where else there are findings. */
import {cameraFor, project} from "./camera.js";
import {fill, make, part} from "./dom.js";
import {LABEL_FONT, strokeLines} from "./marks.js";
import {paint} from "./paint.js";
import {colour, onThemeChange, toneOf} from "./palette.js";
import {chooseScene, follow, state} from "./state.js";

/** @typedef {import("./model.js").Scene} Scene */

const MOST_IN_STRIP = 8;
const MOST_THUMBNAIL_DOTS = 50;
const MOST_THUMBNAIL_NUMBERS = 4;

/** @type {(canvas: HTMLCanvasElement, scene: Scene, width: number, height: number) => void} */
export function paintThumbnail(canvas, scene, width, height) {
    const camera = cameraFor(scene, width, height);
    const context = paint(canvas, camera, {scene, shapes: scene.shapes, entry: null, marked: [], isDraft: true});
    Object.assign(context, {font: LABEL_FONT.replace("12px", "10px"), textAlign: "center", textBaseline: "middle"});
    for (const entry of scene.entries.slice(0, MOST_THUMBNAIL_DOTS).reverse()) {
        const [x, y] = project(camera, entry.at);
        const hasNumber = scene.entries.length <= MOST_THUMBNAIL_NUMBERS && entry.number < 100;
        strokeLines(context, colour(toneOf(entry)), hasNumber ? 16 : 5, [
            [x, y],
            [x + 0.01, y],
        ]);
        context.fillStyle = colour("paper");
        context.fillText(hasNumber ? String(entry.number) : "", x, y + 0.5);
    }
}

/**
 * It shows while no finding is chosen, if several scenes have some.
 * @param {Scene[]} scenes
 */
export function startStrip(scenes) {
    const faulty = scenes.filter(scene => scene.entries.length).slice(0, MOST_IN_STRIP);
    if (faulty.length < 2) return;
    const items = faulty.map(scene => {
        const canvas = make("canvas");
        const name = scene.title.slice((scene.file ?? "").lastIndexOf("/") + 1);
        const item = make("button", {type: "button"}, canvas, make("span", {}, name));
        item.addEventListener("click", () => chooseScene(scene));
        return {scene, canvas, item};
    });
    const paintAll = () => items.forEach(({canvas, scene}) => setTimeout(() => paintThumbnail(canvas, scene, 136, 76)));
    fill(part("strip"), ...items.map(({item}) => item));
    paintAll();
    onThemeChange(paintAll);
    follow(["scene", "entry"], () => {
        part("strip").hidden = !!state.entry;
        for (const {scene, item} of items) item.ariaCurrent = scene === state.scene ? "true" : null;
    });
}
