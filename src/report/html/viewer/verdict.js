/** The head of the page: whether the run passed, and all that qualifies that. */
import {button, fill, make, part} from "./dom.js";
import {showTab} from "./tabs.js";
import {countText, counted} from "./words.js";

/** @typedef {import("./model.js").Model} Model */

const TONE_SIGNS = {good: "✓", caution: "!", fault: "✕"};

/** @type {(model: Model) => {tone: keyof TONE_SIGNS, headline: string, remark: string}} */
export function verdictOf({run, errors, warnings, leftOut}) {
    const found = run.findings
        ? counted(run.findings, run.hasBaseline ? "new finding" : "finding")
        : `No ${run.hasBaseline ? "new " : ""}findings`;
    const shapes = counted(run.shapes, "shape");
    if (errors.count)
        return {
            tone: "fault",
            headline: `The check is incomplete: ${counted(errors.count, "error")}`,
            remark: `${found} in the ${shapes} that could be read.`,
        };
    if (run.failing) return {tone: "fault", headline: found, remark: `The check failed. It covered ${shapes}.`};
    if (run.strict && warnings.count)
        return {
            tone: "fault",
            headline: `Failed under --strict: ${counted(warnings.count, "warning")}`,
            remark: `${found} in ${shapes}.`,
        };
    if (run.findings)
        return {
            tone: "caution",
            headline: found,
            remark: `The check passed, since the rules only warn of them. It covered ${shapes}.`,
        };
    if (warnings.count || leftOut.count)
        return {
            tone: "caution",
            headline: `${found} in what was checked`,
            remark: `The check passed. It covered ${shapes}.`,
        };
    return {tone: "good", headline: found, remark: `The check passed. It covered ${shapes}.`};
}

/**
 * What the page had no room for, in sentences.
 * @type {(model: Model) => string[]}
 */
export function omissionsOf({run, entries, scenes}) {
    const listed = entries.filter(entry => !entry.passes).length,
        explained = entries.length - listed;
    const dropped = scenes.reduce((sum, scene) => sum + scene.shapesLeftOut, 0);
    const reduced = scenes.reduce((sum, scene) => sum + scene.shapesReduced, 0);
    /** @type {[number, string][]} */
    const all = [
        [
            run.findings - listed,
            `Only the worst ${countText(listed)} of ${counted(run.findings, "finding")} are listed.`,
        ],
        [run.faultyScenesLeftOut, `Not shown: ${counted(run.faultyScenesLeftOut, "scene")} with lesser findings.`],
        [dropped, `Not drawn: ${counted(dropped, "shape")}, the farthest from the listed findings.`],
        [reduced, `Coarse away from the findings, or only a dashed box: ${counted(reduced, "shape")}.`],
        [run.explained - explained, `Not listed: ${counted(run.explained - explained, "explained pair")} that passed.`],
        [run.otherScenesLeftOut, `Not shown: ${counted(run.otherScenesLeftOut, "scene")} with no findings.`],
    ];
    return all.filter(([count]) => count).map(([, sentence]) => sentence);
}

/** @type {(tone: keyof TONE_SIGNS) => HTMLElement} */
export const toneSign = tone => make("span", {"class": `sign ${tone}`, "aria-hidden": "true"}, TONE_SIGNS[tone]);

/** @param {Model} model */
export function showVerdict(model) {
    const {run, errors, warnings, leftOut} = model,
        {tone, headline, remark} = verdictOf(model);
    part("verdict").dataset.tone = tone;
    fill(part("verdict"), toneSign(tone), make("div", {}, make("h1", {}, headline), make("p", {}, remark)));
    /** @type {[number, string, string][]} */
    const caveats = [
        [errors.count, counted(errors.count, "error"), "fault"],
        [warnings.count, counted(warnings.count, "warning"), run.strict ? "fault" : "caution"],
        [leftOut.count, `${counted(leftOut.count, "kind")} of input left out`, "caution"],
        [run.known, `${countText(run.known)} excused by the baseline`, "plain"],
        [omissionsOf(model).length, "Too much to show it all", "plain"],
    ];
    fill(
        part("caveats"),
        ...caveats.map(([count, text, kind]) =>
            count ? button(text, () => showTab("notes", true), {class: `chip ${kind}`}) : null,
        ),
    );
    fill(part("version"), `satcheck ${run.version}`);
}
