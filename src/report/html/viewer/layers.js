/** The key to the scene's colours, whose items hide and show the layers. */
import {fill, make, part} from "./dom.js";
import {colourNameOf} from "./palette.js";
import {change, follow, state} from "./state.js";

const MOST_LAYERS = 1000;

/** @param {import("./shapes.js").Shape} sample */
function layerSwitch(sample) {
    const {layer, group} = sample,
        box = make("input", {type: "checkbox"});
    box.checked = !state.hiddenLayers.has(layer);
    box.addEventListener("change", () => {
        const others = [...state.hiddenLayers].filter(name => name !== layer);
        change({hiddenLayers: new Set(box.checked ? others : [...others, layer])});
    });
    return make(
        "label",
        {class: group.role, style: `--tint: var(--${colourNameOf(sample)})`},
        box,
        make("span", {}, layer),
    );
}

export function startLayers() {
    /** @type {import("./model.js").Scene | null} */
    let shown = null;
    follow(["scene"], () => {
        if (state.scene === shown) return;
        shown = state.scene;
        /** @type {Map<string, import("./shapes.js").Shape>} */
        const samples = new Map();
        for (const shape of shown?.shapes ?? []) samples.set(shape.layer, shape);
        part("layers").hidden = samples.size === 1 && shown?.shapes[0].group.layer === undefined;
        fill(
            part("layers"),
            make("span", {"aria-hidden": "true"}, "Layers"),
            ...[...samples.values()].slice(0, MOST_LAYERS).map(layerSwitch),
        );
    });
}
