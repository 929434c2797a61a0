// The controls of one pane: its algorithm, and the orders in which that takes variables and values.
// A method is the three names, as the command's flags take them.

import { html } from "./dom.js";

const parts = [
  { name: "", label: "Algorithm", choices: {
    brute: "Brute force", backtrack: "Backtracking", backjump: "Backjumping", forward: "Forward checking", mac: "AC-3 (MAC)", auto: "Whittle’s default",
  } },
  { name: "-variable", label: "Variable", choices: {
    input: "In order", mrv: "Fewest values (MRV)", "mrv+degree": "MRV, then degree", degree: "Highest degree", wdeg: "Weighted degree", random: "Random",
  } },
  { name: "-value", label: "Value", choices: { min: "In order", max: "In reverse", lcv: "Least constraining", random: "Random" } },
];

/** Reads a method as a link has it, "forward,mrv,lcv". What it leaves out is taken from another. A "+" may have become a space. */
export function parseMethod(text, otherwise) {
  const names = text ? text.toLowerCase().split(",").map((name) => name.trim().replace(" ", "+")) : [];
  return otherwise.map((name, i) => names[i] || name);
}

export class MethodControls {
  /** side names the pane, and change(method) hears of the user's choice. */
  constructor(side, change) {
    this.selects = parts.map(({ name, label, choices }) =>
      html("select", { name: side + name, "aria-label": `${label} of the ${side} pane`, autocomplete: "off", change: () => change(this.selects.map(({ value }) => value)) },
        Object.entries(choices).map(([value, text]) => html("option", { value }, text))));
    const [algorithm, ...orders] = this.selects;
    this.elements = [algorithm, html("div", { class: "orders" }, orders.map((select, i) => html("label", {}, parts[i + 1].label, select)))];
    algorithm.className = "algorithm";
  }

  draw(method) {
    this.selects.forEach((select, i) => (select.value = method[i]));
  }
}
