/** What the reader has chosen. The parts of the page change it and follow it. */

/**
 * @typedef {object} State
 * @property {import("./model.js").Scene | null} scene
 * @property {import("./model.js").Entry | null} entry
 * @property {import("./shapes.js").Shape | null} shape one that a message is about
 * @property {import("./model.js").Entry[]} matching the entries that pass the search and the filters
 * @property {Set<string>} hiddenLayers
 * @property {boolean} wantsTheorem
 */

/** @type {Readonly<State>} */
export const state = {
    scene: null,
    entry: null,
    shape: null,
    matching: [],
    hiddenLayers: new Set(),
    wantsTheorem: false,
};

/** @type {{keys: (keyof State)[], follower: () => void}[]} */
const followers = [];

/**
 * Calls the follower whenever one of these is set.
 * @type {(keys: (keyof State)[], follower: () => void) => void}
 */
export function follow(keys, follower) {
    followers.push({keys, follower});
}

/** @param {Partial<State>} changes */
export function change(changes) {
    Object.assign(state, changes);
    for (const {keys, follower} of followers) if (keys.some(key => key in changes)) follower();
}

/** @type {(entry: import("./model.js").Entry) => void} */
export const chooseEntry = entry => change({scene: entry.scene, entry, shape: null});

/** @type {(scene: State["scene"], shape?: State["shape"]) => void} */
export const chooseScene = (scene, shape = null) => change({scene, entry: null, shape});

/**
 * Goes to the next matching entry, or with -1 the one before.
 * @param {1 | -1} direction
 */
export function step(direction) {
    const {entry, matching, scene} = state;
    const ahead = entry ? matching.filter(other => (other.number - entry.number) * direction > 0) : matching;
    const next = entry ? ahead.at(direction > 0 ? 0 : -1) : (ahead.find(other => other.scene === scene) ?? ahead[0]);
    if (next) chooseEntry(next);
}
