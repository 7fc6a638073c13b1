/**
 * What was not checked: the messages with their places, what the readers left out, the baseline, and the page's own
 * cuts.
 */
import {button, copyable, fill, make, part} from "./dom.js";
import {chooseScene} from "./state.js";
import {omissionsOf} from "./verdict.js";
import {countText, counted, placeText} from "./words.js";

/** @typedef {import("./model.js").Model} Model */

/**
 * Goes to the shape on the note's line, or else to its file.
 * @type {(note: import("./model.js").Note, scenes: Model["scenes"]) => void}
 */
function showNote({file, line}, scenes) {
    for (const scene of scenes) {
        const shape = scene.shapes.find(each => each.line === line && each.group.file === file);
        if (shape) {
            chooseScene(scene, shape);
            return;
        }
    }
    chooseScene(scenes[0]);
}

/** @type {(model: Model, notes: import("./model.js").Notes, heading: string, tone: string) => HTMLElement | null} */
function notesSection(model, {count, kept}, heading, tone) {
    const items = kept.map(note => {
        const scenes = model.scenes.filter(scene => note.file && scene.file === note.file);
        const show = () => {
            showNote(note, scenes);
            part("stage").scrollIntoView({block: "nearest"});
        };
        return make(
            "li",
            {class: tone},
            make("p", {}, note.text),
            note.file ? copyable(placeText(note.file, note.line)) : null,
            scenes.length ? button("Show", show, {class: "small"}) : null,
        );
    });
    if (count > kept.length) items.push(make("li", {}, `And ${countText(count - kept.length)} more.`));
    return count
        ? make("section", {}, make("h2", {}, `${heading} (${countText(count)})`), make("ul", {}, ...items))
        : null;
}

/** @type {(heading: string, sentences: string[]) => HTMLElement | null} */
const plainSection = (heading, sentences) =>
    sentences.length
        ? make(
              "section",
              {},
              make("h2", {}, heading),
              make("ul", {}, ...sentences.map(text => make("li", {}, make("p", {}, text)))),
          )
        : null;

/** @param {Model} model */
export function showNotes(model) {
    const {run} = model;
    const baseline =
        `The baseline excused ${counted(run.known, "known finding")}, which the page does not show. ` +
        `${counted(run.resolved, "finding of it is", "findings of it are")} now resolved.`;
    const sections = [
        notesSection(model, model.errors, "Errors", "fault"),
        notesSection(model, model.warnings, run.strict ? "Warnings, which fail under --strict" : "Warnings", "caution"),
        notesSection(model, model.leftOut, "Left out, though it may be geometry", "caution"),
        plainSection("Baseline", run.hasBaseline ? [baseline] : []),
        plainSection("Checked, but left out of this page", omissionsOf(model)),
        notesSection(model, model.passedOver, "Passed over as harmless, or by request", "plain"),
    ];
    fill(
        part("notes"),
        ...(sections.some(Boolean)
            ? sections
            : [make("p", {class: "hint"}, "There were no messages, and the readers left nothing out.")]),
    );
}
