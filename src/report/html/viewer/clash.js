/** Finds where a line of sight is inside both shapes of a pair, or inside the first and outside the second. */
import {Surfaces, rasterise} from "./raster.js";

/** @typedef {import("./solids.js").Solid} Solid */

/** Where lines of sight cross surfaces: for each pixel a list, the nearest first. */
class Crossings {
    /** @param {number} pixels */
    constructor(pixels) {
        this.firsts = new Int32Array(pixels);
        this.count = 1;
        this.depths = new Float64Array(1024);
        this.links = new Int32Array(2048); // the next crossing, and then the normal, the side and whether it enters
    }

    /** @type {(pixel: number, depth: number, facts: number) => void} */
    add(pixel, depth, facts) {
        if (this.count === this.depths.length) {
            const depths = new Float64Array(2 * this.count),
                links = new Int32Array(4 * this.count);
            depths.set(this.depths);
            links.set(this.links);
            Object.assign(this, {depths, links});
        }
        const {depths, links, firsts} = this,
            added = this.count++;
        let before = 0,
            after = firsts[pixel];
        for (; after && depths[after] < depth; after = links[2 * after]) before = after;
        depths[added] = depth;
        links[2 * added] = after;
        links[2 * added + 1] = facts;
        if (before) links[2 * before] = added;
        else firsts[pixel] = added;
    }
}

/**
 * Returns the near side of that volume. What is thinner than `least` pixels is taken for faces that mate. A line that
 * does not leave a shape as often as it enters it has met an open surface, and says nothing.
 * @type {(camera: import("./camera.js").Camera, solids: Solid[][], isOutside: boolean, least: number) => Surfaces}
 */
export function clashOf(camera, solids, isOutside, least) {
    const clash = new Surfaces(camera),
        crossings = new Crossings(clash.owners.length);
    solids.forEach((own, side) =>
        own.forEach(solid =>
            rasterise(camera, solid, (from, to, depth, slope, normal, isFront) => {
                for (let at = from; at < to; at++, depth += slope)
                    if (side === 0 || crossings.firsts[at])
                        crossings.add(at, depth, (normal << 2) | (side << 1) | Number(isFront));
            }),
        ),
    );
    const {firsts, depths, links} = crossings;
    for (let pixel = 0; pixel < firsts.length; pixel++) {
        let inFirst = 0,
            inSecond = 0,
            start = 0,
            found = 0;
        for (let at = firsts[pixel]; at; at = links[2 * at]) {
            const facts = links[2 * at + 1],
                turn = facts & 1 ? 1 : -1;
            inFirst += facts & 2 ? 0 : turn;
            inSecond += facts & 2 ? turn : 0;
            if (start && !found && depths[at] - depths[start] > least) found = start;
            start = inFirst > 0 && inSecond > 0 !== isOutside ? start || at : 0;
        }
        if (found && !inFirst && !inSecond) {
            clash.owners[pixel] = 1;
            clash.depths[pixel] = depths[found];
            clash.normals[pixel] = links[2 * found + 1] >> 2;
        }
    }
    return clash;
}
