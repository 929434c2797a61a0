package search

import (
	"errors"
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
)

// Options say how to search. The zero value is the fast default, on one goroutine.
type Options struct {
	Algorithm  Algorithm
	VarOrder   VarOrder
	ValueOrder ValueOrder
	// AC3 makes the model arc consistent once before a textbook algorithm starts.
	// Auto always propagates first.
	AC3 bool
	// Hint is a solution, or part of one, to try first. It may be wrong. Its
	// literals are the first decisions, in order, apart from those ruled out by then.
	Hint []csp.Literal
	// Seed drives every random choice.
	Seed uint64
	// NodeLimit, if positive, ends each call with [ErrNodeLimit] after so many nodes.
	NodeLimit int64
	// Workers is the number of goroutines that search; 0 means 1. With more,
	// counts and verdicts stay the same but the order of solutions may not.
	Workers int

	// Trace receives each step of the search, and ends it with [ErrStopped] by
	// returning false. A traced search has one worker.
	Trace func(Event) bool
	// Progress is called many times a second during a long search, never
	// concurrently, with a rough guess at the fraction done.
	Progress func(stats Stats, fraction float64)

	// The remaining options need the algorithm to be Auto.

	Learning Learning
	// Brancher, if set, is asked for each decision first.
	Brancher Brancher
	// Phases are branched on in turn, before the remaining variables.
	Phases []Phase
	// FreeSearch makes the Brancher, Phases and orders advice: the search takes
	// turns between them and its own choices.
	FreeSearch bool
	// Restarts returns the number of failures allowed before the n-th restart,
	// from 0. Unless it grows without bound, the search may never end. If nil,
	// the search restarts only while it makes its own choices.
	Restarts func(n int) int64
}

// An Algorithm is a way to search.
type Algorithm uint8

// The algorithms. All are complete.
const (
	Auto            Algorithm = iota // full propagation, and learning when it pays
	Brute                            // generate and test
	Backtracking                     // test each value against earlier variables
	Backjumping                      // Backtracking that returns to the cause of a dead end
	ForwardChecking                  // filter later variables after each value
	MAC                              // maintain arc consistency by AC-3
)

// A VarOrder says which variable to branch on next. Ties go to the earliest.
type VarOrder uint8

// The variable orders.
const (
	DefaultVarOrder VarOrder = iota // InputOrder for the textbook algorithms; Auto makes its own choices
	InputOrder                      // as declared or listed
	MRV                             // the fewest values left
	Degree                          // the most neighbours in the constraints
	DomWDeg                         // the fewest values per failure of its constraints
	RandomVar                       // any
	SmallestMin                     // the least value left
	LargestMax                      // the greatest value left
)

// A ValueOrder says which value to try first.
type ValueOrder uint8

// The value orders. For the textbook algorithms, LowerHalf is MinValue and
// UpperHalf is MaxValue.
const (
	DefaultValueOrder ValueOrder = iota // MinValue for the textbook algorithms; Auto makes its own choices
	MinValue                            // the least
	MaxValue                            // the greatest
	LeastConstraining                   // the one that removes the fewest other values
	RandomValue                         // any
	LowerHalf                           // split the domain and try the lower part
	UpperHalf                           // split the domain and try the upper part
)

// Learning says whether the search learns a clause from each failure.
type Learning uint8

// The settings for learning.
const (
	LearningAuto Learning = iota // when failures pile up without solutions
	LearningOn
	LearningOff
)

// A Phase is some variables and how to branch on them.
type Phase struct {
	Vars       []csp.Var
	VarOrder   VarOrder
	ValueOrder ValueOrder
}

// guided reports whether the user said how to branch.
func (o *Options) guided() bool {
	return o.Brancher != nil || len(o.Phases) > 0 || o.ordered()
}

func (o *Options) ordered() bool {
	return o.VarOrder != DefaultVarOrder || o.ValueOrder != DefaultValueOrder
}

func (o *Options) validate(p *bridge.Problem) error {
	if o.Algorithm > MAC || o.Learning > LearningOff {
		return errors.New("unknown algorithm or learning setting")
	}
	if o.Workers < 0 || o.NodeLimit < 0 {
		return errors.New("the workers and the node limit cannot be negative")
	}
	if o.Algorithm != Auto && (o.Learning == LearningOn || o.Brancher != nil || len(o.Phases) > 0 || o.Restarts != nil) {
		return errors.New("learning, branchers, phases and restarts need the algorithm Auto")
	}
	for _, phase := range append([]Phase{{nil, o.VarOrder, o.ValueOrder}}, o.Phases...) {
		if phase.VarOrder > LargestMax || phase.ValueOrder > UpperHalf {
			return errors.New("unknown variable or value order")
		}
		for _, x := range phase.Vars {
			if err := p.Owns(x); err != nil {
				return fmt.Errorf("phase: %w", err)
			}
		}
	}
	return validateLiterals(p, "hint", o.Hint)
}

func validateLiterals(p *bridge.Problem, role string, literals []csp.Literal) error {
	for _, l := range literals {
		if err := p.Owns(l.Var()); err != nil {
			return fmt.Errorf("%s %v: %w", role, l, err)
		}
	}
	return nil
}
