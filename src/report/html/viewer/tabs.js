/** The three tabs beside the scene. */
import {fill, part} from "./dom.js";
import {countText} from "./words.js";

/** @typedef {"findings" | "scenes" | "notes"} TabName */

/** @type {TabName[]} */
const TAB_NAMES = ["findings", "scenes", "notes"];

/** @type {(wanted: TabName, takesFocus?: boolean) => void} */
export function showTab(wanted, takesFocus = false) {
    for (const name of TAB_NAMES) {
        part(`${name}-tab`).setAttribute("aria-selected", String(name === wanted));
        part(`${name}-tab`).tabIndex = name === wanted ? 0 : -1;
        part(name).hidden = name !== wanted;
    }
    if (takesFocus) part(`${wanted}-tab`).focus();
}

/** @param {Record<TabName, number>} counts */
export function startTabs(counts) {
    TAB_NAMES.forEach((name, i) => {
        const tab = part(`${name}-tab`);
        fill(part(`${name}-count`), countText(counts[name]));
        tab.addEventListener("click", () => showTab(name));
        tab.addEventListener("keydown", ({key}) => {
            if (key === "ArrowLeft" || key === "ArrowRight")
                showTab(TAB_NAMES[(i + (key === "ArrowLeft" ? 2 : 1)) % TAB_NAMES.length], true);
        });
    });
}
