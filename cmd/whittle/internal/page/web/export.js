// Starts the viewer in a file written by "whittle trace --format html".

import { byId } from "./dom.js";
import { Viewer } from "./viewer.js";

const { board, trace } = JSON.parse(byId("recording").textContent);
const viewer = new Viewer(byId("watch"));
byId("watch").append(viewer.element);
viewer.show(board, [trace]);
