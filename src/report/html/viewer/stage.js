/** The view of the scene: it holds the camera, moves it as the reader asks, and repaints. */
import {cameraFor, fitted, isInView, orbited, panned, project, upVector, zoomed} from "./camera.js";
import {blankContext, byId, fill, part} from "./dom.js";
import {closeUpOf, framingEntry} from "./framing.js";
import {watchGestures} from "./gestures.js";
import {showCloseUp, showMap} from "./insets.js";
import {Tags, drawChosen, drawPins, drawTriad} from "./marks.js";
import {paint, pick} from "./paint.js";
import {paintMarked} from "./paint2d.js";
import {colour, onThemeChange} from "./palette.js";
import {showCoordinates, showLabels, showScale} from "./readouts.js";
import {chooseEntry, follow, state} from "./state.js";
import {pathsOf} from "./trace.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Pixel} Pixel */
/** @typedef {import("./paint.js").Sight} Sight */

const SLOW_FRAME_MS = 30;
const REST_MS = 150;
const RADIANS_PER_PIXEL = 0.008;

/** @type {Record<string, Pixel>} */
const ARROW_DRAGS = {ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40]};

export class Stage {
    /** @param {import("./model.js").Scene} scene */
    constructor(scene) {
        this.picture = byId("picture", HTMLCanvasElement);
        this.overlay = byId("overlay", HTMLCanvasElement);
        /** @type {Sight} */
        this.sight = {scene, shapes: [], entry: null, marked: []};
        this.camera = this.painted = cameraFor(scene, 1, 1);
        /**
         * Those that `sight` leaves out.
         * @type {Set<string> | null}
         */
        this.hiddenLayers = null;
        /** @type {Tags | null} */
        this.tags = null;
        this.isFramed = true; // the reader has not moved the camera since the last choice
        this.paintMs = this.frame = this.restTimer = 0;

        follow(["scene", "hiddenLayers", "matching"], () => this.takeSight());
        follow(["scene", "entry", "shape"], () => this.frameChoice());
        onThemeChange(() => this.repaint());
        new ResizeObserver(() => this.resize()).observe(this.overlay);
        this.watchControls();
    }

    watchControls() {
        watchGestures(this.overlay, {
            drag: (dx, dy, isPan) => this.drag(dx, dy, isPan),
            zoom: (factor, about) => this.zoom(factor, about),
            tap: at => this.tap(at),
            hover: at => this.hover(at),
        });
        this.overlay.addEventListener("keydown", event => {
            if (event.key in ARROW_DRAGS) {
                event.preventDefault();
                this.drag(...ARROW_DRAGS[event.key], event.shiftKey);
            }
        });
        part("zoom-in").addEventListener("click", () => this.zoom(2));
        part("zoom-out").addEventListener("click", () => this.zoom(0.5));
        part("fit").addEventListener("click", () => this.fit());
        part("close-up").addEventListener("click", () => this.goCloseUp());
        part("upward").addEventListener("click", () => this.swapUpward());
    }

    takeSight() {
        const {entry, matching, hiddenLayers} = state,
            scene = state.scene ?? this.sight.scene;
        const isSame = scene === this.sight.scene && hiddenLayers === this.hiddenLayers;
        if (scene !== this.sight.scene) this.camera = cameraFor(scene, this.camera.width, this.camera.height);
        this.hiddenLayers = hiddenLayers;
        const shapes = isSame ? this.sight.shapes : scene.shapes.filter(shape => !hiddenLayers.has(shape.layer));
        const marked = matching.filter(
            each => each.scene === scene && !hiddenLayers.has(each.shapes[each.mover ?? 0].layer),
        );
        this.sight = {scene, shapes, entry, marked};
        this.repaint();
    }

    frameChoice() {
        const {
            camera,
            sight: {scene, entry},
        } = this;
        if (entry) this.camera = framingEntry(camera, entry);
        else this.camera = state.shape ? fitted(camera, state.shape.box, 0.4) : fitted(camera, scene.box, 0.84);
        this.isFramed = true;
        this.repaint();
    }

    resize() {
        const {clientWidth: width, clientHeight: height} = this.overlay;
        if (!width || !height) return;
        this.camera = {...this.camera, width, height};
        if (this.isFramed) this.frameChoice();
        this.render(false);
    }

    /** @param {Camera} camera */
    move(camera) {
        this.camera = camera;
        this.isFramed = false;
        this.repaint(this.paintMs > SLOW_FRAME_MS);
    }

    /** @type {(dx: number, dy: number, isPan: boolean) => void} */
    drag(dx, dy, isPan) {
        const {
            camera,
            sight: {scene},
        } = this;
        if (isPan || scene.dims === 2) this.move(panned(camera, dx, dy));
        else this.move(orbited(camera, dx * RADIANS_PER_PIXEL, dy * RADIANS_PER_PIXEL, upVector(scene.up)));
    }

    /**
     * Without a pixel, it closes in on the chosen fault if that is in view.
     * @param {number} factor
     * @param {Pixel} [about]
     */
    zoom(factor, about) {
        const {
                camera,
                sight: {scene, entry},
            } = this,
            fault = entry && project(camera, entry.at);
        about ??= fault && isInView(camera, fault) ? fault : [camera.width / 2, camera.height / 2];
        this.move(zoomed(camera, factor, about, scene.box));
    }

    fit() {
        this.move(fitted(this.camera, this.sight.scene.box, 0.84));
    }

    goCloseUp() {
        this.move((state.entry && closeUpOf(this.camera, state.entry)) ?? this.camera);
    }

    swapUpward() {
        const {scene} = this.sight;
        scene.up = scene.up === "z" ? "y" : "z";
        this.camera = cameraFor(scene, this.camera.width, this.camera.height);
        this.frameChoice();
    }

    /**
     * A tap on a pin, or on a shape that should move, chooses its finding.
     * @param {Pixel} at
     */
    tap(at) {
        const shape = pick(this.camera, this.sight, at);
        const isChosen = shape && state.entry?.shapes.includes(shape);
        const entry =
            this.tags?.entryAt(at) ??
            this.sight.marked.find(each => !isChosen && each.shapes[each.mover ?? 0] === shape);
        if (entry) chooseEntry(entry);
        else showLabels(this.camera, shape, at);
    }

    /** @param {Pixel | null} at */
    hover(at) {
        const isOnPin = at && this.tags?.entryAt(at);
        this.overlay.style.cursor = isOnPin ? "pointer" : "";
        showCoordinates(this.camera, this.sight.scene.dims === 2 ? at : null);
        showLabels(this.camera, at && !isOnPin ? pick(this.camera, this.sight, at) : undefined, at ?? [0, 0]);
    }

    repaint(isDraft = false) {
        cancelAnimationFrame(this.frame);
        clearTimeout(this.restTimer);
        part("view").setAttribute("aria-busy", "true");
        this.frame = requestAnimationFrame(() => this.render(isDraft));
    }

    /**
     * A draft of a 2D scene is the last picture, moved. The true one follows when the camera rests.
     * @param {boolean} isDraft
     */
    render(isDraft) {
        const {camera, painted, sight} = this,
            start = performance.now();
        cancelAnimationFrame(this.frame);
        clearTimeout(this.restTimer);
        if (this.overlay.clientWidth !== camera.width) return; // it is hidden, or resize() is about to be called
        if (isDraft && sight.scene.dims === 2) {
            const [x, y] = project(camera, painted.center);
            this.picture.style.transform =
                `translate(${x - camera.width / 2}px, ${y - camera.height / 2}px) ` +
                `scale(${camera.scale / painted.scale})`;
        } else {
            paint(this.picture, camera, {...sight, isDraft});
            this.picture.style.transform = "";
            this.painted = camera;
        }
        if (!isDraft) showCloseUp(camera, sight);
        showMap(camera, sight);
        this.drawOverlay();
        if (isDraft) {
            this.restTimer = setTimeout(() => this.render(false), REST_MS);
            return;
        }
        this.paintMs = performance.now() - start;
        part("view").setAttribute("aria-busy", "false");
    }

    drawOverlay() {
        const {camera, sight} = this,
            {scene, entry, marked} = sight,
            context = blankContext(this.overlay, camera);
        this.tags = new Tags(context, camera);
        for (const id of ["close-up", "map", "tools"]) this.tags.avoid(part(id));
        if (state.shape) paintMarked(context, pathsOf(camera, state.shape), colour("unchecked"), 0.15);
        if (entry) drawChosen(this.tags, entry);
        else drawPins(this.tags, marked);
        if (scene.dims === 3) drawTriad(context, camera);
        part("tip").hidden = true;
        part("upward").hidden = scene.dims === 2;
        fill(part("upward"), `${scene.up} up`);
        showScale(camera, scene);
    }
}
