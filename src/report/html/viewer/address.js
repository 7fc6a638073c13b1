/** Keeps the address and the choice in step: #finding=3, #finding=3&theorem or #scene=2. */
import {fill, part} from "./dom.js";
import {change, follow, state} from "./state.js";

function addressOfState() {
    if (state.entry) return `#finding=${state.entry.number}${state.wantsTheorem ? "&theorem" : ""}`;
    return state.scene ? `#scene=${state.scene.number}` : "";
}

/** @param {import("./model.js").Model} model */
export function startAddress(model) {
    let isReading = false;
    const readAddress = () => {
        const asked = new URLSearchParams(location.hash.slice(1));
        const entry = model.entries[Number(asked.get("finding")) - 1] ?? null;
        const scene = entry?.scene ?? model.scenes[Number(asked.get("scene")) - 1];
        const isLost = !scene && (asked.has("finding") || asked.has("scene"));
        isReading = true;
        change({scene: scene ?? model.scenes[0] ?? null, entry, shape: null, wantsTheorem: asked.has("theorem")});
        isReading = false;
        fill(
            part("lost"),
            isLost ? "The address names something that is not in this page. It may be of another run." : "",
        );
    };
    follow(["scene", "entry", "wantsTheorem"], () => {
        fill(part("lost"));
        if (!isReading) location.replace(addressOfState() || "#");
    });
    addEventListener("hashchange", () => location.hash === addressOfState() || readAddress());
    readAddress();
}
