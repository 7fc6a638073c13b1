/** The shapes of a scene, from the rows and numbers that figure.c made of them. */
import {cornersOf, emptyBox, include, placed, vectorAt} from "./vector.js";
import {layerOf} from "./words.js";

/** @typedef {import("./vector.js").Box} Box */
/** @typedef {import("./vector.js").Vector} Vector */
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
 * @property {boolean} isPolygon it is surely one plain polygon, which can be known without making its parts
 * @property {Box} box a ray's is that of its origin
 */

/**
 * A shape's group, its parts, its id, its line, and perhaps its name and its properties.
 * @typedef {[number, [PartKind, number, ...number[]][], string, number, ...string[]]} Row
 */

const NUMBERS_IN_PART = {ray: 6, box: 12, mesh: 12, capsule: 6, cylinder: 9, extent: 6};

/** @type {Box} */
export const UNIT_BOX = {low: [-1, -1, -1], high: [1, 1, 1]};

/** @param {string} base64 */
export function bytesOf(base64) {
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

/** @type {(parts: Part[], dims: number) => Box} */
function boxOfParts(parts, dims) {
    const box = emptyBox();
    for (const each of parts) for (const point of framePoints(each)) include(box, point, each.radius);
    if (dims === 2) box.low[2] = box.high[2] = 0;
    return box;
}

/** @typedef {{groups: Group[], numbers: Float64Array, meshes: Mesh[], nextNumber: number, nextMesh: number}} Supply */

/** @type {(described: Row[1][0]) => number} */
function numberCount(described) {
    const kind = described[0];
    if (kind !== "rings" && kind !== "chain") return NUMBERS_IN_PART[kind];
    let count = 0;
    for (let i = 2; i < described.length; i++) count += 2 * Number(described[i]);
    return count;
}

/**
 * Most shapes of a large level are never more than a speck, so all but their boxes is made only when it is asked for.
 */
class StoredShape {
    /**
     * @param {Row} row
     * @param {Supply} supply the shape takes its share of it
     * @param {number} dims
     */
    constructor(row, supply, dims) {
        this.row = row;
        this.supply = supply;
        this.id = row[2];
        this.line = row[3];
        this.group = supply.groups[row[0]];
        this.layer = layerOf(this.group);
        this.firstNumber = supply.nextNumber;
        this.firstMesh = supply.nextMesh;
        /** @type {Part[] | null} */
        this.madeParts = null;
        for (const described of row[1]) {
            supply.nextNumber += numberCount(described);
            supply.nextMesh += Number(described[0] === "mesh");
        }
        this.isPolygon = row[1].length === 1 && row[1][0][0] === "rings" && row[1][0][1] === 0 && row[1][0][2] > 2;
        this.box = this.isPolygon
            ? boxOfCorners(supply.numbers, this.firstNumber, supply.nextNumber)
            : boxOfParts(this.parts, dims);
    }

    get name() {
        return this.row[4] ?? "";
    }

    get properties() {
        return this.row.slice(5).map(String);
    }

    /** @returns {Part[]} */
    get parts() {
        const {numbers, meshes} = this.supply;
        let {firstNumber: nextNumber, firstMesh: nextMesh} = this;
        return (this.madeParts ??= this.row[1].map(described => {
            const [kind, radius, ...counts] = described;
            const own = numbers.subarray(nextNumber, (nextNumber += numberCount(described)));
            return {kind, radius, counts, numbers: own, mesh: kind === "mesh" ? meshes[nextMesh++] : undefined};
        }));
    }
}

/** @type {(numbers: Float64Array, from: number, to: number) => Box} */
function boxOfCorners(numbers, from, to) {
    /** @type {Box} */
    const box = {low: [Infinity, Infinity, 0], high: [-Infinity, -Infinity, 0]};
    for (let i = from; i < to; i++) {
        const axis = (i - from) & 1;
        box.low[axis] = Math.min(box.low[axis], numbers[i]);
        box.high[axis] = Math.max(box.high[axis], numbers[i]);
    }
    return box;
}

/** @type {(data: import("./model.js").SceneData, groups: Group[], meshes: Mesh[]) => Shape[]} */
export function shapesOf(data, groups, meshes) {
    const numbers = new Float64Array(bytesOf(data.numbers));
    const supply = {groups, numbers, meshes: data.meshes.map(index => meshes[index]), nextNumber: 0, nextMesh: 0};
    return data.rows.map(row => new StoredShape(row, supply, data.dims));
}

/**
 * The same shape with other parts.
 * @type {(shape: Shape, parts: Part[], dims: number) => Shape}
 */
export const withParts = ({id, line, name, properties, group, layer}, parts, dims) => ({
    id,
    line,
    name,
    properties,
    group,
    layer,
    parts,
    isPolygon: false,
    box: boxOfParts(parts, dims),
});
