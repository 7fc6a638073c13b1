/** The keys that work anywhere in the page. */
import {part} from "./dom.js";
import {change, chooseScene, state, step} from "./state.js";
import {showTab} from "./tabs.js";

function goToSearch() {
    showTab("findings");
    part("search").focus();
}

/** @param {import("./stage.js").Stage} stage */
export function startKeys(stage) {
    /** @type {Record<string, () => void>} */
    const actions = {
        "j": () => step(1),
        "k": () => step(-1),
        "arrowdown": () => step(1),
        "arrowup": () => step(-1),
        "escape": () => chooseScene(state.scene),
        "f": () => stage.fit(),
        "c": () => stage.goCloseUp(),
        "+": () => stage.zoom(2),
        "=": () => stage.zoom(2),
        "-": () => stage.zoom(0.5),
        "t": () => change({wantsTheorem: !state.wantsTheorem}),
        "/": goToSearch,
    };
    addEventListener("keydown", event => {
        const {target} = event,
            key = event.key.toLowerCase(),
            isArrow = key.startsWith("arrow");
        if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element))
            return;
        const isSearching = target === part("search");
        const action = isSearching && key === "enter" ? actions.j : actions[key];
        const isTaken = isSearching
            ? !isArrow && key !== "enter"
            : target.closest("select") || (isArrow && target.closest("input, #notes, #scenes, #axes"));
        if (action && !isTaken) {
            event.preventDefault();
            action();
        }
    });
}
