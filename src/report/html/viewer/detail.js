/** Above and below the scene: its name, the chosen finding in words, and the buttons that step and change the view. */
import {announce, byId, copyable, fill, make, part} from "./dom.js";
import {numberBadge} from "./list.js";
import {change, chooseScene, follow, state, step} from "./state.js";
import {hasTheorem} from "./theorem.js";
import {toneSign, verdictOf} from "./verdict.js";
import {counted, placeText, shapeLabel} from "./words.js";

/** @typedef {import("./model.js").Entry} Entry */

/** @type {(shape: import("./shapes.js").Shape, side: number) => HTMLElement} */
function shapeRow(shape, side) {
    const {layer, file} = shape.group;
    return make(
        "li",
        {},
        make("span", {class: `letter side-${side}`}, "AB"[side]),
        " ",
        make("span", {class: "name"}, make("b", {}, shapeLabel(shape)), layer ? ` on ${layer}` : ""),
        " ",
        file ? copyable(placeText(file, shape.line)) : null,
    );
}

/** @param {Entry} entry */
function describeEntry(entry) {
    const hasNoTheorem = state.wantsTheorem && !hasTheorem(entry);
    return [
        make("p", {class: "sentence"}, numberBadge(entry), " ", make("span", {id: "sentence"}, entry.sentence)),
        make("ul", {class: "pair"}, ...entry.shapes.map(shapeRow)),
        hasNoTheorem
            ? make(
                  "p",
                  {class: "hint"},
                  "The theorem is shown for two convex shapes that were tested against " +
                      "each other. For concave 2D shapes, a run with --explain adds the convex pieces that decided.",
              )
            : null,
    ];
}

/** @type {(scene: import("./model.js").Scene, model: import("./model.js").Model) => HTMLElement[]} */
function describeScene(scene, model) {
    const {tone} = verdictOf(model),
        listed = scene.entries.filter(entry => !entry.passes).length;
    const hasUnchecked = scene.shapes.some(shape => shape.group.role === "unchecked");
    const hasNotes = model.errors.count + model.warnings.count + model.leftOut.count > 0;
    const count = scene.findings ? `${counted(scene.findings, "finding")} here` : "No findings here";
    const sentences = [
        listed < scene.findings && `The worst ${counted(listed, "is", "are")} listed.`,
        scene.entries.length && "Choose a number in the picture or in the list.",
        hasUnchecked && "Dashed lines were not checked.",
        !scene.findings && hasNotes && "See Not checked before you rely on that.",
        scene.shapesLeftOut && `Not drawn, for want of room: ${counted(scene.shapesLeftOut, "shape")}.`,
        scene.shapesReduced &&
            `Coarse away from the findings, or only a dashed box: ${counted(scene.shapesReduced, "shape")}.`,
    ];
    const moves = scene.dims === 2 ? "Drag to pan" : "Drag to orbit, Shift and drag to pan";
    return [
        make(
            "p",
            {class: "sentence"},
            tone === "good" ? toneSign(tone) : null,
            make("span", {}, make("b", {}, `${count}. `), sentences.filter(Boolean).join(" ")),
        ),
        make(
            "p",
            {class: "hint"},
            `${moves}, scroll or pinch to zoom.`,
            make("span", {class: "keys"}, " Keys: J and K step, F fits, C closes in, T shows the theorem, / searches."),
        ),
    ];
}

/** @param {import("./model.js").Model} model */
export function startDetail(model) {
    part("previous").addEventListener("click", () => step(-1));
    part("next").addEventListener("click", () => step(1));
    part("overview").addEventListener("click", () => chooseScene(state.scene));
    part("show-scene").addEventListener("click", () => change({wantsTheorem: false}));
    part("show-theorem").addEventListener("click", () => change({wantsTheorem: true}));
    follow(["scene", "entry", "wantsTheorem", "matching"], () => {
        const {scene, entry, matching, wantsTheorem} = state;
        if (!scene) return;
        fill(part("scene-title"), scene.title);
        fill(part("detail"), ...(entry ? describeEntry(entry) : describeScene(scene, model)));
        part("overview").hidden = part("views").hidden = !entry;
        part("steps").hidden = !model.entries.length;
        part("show-scene").setAttribute("aria-pressed", String(!wantsTheorem));
        part("show-theorem").setAttribute("aria-pressed", String(wantsTheorem));
        byId("previous", HTMLButtonElement).disabled = !entry || !matching.some(other => other.number < entry.number);
        byId("next", HTMLButtonElement).disabled = !matching.some(other => other.number > (entry?.number ?? 0));
    });
    follow(["entry"], () => announce(state.entry ? `${state.entry.number}: ${state.entry.sentence}` : ""));
}
