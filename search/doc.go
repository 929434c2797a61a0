// Package search finds, counts and optimises the solutions of a model.
//
//	s, err := search.New(m, search.Options{})
//	if err != nil { ... }
//	for solution := range s.Solutions(ctx) { ... }
//	if err := s.Err(); err != nil { ... } // stopped early, so there may be more
//
// The zero [Options] choose for you: plain depth-first search while that goes
// well, and learning from failures when it does not. [Options.Algorithm] selects
// a textbook algorithm instead, whose counts of nodes and checks can be quoted.
//
// A [Solver] compiles its model once. Every method takes assumptions, literals
// that hold for that call only, so one solver serves a whole batch of puzzles.
package search
