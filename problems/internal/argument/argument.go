// Package argument is what package deduce shares with the puzzles that describe themselves to it.
package argument

// MaxCited is the most clues and units in an explanation. A longer argument is a trial.
const MaxCited = 8

// A Narrower is a rule's constraint that needs no engine, since a proof applies it thousands of times.
// It takes a set for each of the rule's cells, in which bit d stands for the digit d.
type Narrower interface {
	// Narrow removes digits that the rule does not allow, until it can remove no more.
	// It reports false if the rule cannot hold. No set is empty at the start.
	Narrow(sets []uint64) bool
	// IsThorough reports whether a list of the rule's combinations would seldom remove more.
	IsThorough() bool
}
