/** Starts the viewer. */
import {startAddress} from "./address.js";
import {startDetail} from "./detail.js";
import {part} from "./dom.js";
import {startFilters} from "./filters.js";
import {startKeys} from "./keys.js";
import {startLayers} from "./layers.js";
import {startList} from "./list.js";
import {modelOf} from "./model.js";
import {showNotes} from "./notes.js";
import {startPalette} from "./palette.js";
import {startScenes} from "./scenes.js";
import {Stage} from "./stage.js";
import {showTab, startTabs} from "./tabs.js";
import {Theorem} from "./theorem.js";
import {startStrip} from "./thumbnails.js";
import {showVerdict} from "./verdict.js";

function startViewer() {
    const model = modelOf(JSON.parse(part("data").textContent ?? ""));
    const {run, scenes, entries, errors, warnings, leftOut} = model,
        notes = errors.count + warnings.count + leftOut.count;
    part("data").remove();
    startPalette(model.layers);
    showVerdict(model);
    showNotes(model);
    startTabs({
        findings: run.findings,
        scenes: scenes.length + run.faultyScenesLeftOut + run.otherScenesLeftOut,
        notes,
    });
    if (errors.count || (notes && !entries.length)) showTab("notes");
    else showTab(entries.length ? "findings" : "scenes");
    startList(model);
    startScenes(model);
    part("stage").hidden = !scenes.length;
    if (scenes.length) {
        startLayers();
        startDetail(model);
        startStrip(scenes);
        startKeys(new Stage(scenes[0]));
        new Theorem().takeEntry();
    }
    startFilters(model);
    part("viewer").hidden = false;
    startAddress(model);
    part("plain").remove();
}

startViewer();
