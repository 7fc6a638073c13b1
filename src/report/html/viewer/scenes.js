/** The list of files and scenes, those with findings first, each with a small picture. */
import {button, fill, make, part} from "./dom.js";
import {onThemeChange, toneOf} from "./palette.js";
import {chooseScene, follow, state} from "./state.js";
import {paintThumbnail} from "./thumbnails.js";
import {countText, counted} from "./words.js";

/** @typedef {import("./model.js").Scene} Scene */

/** @typedef {{tone: string, text: string}} Doubt */

const SCENES_AT_ONCE = 100;

/**
 * Why a file's scenes may have faults that were not found. Past the notes that the page keeps, any file may.
 * @type {(file: Scene["file"], model: import("./model.js").Model) => Doubt | undefined}
 */
function doubtAbout(file, {run, errors, warnings, leftOut}) {
    const kinds = [
        {notes: errors, tone: "fault", text: "its file has errors"},
        {notes: warnings, tone: run.strict ? "fault" : "caution", text: "its file has warnings"},
        {notes: leftOut, tone: "caution", text: "part of its file was not checked"},
    ];
    const isCut = kinds.some(({notes}) => notes.count > notes.kept.length);
    return (
        kinds.find(({notes}) => notes.kept.some(note => note.file === file)) ??
        (isCut ? {tone: "caution", text: "see Not checked"} : undefined)
    );
}

/** @type {(scene: Scene, canvas: HTMLCanvasElement, doubt?: Doubt) => HTMLElement} */
function sceneItem(scene, canvas, doubt) {
    const own = scene.findings ? toneOf(scene.entries[0]) : "good",
        tone = doubt && own !== "fault" ? doubt.tone : own;
    const link = make(
        "a",
        {href: `#scene=${scene.number}`},
        canvas,
        make("b", {class: "title"}, scene.title),
        " ",
        make(
            "span",
            {class: `measure ${tone}`},
            scene.findings ? counted(scene.findings, "finding") : "no findings",
            doubt ? `; ${doubt.text}` : "",
        ),
        " ",
        make("span", {class: "where"}, counted(scene.shapes.length + scene.shapesLeftOut, "shape")),
    );
    link.addEventListener("click", event => {
        event.preventDefault();
        chooseScene(scene);
        part("stage").scrollIntoView({block: "nearest"});
    });
    return make("li", {}, link);
}

/** @param {import("./model.js").Model} model */
export function startScenes(model) {
    const {scenes, run} = model,
        list = part("scene-list");
    /** @type {Map<Element, Scene>} */
    const pictures = new Map();
    const observer = new IntersectionObserver(sightings => {
        for (const {target, isIntersecting} of sightings) {
            const scene = pictures.get(target);
            if (isIntersecting && scene && target instanceof HTMLCanvasElement) {
                observer.unobserve(target);
                paintThumbnail(target, scene, 112, 76);
            }
        }
    });
    const showMore = () => {
        for (const scene of scenes.slice(pictures.size, pictures.size + SCENES_AT_ONCE)) {
            const canvas = make("canvas", {"aria-hidden": "true"});
            pictures.set(canvas, scene);
            list.append(sceneItem(scene, canvas, doubtAbout(scene.file, model)));
            observer.observe(canvas);
        }
        const rest = scenes.length - pictures.size,
            missing = run.faultyScenesLeftOut + run.otherScenesLeftOut;
        fill(
            part("more-scenes"),
            rest ? button(`Show more (${countText(rest)})`, showMore) : null,
            missing
                ? make(
                      "p",
                      {class: "hint"},
                      `The page had no room for ${counted(missing, "more scene")}, ` +
                          `${countText(run.faultyScenesLeftOut)} of them with findings.`,
                  )
                : null,
        );
    };
    showMore();
    onThemeChange(() => pictures.forEach((_, canvas) => observer.observe(canvas)));
    follow(["scene"], () => {
        list.querySelector("[aria-current]")?.removeAttribute("aria-current");
        list.querySelector(`a[href="#scene=${state.scene?.number}"]`)?.setAttribute("aria-current", "true");
    });
}
