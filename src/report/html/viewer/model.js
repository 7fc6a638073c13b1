/** The data that data.c writes, and the scenes, shapes and entries that are made of it. */
import {cornersOf, emptyBox, include, includeBox, middleOf, placed, vectorAt} from "./vector.js";
import {layerOf} from "./words.js";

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
 * @typedef {{role: "object" | "terrain" | "boundary" | "unchecked", layer?: string, class?: string, file?: string}}
 *     Group
 */
/** @typedef {{vertices: Float64Array, triangles: Uint16Array | Uint32Array, box: Box}} Mesh */

/**
 * What a part's numbers are:
 * - rings, chain: x and y of each vertex, with `counts` of them in each ring
 * - ray: the origin and the direction
 * - box, mesh: the placement of the cube from -1 to 1, or of `mesh`
 * - capsule: the two ends
 * - cylinder: the two ends and the axis
 * - extent: the corners of the box that stands in for a shape too large to keep
 * @typedef {"rings" | "chain" | "ray" | "box" | "mesh" | "capsule" | "cylinder" | "extent"} PartKind
 * @typedef {{kind: PartKind, radius: number, counts: number[], numbers: Float64Array, mesh?: Mesh}} Part
 */

/**
 * @typedef {object} Shape
 * @property {string} id
 * @property {number} line
 * @property {string} name
 * @property {string[]} properties
 * @property {Group} group
 * @property {string} layer as the page names it
 * @property {Part[]} parts
 * @property {Box} box a ray's is that of its origin
 */

/**
 * @typedef {[number, [PartKind, number, ...number[]][], string, number, ...string[]]} Row
 * @typedef {object} SceneData
 * @property {2 | 3} dims
 * @property {string} [file]
 * @property {string} [id]
 * @property {string} [unit]
 * @property {"y" | "-y" | "z"} up
 * @property {number} findings
 * @property {number} shapesLeftOut
 * @property {number} shapesReduced
 * @property {Row[]} rows the group, the parts, the id, the line, the name and the properties of each shape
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

const NUMBERS_IN_PART = {ray: 6, box: 12, mesh: 12, capsule: 6, cylinder: 9, extent: 6};

/** @type {Box} */
export const UNIT_BOX = {low: [-1, -1, -1], high: [1, 1, 1]};

/** @param {string} base64 */
function bytesOf(base64) {
    const text = atob(base64),
        bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes.buffer;
}

/** @type {(vertices: Float64Array, triangles: Uint16Array | Uint32Array) => Mesh} */
export function meshOf(vertices, triangles) {
    const box = emptyBox();
    for (let i = 0; i < vertices.length; i += 3) include(box, vectorAt(vertices, i));
    return {vertices, triangles, box};
}

/**
 * Points whose hull, grown by the part's radius, holds the part.
 * @type {(part: Part) => Vector[]}
 */
export function framePoints({kind, numbers, mesh}) {
    switch (kind) {
        case "rings":
        case "chain": {
            const points = [];
            for (let i = 0; i < numbers.length; i += 2) points.push(vectorAt(numbers, i, 2));
            return points;
        }
        case "ray":
            return [vectorAt(numbers)];
        case "box":
        case "mesh":
            return cornersOf(mesh?.box ?? UNIT_BOX).map(corner => placed(numbers, corner));
        case "capsule":
        case "cylinder":
        case "extent":
            return [vectorAt(numbers), vectorAt(numbers, 3)];
    }
}

/**
 * It makes no vectors, which would be most of the work of opening a large level.
 * @type {(box: Box, part: Part) => void}
 */
function includeOutline({low, high}, {numbers, radius}) {
    for (let i = 0; i < numbers.length; i++) {
        low[i & 1] = Math.min(low[i & 1], numbers[i] - radius);
        high[i & 1] = Math.max(high[i & 1], numbers[i] + radius);
    }
}

/** @type {(parts: Part[], dims: number) => Box} */
export function boxOfParts(parts, dims) {
    const box = emptyBox();
    for (const each of parts) {
        if (each.counts.length) includeOutline(box, each);
        else for (const point of framePoints(each)) include(box, point, each.radius);
    }
    if (dims === 2) box.low[2] = box.high[2] = 0;
    return box;
}

/** @type {(data: SceneData, groups: Group[], meshes: Mesh[]) => Shape[]} */
function shapesOf(data, groups, meshes) {
    const numbers = new Float64Array(bytesOf(data.numbers));
    let nextNumber = 0,
        nextMesh = 0;
    return data.rows.map(([group, described, id, line, name = "", ...properties]) => {
        const parts = described.map(([kind, radius, ...counts]) => {
            const count =
                kind === "rings" || kind === "chain" ? 2 * counts.reduce((a, b) => a + b) : NUMBERS_IN_PART[kind];
            const mesh = kind === "mesh" ? meshes[data.meshes[nextMesh++]] : undefined;
            return {kind, radius, counts, numbers: numbers.subarray(nextNumber, (nextNumber += count)), mesh};
        });
        return {
            id,
            line,
            name,
            properties,
            parts,
            group: groups[group],
            layer: layerOf(groups[group]),
            box: boxOfParts(parts, data.dims),
        };
    });
}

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
