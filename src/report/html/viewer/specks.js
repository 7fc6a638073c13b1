/** Shapes too small to have an outline. They are set as pixels, which is far quicker than a call for each. */
import {drawPixels} from "./dom.js";
import {channelsOf} from "./palette.js";

export class Specks {
    /** @param {import("./camera.js").Camera} camera */
    constructor({width, height}) {
        this.width = width;
        this.height = height;
        /** @type {ImageData | null} */
        this.image = null;
        this.hex = "";
        this.channels = [0, 0, 0];
    }

    /** @type {(bounds: number[], hex: string) => void} */
    add(bounds, hex) {
        const {width, height} = this;
        const {data} = (this.image ??= new ImageData(width, height));
        if (hex !== this.hex) Object.assign(this, {hex, channels: channelsOf(hex)});
        const left = Math.round(bounds[0]);
        const top = Math.round(bounds[1]);
        const right = Math.min(Math.max(Math.round(bounds[2]), left + 1), width);
        const bottom = Math.min(Math.max(Math.round(bounds[3]), top + 1), height);
        for (let y = Math.max(top, 0); y < bottom; y++)
            for (let x = Math.max(left, 0), at = 4 * (y * width + x); x < right; x++, at += 4) {
                for (let channel = 0; channel < 3; channel++) data[at + channel] = this.channels[channel];
                data[at + 3] += (255 - data[at + 3]) / 2;
            }
    }

    /** @param {CanvasRenderingContext2D} context */
    drawOn(context) {
        if (this.image) drawPixels(context, this.image, [0, 0, this.width, this.height]);
    }
}
