/** The search and the three filters, which decide what entries are listed and pinned. */
import {byId, make, part} from "./dom.js";
import {change, chooseScene, state} from "./state.js";
import {countText, placeText, shapeLabel} from "./words.js";

/** @typedef {import("./model.js").Entry} Entry */

/**
 * A menu with an option for each value that some entry has, in the order of their worst entries.
 * @type {(id: string, entries: Entry[], valuesOf: (entry: Entry) => string[]) => (entry: Entry) => boolean}
 */
function menuFilter(id, entries, valuesOf) {
    const menu = byId(id, HTMLSelectElement);
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const value of entries.flatMap(entry => [...new Set(valuesOf(entry))]))
        counts.set(value, (counts.get(value) ?? 0) + 1);
    const values = [...counts.keys()];
    for (const [value, count] of counts) menu.append(make("option", {}, `${value} (${countText(count)})`));
    return entry => menu.selectedIndex === 0 || valuesOf(entry).includes(values[menu.selectedIndex - 1]);
}

/** @type {(entry: Entry) => string} */
const searchTextOf = ({sentence, status, scene, shapes}) =>
    [
        sentence,
        status,
        scene.title,
        ...shapes.flatMap(shape => [
            shapeLabel(shape),
            shape.layer,
            placeText(shape.group.file, shape.line),
            ...shape.properties,
        ]),
    ]
        .join("\n")
        .toLowerCase();

/** @param {import("./model.js").Model} model */
export function startFilters({entries, scenes}) {
    const form = byId("filters", HTMLFormElement),
        search = byId("search", HTMLInputElement);
    const hasFewScenes = scenes.length <= 500; // else a stream of pairs would fill the menu
    const filters = [
        menuFilter("status-filter", entries, entry => [entry.status]),
        menuFilter("scene-filter", entries, ({scene}) => [
            scene.file ?? scene.title,
            ...(hasFewScenes ? [scene.title] : []),
        ]),
        menuFilter("layer-filter", entries, entry => entry.shapes.map(shape => shape.layer)),
    ];
    /** @type {string[] | undefined} */
    let texts;
    const apply = () => {
        const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
        const matching = entries.filter(
            (entry, i) =>
                filters.every(passes => passes(entry)) &&
                words.every(word => (texts ??= entries.map(searchTextOf))[i].includes(word)),
        );
        change({matching});
        const isStillShown = state.entry
            ? matching.includes(state.entry)
            : matching.some(entry => entry.scene === state.scene);
        if (matching.length && state.scene && !isStillShown) chooseScene(matching[0].scene);
    };
    form.hidden = !entries.length;
    search.addEventListener("input", apply);
    form.addEventListener("change", ({target}) => target === search || apply());
    form.addEventListener("submit", event => event.preventDefault());
    part("clear-filters").addEventListener("click", () => {
        form.reset();
        apply();
    });
    apply();
}
