/** The data that data.c writes, and the scenes and entries that are made of it. */
import {bytesOf, meshOf, shapesOf} from "./shapes.js";
import {emptyBox, include, includeBox, middleOf, vectorAt} from "./vector.js";
import {layerOf} from "./words.js";

/** @typedef {import("./shapes.js").Group} Group */
/** @typedef {import("./shapes.js").Row} Row */
/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./vector.js").Box} Box */
/** @typedef {import("./vector.js").Vector} Vector */

/**
 * @typedef {object} Run
 * @property {string} version
 * @property {boolean} strict whether a warning fails the run
 * @property {boolean} hasBaseline
 * @property {number} shapes
 * @property {number} findings
 * @property {number} failing the findings that are not only warnings
 * @property {number} known the findings that the baseline excused
 * @property {number} resolved
 * @property {number} explained the pairs that pass, and were explained
 * @property {number} faultyScenesLeftOut
 * @property {number} otherScenesLeftOut
 * @property {Record<string, number>} statuses
 */

/** @typedef {{file?: string, line: number, text: string}} Note */
/** @typedef {{count: number, kept: Note[]}} Notes */
/**
 * @typedef {object} SceneData
 * @property {2 | 3} dims
 * @property {string} [file]
 * @property {string} [id]
 * @property {string} [unit]
 * @property {"y" | "-y" | "z"} up
 * @property {number} findings
 * @property {number} shapesLeftOut
 * @property {number} shapesReduced
 * @property {Row[]} rows
 * @property {string} numbers
 * @property {number[]} meshes
 * @typedef {Omit<SceneData, "rows" | "numbers" | "meshes"> &
 *     {number: number, title: string, shapes: Shape[], entries: Entry[], box: Box}} Scene
 */

/**
 * @typedef {object} Verdict
 * @property {string} status
 * @property {string} verb
 * @property {string} caption
 * @property {string} sentence
 * @property {1} [mover] set if it is the second shape that a person would move
 * @property {true} [warning]
 * @property {true} [passes] it is no finding, and is here because it was explained
 * @property {true} [isRough] the page has less than the whole geometry of a shape
 * @property {number} [guard] the rounding within which shapes touch
 * @property {{radius: number, vertices: number[][]}[]} [pieces] the convex pieces or the triangles that decided
 */

/**
 * A finding or an explained pair. `at` is its place, and a gap runs from there to `across`. `axis` is set if the
 * theorem can be shown.
 * @typedef {Verdict & {number: number, scene: Scene, shapes: Shape[], at: Vector, across?: Vector, move?: Vector,
 *     axis?: Vector}} Entry
 * @typedef {Verdict & {scene: number, a: number, b?: number, at?: number[], across?: number[], move?: number[],
 *     axis?: number[]}} EntryData
 */

/**
 * @typedef {{run: Run, errors: Notes, warnings: Notes, leftOut: Notes, passedOver: Notes}} Account
 * @typedef {Account & {scenes: Scene[], entries: Entry[], layers: string[]}} Model `layers` are those of objects
 * @typedef {Account & {scenes: SceneData[], entries: EntryData[], groups: Group[],
 *     meshes: {indexBytes: number, vertices: string, triangles: string}[]}} Data
 */

/**
 * Pairs in a stream may have no id, and are then told apart by their lines.
 * @type {(scenes: Scene[]) => void}
 */
function giveTitles(scenes) {
    /** @type {Map<string | undefined, number>} */
    const unnamed = new Map();
    for (const {file, id} of scenes) unnamed.set(file, (unnamed.get(file) ?? 0) + Number(id === undefined));
    for (const scene of scenes) {
        const name = scene.id ?? (unnamed.get(scene.file) === 1 ? "" : `line ${scene.shapes[0].line}`);
        scene.title = [scene.file, name].filter(Boolean).join(" · ") || "all input";
    }
}

/** @type {(data: EntryData, number: number, scene: Scene) => Entry} */
function entryOf(data, number, scene) {
    /** @type {(values?: number[]) => Vector | undefined} */
    const vector = values => values && vectorAt(values, 0, values.length);
    const shapes = [data.a, data.b].flatMap(index => (index === undefined ? [] : [scene.shapes[index]]));
    return {
        ...data,
        number,
        scene,
        shapes,
        caption: data.caption.replace(/\d$/, digit => `${digit} ${scene.unit ?? ""}`.trim()),
        at: vector(data.at) ?? middleOf(shapes[0].box),
        across: vector(data.across),
        move: vector(data.move),
        axis: vector(data.axis),
    };
}

/** @type {(data: Data) => Model} */
export function modelOf({groups, meshes: packed, ...data}) {
    const meshes = packed.map(({indexBytes, vertices, triangles}) =>
        meshOf(
            new Float64Array(bytesOf(vertices)),
            new (indexBytes === 2 ? Uint16Array : Uint32Array)(bytesOf(triangles)),
        ),
    );
    /** @type {Scene[]} */
    const scenes = data.scenes.map((scene, i) => {
        const shapes = shapesOf(scene, groups, meshes);
        const box = shapes.reduce((all, shape) => includeBox(all, shape.box), emptyBox());
        return {...scene, rows: null, numbers: null, number: i + 1, title: "", shapes, entries: [], box};
    });
    giveTitles(scenes);
    const entries = data.entries.map((entry, i) => entryOf(entry, i + 1, scenes[entry.scene]));
    for (const entry of entries) {
        entry.scene.entries.push(entry);
        include(entry.scene.box, entry.at);
    }
    return {
        ...data,
        scenes,
        entries,
        layers: [...new Set(groups.filter(group => group.role === "object").map(layerOf))],
    };
}
