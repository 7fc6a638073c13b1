/** The list of findings. It holds a stretch of them at a time, which grows on request and follows the choice. */
import {button, fill, make, part} from "./dom.js";
import {toneOf} from "./palette.js";
import {chooseEntry, follow, state} from "./state.js";
import {countText, counted, placeText, shapeLabel, shortened} from "./words.js";

/** @typedef {import("./model.js").Entry} Entry */

const STRETCH = 100;
const LONGEST_LABEL = 60;

/** @type {(entry: Entry) => HTMLElement} */
export const numberBadge = entry => make("span", {class: `badge ${toneOf(entry)}`}, String(entry.number));

/** @param {Entry} entry */
function listItem(entry) {
    const [a, b] = entry.shapes.map(shape => make("b", {}, shortened(shapeLabel(shape), LONGEST_LABEL))),
        mover = entry.shapes[entry.mover ?? 0];
    const {id} = entry.scene,
        remark = (entry.warning && " · only a warning") || (entry.passes && " · passes") || "";
    const link = make(
        "a",
        {href: `#finding=${entry.number}`},
        numberBadge(entry),
        " ",
        make("span", {class: "title"}, a, ` ${entry.verb}`, b),
        " ",
        make("span", {class: `measure ${toneOf(entry)}`}, entry.caption, remark),
        " ",
        make("span", {class: "where"}, placeText(mover.group.file, mover.line), id ? ` · ${id}` : ""),
    );
    link.addEventListener("click", event => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        chooseEntry(entry);
        part("stage").scrollIntoView({block: "nearest"});
    });
    return make("li", {}, link);
}

/** @type {(model: import("./model.js").Model) => string} */
function listSummary({entries, run}) {
    const listed = entries.filter(entry => !entry.passes).length;
    const cut = listed < run.findings ? `The worst ${countText(listed)} of ${counted(run.findings, "finding")}` : "";
    const matches = `${countText(state.matching.length)} of ${countText(entries.length)} match`;
    if (state.matching.length < entries.length) return `${matches}${cut && `. ${cut} were searched`}`;
    if (listed < entries.length)
        return `${counted(listed, "finding")}, then ${counted(entries.length - listed, "explained pair")}`;
    return cut || (listed ? `${counted(listed, "finding")}, worst first` : "No findings to list.");
}

/** @param {import("./model.js").Model} model */
export function startList(model) {
    const list = part("list");
    let first = 0,
        end = 0;

    /** @type {(from: number, to: number) => void} */
    const showStretch = (from, to) => {
        const {matching} = state;
        [first, end] = [Math.max(from, 0), Math.min(to, matching.length)];
        fill(list, ...matching.slice(first, end).map(listItem));
        /** @type {(label: string, newFirst: number, newEnd: number, next: number) => HTMLElement} */
        const grower = (label, newFirst, newEnd, next) =>
            button(label, () => {
                showStretch(newFirst, newEnd);
                markChosen();
                list.children[next - first].querySelector("a")?.focus();
            });
        fill(
            part("earlier"),
            first ? grower(`Show earlier (${countText(first)})`, first - STRETCH, end, first - 1) : null,
        );
        fill(
            part("later"),
            end < matching.length
                ? grower(`Show more (${countText(matching.length - end)})`, first, end + STRETCH, end)
                : null,
        );
    };

    const markChosen = () => {
        const link = state.entry && list.querySelector(`a[href="#finding=${state.entry.number}"]`);
        list.querySelector("[aria-current]")?.removeAttribute("aria-current");
        link?.setAttribute("aria-current", "true");
        return link;
    };

    follow(["matching"], () => {
        showStretch(0, STRETCH);
        markChosen();
        fill(part("list-summary"), listSummary(model));
        part("clear-filters").hidden = state.matching.length === model.entries.length;
    });
    follow(["entry"], () => {
        const index = state.entry ? state.matching.indexOf(state.entry) : -1,
            hadFocus = list.contains(document.activeElement);
        if (index >= 0 && (index < first || index >= end)) showStretch(index - STRETCH / 2, index + STRETCH / 2);
        const link = markChosen(),
            scroller = part("list-scroller");
        if (link instanceof HTMLElement && hadFocus) link.focus({preventScroll: true});
        if (scroller.scrollHeight > scroller.clientHeight)
            // else it is the page that would move, and take the scene away
            link?.scrollIntoView({block: "nearest"});
    });
}
