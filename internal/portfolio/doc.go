// Package portfolio decides which engines search, in turns or side by side.
//
// From the outside in:
//
//   - [Parallel] runs several workers (parallel.go, worker.go, stage.go, divide.go).
//   - On each, [NewAuto] lets the packed search and the general one take turns (auto.go).
//   - The general one tries a hint first (general.go, hint.go).
//   - Then the strategies, which strategies.go lists, take turns: around a pool when optimising
//     (turns.go, pool.go), and otherwise only until there is a first solution (opening.go).
//
// Turns are counted in work, not seconds, so that a run on one worker repeats exactly.
package portfolio
