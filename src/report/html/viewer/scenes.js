/** The list of files and scenes, those with findings first, each with a small picture. */
import {button, fill, make, part} from "./dom.js";
import {onThemeChange, toneOf} from "./palette.js";
import {chooseScene, follow, state} from "./state.js";
import {paintThumbnail} from "./thumbnails.js";
import {countText, counted} from "./words.js";

/** @typedef {import("./model.js").Scene} Scene */

const SCENES_AT_ONCE = 100;

/** @type {(scene: Scene, canvas: HTMLCanvasElement, hasErrors: boolean) => HTMLElement} */
function sceneItem(scene, canvas, hasErrors) {
    const tone = scene.findings ? toneOf(scene.entries[0]) : "good";
    const link = make(
        "a",
        {href: `#scene=${scene.number}`},
        canvas,
        make("b", {class: "title"}, scene.title),
        " ",
        make(
            "span",
            {class: `measure ${hasErrors ? "fault" : tone}`},
            scene.findings ? counted(scene.findings, "finding") : "no findings",
            hasErrors ? "; its file has errors" : "",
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
export function startScenes({scenes, run, errors}) {
    const list = part("scene-list"),
        faultyFiles = new Set(errors.kept.map(note => note.file));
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
            list.append(sceneItem(scene, canvas, faultyFiles.has(scene.file)));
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
