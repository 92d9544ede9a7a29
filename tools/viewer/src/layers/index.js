// What can stand in a panel, by the `kind` in the document.
//
// Each entry takes the layer's data and its Panel, and gives an object with `update(time, show)`. That may also have
// `labels`, a list of { name, position } in the scene for the pointer to find, and `contacts` for the timeline.
import { Body } from "./body.js";
import { Calibration } from "./calibration.js";
import { Feet } from "./feet.js";

export const layerKinds = {
  body: (data, panel) => Body.load(data, panel),
  calibration: (data, panel) => new Calibration(data, panel),
  feet: (data, panel) => new Feet(data, panel),
};
