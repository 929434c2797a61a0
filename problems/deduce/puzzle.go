// Package deduce solves puzzles as a person would, to give hints and grades.
//
// Sudoku, Queens and Star Battle are all units that need an exact number of
// marks: a row needs one 5, a cell needs one digit, a region needs two stars.
// So each [Technique] is written once, over units, and serves every variant.
// The easiest technique that makes progress is always taken, and the hardest
// one needed is the puzzle's [Grade].
//
// Packages sudoku and queens have Hints and Rate methods that use this one. For
// a puzzle of your own, describe it as a [Puzzle] and make a [Tutor]; for any
// model with named constraints, call [NewModelTutor]. This package only explains: that a puzzle has one solution, and what it is, come
// from package search.
package deduce

import "github.com/whittle/whittle/csp"

// A Puzzle is a board's rules, without its clues.
type Puzzle struct {
	Size       int    // the number of columns
	Mark       string // what a candidate with no Value is called, such as "queen"
	Candidates []Candidate
	Units      []Unit // singles are looked for in this order
	Rules      []Rule
	// Further, if set, gives rules that are needed only above [Hard]: derived ones for the technique
	// [Sums], and forms of the clues that cite less. It is called at most once.
	Further func() []Rule
	// Derive, if set, looks for a derived rule that removes one of the candidates left, for the
	// technique [Bounds]. They include those that are placed.
	Derive func(left []Candidate) (Rule, bool)

	// Model states all the rules for package search. Literals has, for each
	// candidate, the literal that is true when it is. [Tutor.Grade] needs neither.
	Model    *csp.Model
	Literals []csp.Literal

	vars []csp.Var // by cell, if the puzzle is just a model
}

// A Unit is a set of candidates of which Need are true.
type Unit struct {
	// Name is what a hint calls the unit, such as "row 3"; its digit is added.
	// The unit that gives a cell one of its digits has no name.
	Name string
	// Family, if not empty, joins the unit to others that share no candidate
	// with it, such as all the rows. Subsets set one family against another.
	Family string
	Need   int
	// AtMost lets fewer than Need be true, as among cells that touch. With it, Need may be 0.
	AtMost bool
	// Members are positions in [Puzzle.Candidates].
	Members []int
	// Kind and Sentence are set for a unit that a variant's rule makes: the rule's name, and
	// the rule as a clause. A hint that rests on the unit quotes the clause.
	Kind, Sentence string
	// Clue, if set, is what a step cites in place of Name. The many units of one rule share it.
	Clue string
}
