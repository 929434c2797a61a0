// Checks variant Sudoku with Interactive Sudoku Solver: node iss.mjs CHECKOUT < LIST.iss
// For each puzzle it prints the number of solutions, up to 2, and the CPU seconds of the search.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });
const { SimpleSolver } = await import(pathToFileURL(resolve(process.argv[2], "js/sandbox/simple_solver.js")));

for (const line of readFileSync(0, "utf8").split("\n").filter((text) => text.startsWith("."))) {
  const began = process.cpuUsage();
  const solutions = [...new SimpleSolver().solutions(line, 2)];
  const { user, system } = process.cpuUsage(began);
  process.stdout.write(`${solutions.length} ${(user + system) / 1e6}\n`);
}
