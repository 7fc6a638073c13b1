/** Triangles for the 3D parts that come without any. */
import {UNIT_BOX, meshOf} from "./shapes.js";
import {along, cornersOf, cross, minus, norm, perpendicular, scaled, unit, vectorAt} from "./vector.js";

/** @typedef {import("./shapes.js").Mesh} Mesh */
/** @typedef {{mesh: Mesh, placement: ArrayLike<number>}} Solid */

const CUBE = meshOf(
    new Float64Array(cornersOf(UNIT_BOX).flat()),
    new Uint16Array([
        0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
    ]),
);

/**
 * Turns a profile of radii and heights, from the bottom up, about z.
 * @type {(profile: number[][], sides: number) => Mesh}
 */
function revolved(profile, sides) {
    const vertices = new Float64Array(3 * sides * profile.length);
    const triangles = new Uint32Array(6 * sides * (profile.length - 1));
    profile.forEach(([radius, z], row) => {
        for (let side = 0; side < sides; side++) {
            const angle = (2 * Math.PI * side) / sides,
                at = row * sides + side,
                next = row * sides + ((side + 1) % sides);
            vertices.set([radius * Math.cos(angle), radius * Math.sin(angle), z], 3 * at);
            if (row < profile.length - 1) triangles.set([at, next, next + sides, at, next + sides, at + sides], 6 * at);
        }
    });
    return meshOf(vertices, triangles);
}

/**
 * Of radius 1.
 * @type {(isCapsule: boolean, height: number, sides: number) => Mesh}
 */
function roundMesh(isCapsule, height, sides) {
    if (!isCapsule)
        return revolved(
            [
                [0, 0],
                [1, 0],
                [1, height],
                [0, height],
            ],
            sides,
        );
    const steps = sides / 4;
    const cap = Array.from({length: steps + 1}, (_, i) => [
        Math.sin(((i / steps) * Math.PI) / 2),
        Math.cos(((i / steps) * Math.PI) / 2),
    ]);
    return revolved([...cap.map(([r, z]) => [r, -z]), ...cap.reverse().map(([r, z]) => [r, height + z])], sides);
}

/** @type {Map<string, Mesh>} */
const roundMeshes = new Map();

/**
 * A round part gets more sides as it grows on the screen.
 * @type {(part: import("./shapes.js").Part, scale: number) => Solid}
 */
export function solidOf({kind, radius, numbers, mesh}, scale) {
    if (kind === "box" || kind === "mesh") return {mesh: mesh ?? CUBE, placement: numbers};
    const from = vectorAt(numbers),
        span = minus(vectorAt(numbers, 3), from),
        isCapsule = kind === "capsule";
    const axis = isCapsule ? unit(norm(span) ? span : [0, 0, 1]) : vectorAt(numbers, 6),
        x = perpendicular(axis);
    const sides = Math.min(2 ** Math.ceil(Math.log2(8 + 5 * Math.sqrt(radius * scale))), isCapsule ? 512 : 1024);
    const height = isCapsule ? norm(span) / radius : 1,
        key = `${kind} ${sides} ${height}`;
    if (roundMeshes.size > 64) roundMeshes.clear();
    const round = roundMeshes.get(key) ?? roundMesh(isCapsule, height, sides);
    roundMeshes.set(key, round);
    const z = isCapsule ? scaled(axis, radius) : span;
    return {mesh: round, placement: [...scaled(x, radius), ...scaled(cross(axis, x), radius), ...z, ...from]};
}

/** @type {(box: import("./vector.js").Box) => Solid} */
export function solidOfBox({low, high}) {
    const half = scaled(minus(high, low), 0.5);
    return {mesh: CUBE, placement: [half[0], 0, 0, 0, half[1], 0, 0, 0, half[2], ...along(low, half, 1)]};
}
