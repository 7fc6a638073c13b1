/**
 * Paints a 3D scene, with the chosen pair and its clash seen through all else, and finds the shape under the pointer.
 */
import {meetsView, projectBox, unproject} from "./camera.js";
import {clashOf} from "./clash.js";
import {drawPixels} from "./dom.js";
import {paintBackdrop, paintMarked} from "./paint2d.js";
import {channelsOf, colour, colourOfShape, nthColour} from "./palette.js";
import {Surfaces} from "./raster.js";
import {shade} from "./shading.js";
import {withParts} from "./shapes.js";
import {solidOf, solidOfBox} from "./solids.js";
import {isLinework, pathsOf} from "./trace.js";
import {diagonalOf, norm} from "./vector.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./model.js").Entry} Entry */
/** @typedef {import("./shapes.js").Shape} Shape */

const MOST_PIXELS = 1800000;
const MOST_PIXELS_IN_DRAFT = 250000;
const MOST_TRIANGLES_IN_DRAFT = 500000;
const COST_OF_A_PART = 60; // in triangles
const MOST_CLASHES = 12;
const MOST_COLOURED_PARTS = 300;

/** @type {(shape: Shape, camera: Camera) => import("./solids.js").Solid[]} */
const solidsOf = (shape, camera) =>
    shape.parts.filter(each => !isLinework(each) && each.kind !== "rings").map(each => solidOf(each, camera.scale));

/**
 * Past `most` triangles shapes become boxes, and then are left out.
 * @type {(camera: Camera, shapes: Shape[], most?: number, front?: Surfaces) => Surfaces}
 */
function surfacesOf(camera, shapes, most = Infinity, front = undefined) {
    const surfaces = new Surfaces(camera, front);
    let spent = 0;
    for (let i = 0; i < shapes.length && spent < 1.5 * most; i++) {
        const shape = shapes[i];
        if (!meetsView(camera, projectBox(camera, shape.box))) continue;
        for (const solid of spent < most ? solidsOf(shape, camera) : [solidOfBox(shape.box)]) {
            surfaces.add(solid, i + 1, shape.group.role === "boundary");
            spent += solid.mesh.triangles.length / 3 + COST_OF_A_PART;
        }
    }
    return surfaces;
}

/**
 * Works only within the part of the image that both shapes may cover.
 * @type {(image: ImageData, camera: Camera, entry: Entry) => void}
 */
function shadeClash(image, camera, entry) {
    const isOutside = entry.status === "outside";
    if (entry.shapes.length < 2 || entry.across || entry.status === "touch" || entry.passes) return;
    const bounds = [
        [0, 0, camera.width, camera.height],
        ...entry.shapes.slice(0, isOutside ? 1 : 2).map(shape => projectBox(camera, shape.box)),
    ];
    const [left, top] = [0, 1].map(i => Math.floor(Math.max(...bounds.map(each => each[i]))));
    const [right, bottom] = [2, 3].map(i => Math.ceil(Math.min(...bounds.map(each => each[i]))));
    if (left >= right || top >= bottom) return;
    const within = {
        ...camera,
        center: unproject(camera, [(left + right) / 2, (top + bottom) / 2]),
        width: right - left,
        height: bottom - top,
    };
    const rounding = 1e-4 * Math.min(...entry.shapes.map(shape => diagonalOf(shape.box)));
    const least = Math.min(rounding, entry.move ? norm(entry.move) / 4 : Infinity) * camera.scale;
    const clash = clashOf(
        within,
        entry.shapes.map(shape => solidsOf(shape, camera)),
        isOutside,
        least,
    );
    const fault = channelsOf(colour("fault"));
    shade(image, clash, {colours: [fault], ink: fault, opacity: 0.92, corner: [left, top]});
}

/**
 * The larger shape is the fainter, since it may hold the other.
 * @type {(image: ImageData, camera: Camera, entry: Entry) => void}
 */
function shadeChosen(image, camera, entry) {
    const surfaces = entry.shapes.map(shape => surfacesOf(camera, [shape]));
    const sizes = entry.shapes.map(shape => diagonalOf(shape.box));
    const smaller = Number(sizes[1] < sizes[0]);
    for (const side of surfaces.length > 1 ? [1 - smaller, smaller] : [0])
        shade(image, surfaces[side], {
            colours: [channelsOf(colour(side ? "b" : "a"))],
            ink: channelsOf(colour("ink")),
            opacity: side === smaller ? 0.72 : 0.28,
            rival: surfaces[1 - side],
        });
    shadeClash(image, camera, entry);
}

/**
 * Pale colours of the layers, or of the parts where there are none.
 * @type {(shapes: Shape[], scene: import("./model.js").Scene) => number[][]}
 */
function surfaceColours(shapes, scene) {
    const paper = channelsOf(colour("paper"));
    const places = new Map(
        scene.shapes.length <= MOST_COLOURED_PARTS ? scene.shapes.map((shape, i) => [shape, i]) : [],
    );
    /** @type {Map<string, number[]>} */
    const mixed = new Map();
    return shapes.map(shape => {
        const {role, layer} = shape.group;
        const hex = role === "object" && layer === undefined ? nthColour(places.get(shape) ?? 0) : colourOfShape(shape);
        const strength = role === "boundary" ? 0.15 : 0.5;
        const known = mixed.get(hex) ?? channelsOf(hex).map((value, i) => paper[i] + (value - paper[i]) * strength);
        mixed.set(hex, known);
        return known;
    });
}

/**
 * The shape behind the nearest shows faintly, so that a housing does not hide all that is in it.
 * @type {(image: ImageData, camera: Camera, shapes: Shape[], sight: import("./paint.js").Sight) => void}
 */
function shadeBackdrop(image, camera, shapes, {scene, entry, isDraft}) {
    const finish = {colours: surfaceColours(shapes, scene), ink: channelsOf(colour("ink"))};
    const front = surfacesOf(camera, shapes, isDraft ? MOST_TRIANGLES_IN_DRAFT : Infinity);
    shade(image, front, {...finish, opacity: entry ? 0.18 : 1});
    if (!isDraft && shapes.length <= MOST_COLOURED_PARTS)
        shade(image, surfacesOf(camera, shapes, Infinity, front), {...finish, opacity: entry ? 0.1 : 0.24});
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, sight: import("./paint.js").Sight) => void} */
export function paint3d(context, camera, sight) {
    const {shapes, entry, marked, isDraft} = sight;
    const room = Math.sqrt((isDraft ? MOST_PIXELS_IN_DRAFT : MOST_PIXELS) / (camera.width * camera.height));
    const density = Math.min(room, Math.max(devicePixelRatio, 1.5));
    const fine = {
        ...camera,
        scale: camera.scale * density,
        width: Math.ceil(camera.width * density),
        height: Math.ceil(camera.height * density),
    };
    const image = new ImageData(fine.width, fine.height);
    new Uint32Array(image.data.buffer).fill(
        new Uint32Array(Uint8Array.of(...channelsOf(colour("paper")), 255).buffer)[0],
    );
    const others = shapes.filter(shape => !entry?.shapes.includes(shape));
    shadeBackdrop(image, fine, others, sight);
    if (entry) shadeChosen(image, fine, entry);
    else if (!isDraft) marked.slice(0, MOST_CLASHES).forEach(each => shadeClash(image, fine, each));

    const width = image.width / density,
        height = image.height / density;
    drawPixels(context, image, [(camera.width - width) / 2, (camera.height - height) / 2, width, height]);

    const linework = others.filter(shape => shape.parts.some(isLinework));
    paintBackdrop(
        context,
        camera,
        linework.map(shape => withParts(shape, shape.parts.filter(isLinework), 3)),
        entry ? 0.4 : 1,
    );
    entry?.shapes.forEach((shape, side) => paintMarked(context, pathsOf(camera, shape), colour(side ? "b" : "a"), 0));
}

/**
 * The nearest solid at the centre of the camera.
 * @type {(camera: Camera, shapes: Shape[]) => Shape | undefined}
 */
export const pick3d = (camera, shapes) => shapes[surfacesOf({...camera, width: 1, height: 1}, shapes).owners[0] - 1];
