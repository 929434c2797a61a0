// .ci/lint-js runs this from the folder in which it has installed ESLint.

import js from "@eslint/js";
import globals from "globals";

const page = "cmd/whittle/internal/page";

// The files of release 88f0fc4 are not checked. They are listed, since a clone may lack history.
const older = [
  "cmd/whittle/internal/minizinc/testdata/minizinc-wasm.cjs",
  `${page}/web/{api,board,cells,desk,dom,editor,export,figures,game,graph,grid,keys}.js`,
  `${page}/web/{lines,main,pane,play,replay,shelf,source,tools,tree,viewer,watch}.js`,
];

export default [
  { ignores: [...older, "cmd/whittle/testdata/answers/"] }, // those are puzzles, as people paste them
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: "error", "no-cond-assign": ["error", "always"], "no-var": "error", "prefer-const": "error" },
  },
  { files: [`${page}/web/*.js`, `${page}/site/transport.js`], languageOptions: { globals: globals.browser } },
  { files: [`${page}/site/worker.js`], languageOptions: { sourceType: "script", globals: globals.worker } },
  { files: [`${page}/site/offline.js`], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
];
